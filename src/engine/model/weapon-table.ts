import type { Weapon } from "./fight.ts";

const TABLE: [name: string, factor: number, feet: number, shots?: string][] = [
  ["fist", 1, 2],
  ["dagger", 2, 1.25, "2"],
  ["short sword", 3, 2],
  ["hand axe", 4, 1.5, "1"],
  ["club", 4, 3],
  ["hammer", 4, 1.5, "1"],
  ["scimitar", 4, 3],
  ["quarterstaff", 4, 7],
  ["broadsword", 5, 3.5],
  ["longsword", 5, 3.5],
  ["bastard sword", 6, 4.5],
  ["spear", 6, 9, "1"],
  ["horseman's mace", 6, 1.5],
  ["mace", 7, 2.5],
  ["flail", 7, 4],
  ["morning star", 7, 4],
  ["battle axe", 7, 4],
  ["trident", 7, 6],
  ["light lance", 7, 10],
  ["heavy lance", 8, 14],
  ["glaive", 8, 8],
  ["guisarme", 8, 6],
  ["halberd", 9, 5],
  ["bardiche", 9, 5],
  ["voulge", 10, 8],
  ["two-handed sword", 10, 6],
  ["pike", 13, 18],
  ["bow", 0, 0, "2"],
  ["crossbow", 0, 0, "1"],
  ["heavy crossbow", 0, 0, "1/2"],
  ["sling", 0, 0, "1"],
  ["dart", 0, 0, "3"],
  ["jo stick", 2, 3],
  ["bo stick", 3, 5],
  ["javelin", 4, 5, "1"],
  ["horseman's pick", 5, 2],
  ["horseman's flail", 6, 2],
  ["medium lance", 6, 12],
  ["pick", 7, 4],
  ["military fork", 7, 7],
  ["fauchard", 8, 8],
  ["fauchard-fork", 8, 8],
  ["ranseur", 8, 8],
  ["spetum", 8, 8],
  ["bec de corbin", 9, 6],
  ["Lucern hammer", 9, 5],
  ["partisan", 9, 7],
  ["glaive-guisarme", 9, 8],
  ["guisarme-voulge", 10, 7],
  ["bill-guisarme", 10, 8],
];

export const WEAPONS: readonly Weapon[] = TABLE.map(([name, factor, feet, shots]) =>
  shots ? { name, factor, feet, shots } : { name, factor, feet },
);

/** Other books' weapons, by the entry that is most like them. A table's own entry for any of these comes first. */
export const COUNTS_AS: Record<string, string> = {
  fist: "punch, unarmed, gauntlet, cestus",
  dagger: "knife, knives, dirk, stiletto, poniard, main-gauche, kukri",
  "short sword": "gladius, drusus, wakizashi",
  "hand axe": "hatchet, tomahawk, throwing axe, light axe, sickle",
  club: "cudgel, truncheon, blackjack, sap, torch",
  scimitar: "rapier, cutlass, sabre, saber, falchion",
  quarterstaff: "staff, stave",
  longsword: "sword, katana",
  "bastard sword": "claymore",
  "horseman's mace": "light mace",
  "horseman's flail": "light flail",
  "horseman's pick": "light pick, horseman's military pick",
  "jo stick": "jo, jo staff",
  "bo stick": "bo, bo staff",
  spear: "harpoon",
  "morning star": "great club",
  "battle axe": "axe",
  "military fork": "fork, pitchfork",
  "light lance": "lance",
  fauchard: "scythe",
  glaive: "naginata",
  halberd: "pole arm, pole axe",
  bardiche: "great axe, two-handed axe, maul",
  "bill-guisarme": "bill, billhook",
  "two-handed sword": "great sword, zweihander",
  crossbow: "pistol, musket",
  "heavy crossbow": "arbalest",
  sling: "blowgun",
};

/** What a creature does with its own body. These have no speed factor, and are no slip for a weapon that has. */
export const NATURAL_ATTACKS =
  "antler arm attack barb beak bite blood breath butt claw coil constrict constriction crush drain engulf fang feeler " +
  "foot gaze gore grab grapple hand head headbutt hoof hooves horn hug jaw kick leg mandible maw paw peck pincer " +
  "proboscis pseudopod quill rake ram rend scratch slam slap smash snout spine spit spray spur squeeze stamp sting " +
  "stinger stomp sucker swallow swarm tail talon teeth tendril tentacle tongue touch trample trunk tusk wing";

/** The speed factor of a weapon that is not known, where it must not be the fastest: a longsword's. */
export const MIDDLING_FACTOR = 5;
