import { findWeapon, readFightFile, type FightFile } from "../../src/engine/index.ts";
import { describeRefusal } from "../words.ts";
import { ORC_RAID } from "./orc-raid.ts";
import { portraitPath } from "./portraits.ts";

export interface Figure {
  id: string;
  name: string;
  hidden: boolean;
  x: number;
  y: number;
}

/** What goes on an actor's sheet, under a game system that has a place for it. */
export interface Kit {
  dexterity: number;
  blows: string;
  weapons: { name: string; missile: boolean; factor?: number; feet?: number }[];
  spells: { name: string; time?: string; segments?: number; rounds?: number }[];
  hitPoints?: number;
  movement?: number;
}

/** One actor, and the tokens that stand for it. */
export interface Role {
  name: string;
  img: string;
  friendly: boolean;
  kit: Kit;
  figures: Figure[];
}

/** What a fight file needs in a world before the module can import it. */
export interface Cast {
  text: string;
  warnings: string[];
  roles: Role[];
  map: { width: number; height: number };
  /** Its tokens stand at the fight's own distances. */
  toScale: boolean;
}

const SQUARE = 100;
const MAP = { columns: 27, rows: 15 };
/** The squares that the strip, the hotbar and the sidebar leave clear. */
const FIELD = { middle: 11, top: 5, rows: 4 };

/** Friends fill files leftwards from the middle, and the others rightwards, with room for their names. */
function place(friendly: boolean, nth: number, count: number): [column: number, row: number] {
  const rows = Math.max(FIELD.rows, Math.ceil(Math.sqrt(count)));
  const file = 1 + 2 * Math.floor(nth / rows);
  return [FIELD.middle + (friendly ? -file : file), FIELD.top + 1.5 * (nth % rows)];
}

function kitOf({ combatants, rounds }: FightFile, id: string): Kit {
  const { dexterity = 10, blows = "1", weapon, weaponLength } = combatants.find((each) => each.id === id) ?? {};
  const listed = findWeapon(weapon);
  const arm = { missile: listed?.feet === 0, factor: listed?.factor, feet: weaponLength ?? listed?.feet };
  const name = weapon ?? (blows === "1" ? undefined : "claws");
  const spells = rounds.flatMap(({ declare }) => {
    const { action, label = "Spell", time } = declare?.[id] ?? {};
    return action === "cast" ? [[label, { name: label, time }] as const] : [];
  });
  return { dexterity, blows, weapons: name ? [{ name, ...arm }] : [], spells: [...new Map(spells).values()] };
}

/** Reads a fight file. A bad one throws, with a message for people. */
export function castFight(text: string): Cast {
  const read = readFightFile(text);
  if (!read.ok) throw new Error(describeRefusal(read.refusal));
  const { combatants, title } = read.file;
  const scene = title === ORC_RAID.title ? ORC_RAID : undefined;
  const roles = new Map<string, Role>();
  for (const friendly of [true, false]) {
    const members = combatants.filter(({ side }) => (side === combatants[0]?.side) === friendly);
    const before = roles.size;
    members.forEach(({ id, name, side, hidden }, nth) => {
      const shown = name ?? id;
      const kind = shown.replace(/\s+\d+$/, "");
      const key = JSON.stringify([side, kind]);
      const role = roles.get(key) ?? {
        name: kind,
        friendly,
        img: portraitPath(friendly, scene?.portraits.get(kind) ?? roles.size - before),
        kit: { ...kitOf(read.file, id), ...scene?.kits.get(kind) },
        figures: [],
      };
      const [column, row] = scene?.squares.get(id) ?? place(friendly, nth, members.length);
      role.figures.push({ id, name: shown, hidden: Boolean(hidden), x: column * SQUARE, y: row * SQUARE });
      roles.set(key, role);
    });
  }
  // A crowd that spills over the map's edge gets a larger map.
  const figures = [...roles.values()].flatMap((role) => role.figures);
  const spill = Math.max(0, ...figures.map(({ x }) => 4 * SQUARE - x));
  for (const figure of figures) figure.x += spill;
  const width = Math.max(MAP.columns * SQUARE, ...figures.map(({ x }) => Math.round((x + SQUARE) * 1.4)));
  const height = Math.max(MAP.rows * SQUARE, ...figures.map(({ y }) => y + 3 * SQUARE));
  return {
    text,
    warnings: read.warnings.map(describeRefusal),
    roles: [...roles.values()],
    map: { width, height },
    toScale: !!scene,
  };
}
