// What a fight file cannot say of samples/orc-raid.json: where its tokens stand, and what else is on their sheets.
import type { Kit } from "./cast.ts";

const spell = (name: string, segments: number, rounds: number): Kit["spells"][number] => ({
  name,
  time: `${segments} segments`,
  segments,
  rounds,
});
const arm = (name: string, feet: number): Kit["weapons"][number] => ({ name, feet, missile: feet === 0 });

/** A square is 5 feet, so the front ranks are 50 feet apart. */
const SQUARES: Record<string, [column: number, row: number]> = {
  aldric: [6, 7],
  brunna: [6, 9],
  corin: [6, 11],
  wren: [4, 7],
  maren: [4, 9],
  tamsin: [4, 11],
  orc1: [16, 6],
  orc2: [16, 7],
  orc3: [16, 8],
  ogre: [16, 9],
  orc4: [16, 10],
  orc5: [16, 11],
  orc6: [16, 12],
  orc7: [18, 6],
  orc8: [18, 7],
  orc9: [18, 8],
  orc10: [18, 9],
  orc11: [18, 10],
  shaman: [19, 11],
  orc12: [18, 12],
};

const KITS: Record<string, Partial<Kit>> = {
  Aldric: { hitPoints: 32, weapons: [arm("Longsword", 3.5)] },
  Brunna: { hitPoints: 36, weapons: [arm("Spear", 9)] },
  Corin: { hitPoints: 30, weapons: [arm("Battle axe", 4)] },
  Wren: { hitPoints: 22, weapons: [arm("Bow", 0), arm("Short sword", 2)] },
  Maren: { hitPoints: 14, weapons: [arm("Dagger", 1)], spells: [spell("Sleep", 1, 5), spell("Haste", 3, 8)] },
  Tamsin: { hitPoints: 24, weapons: [arm("Mace", 2.5)], spells: [spell("Bless", 10, 6), spell("Hold Person", 5, 9)] },
  Orc: { hitPoints: 5, movement: 90, weapons: [arm("Scimitar", 3), arm("Crossbow", 0)] },
  Ogre: { hitPoints: 26, movement: 90, weapons: [arm("Club", 3)] },
  Shaman: { hitPoints: 16, weapons: [arm("Quarterstaff", 7)], spells: [spell("Protection from Good", 4, 9)] },
};

/** Which of its side's portraits each has. */
const PORTRAITS = { Aldric: 2, Brunna: 7, Corin: 1, Wren: 5, Maren: 0, Tamsin: 3, Orc: 0, Ogre: 3, Shaman: 5 };

/** Where the charge ends, by name. */
export const MELEE: Record<string, [column: number, row: number]> = {
  "Orc 1": [7, 6],
  "Orc 2": [7, 10],
  "Orc 3": [7, 11],
  "Orc 4": [6, 6],
  "Orc 5": [7, 9],
  "Orc 6": [6, 12],
  Ogre: [7, 7],
};

export const ORC_RAID = {
  portraits: new Map(Object.entries(PORTRAITS)),
  title: "The orc raid",
  squares: new Map(Object.entries(SQUARES)),
  kits: new Map(Object.entries(KITS)),
};
