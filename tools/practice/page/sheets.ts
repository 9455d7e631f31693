// Actors and items in the shape that each game system gives them.
import type { Data } from "../../../test/host/common/objects.ts";
import type { Kit, Role } from "../cast.ts";

type Arm = Kit["weapons"][number];
type Spell = Kit["spells"][number];

interface Shape {
  monster: string;
  /** The type of a monster's attacks, where they are not weapons. */
  strike?: string;
  actor(kit: Kit): Data;
  weapon(weapon: Arm, kit: Kit): Data;
  spell(spell: Spell): Data;
}

const hp = ({ hitPoints = 10 }: Kit): Data => ({ value: hitPoints, max: hitPoints });
const rate = (blows: string): string => (blows.includes("/") ? blows : `${blows}/1`);

// The real system starts each at 0, which takes 3 off every roll.
const AVERAGE_SCORES = Object.fromEntries(["str", "int", "wis", "con", "cha"].map((score) => [score, { value: 10 }]));

const ose: Shape = {
  monster: "monster",
  actor: (kit) => ({
    hp: hp(kit),
    spells: { enabled: kit.spells.length > 0 },
    scores: { ...AVERAGE_SCORES, dex: { value: kit.dexterity } },
    ...(kit.movement && { movement: { base: 3 * kit.movement, encounter: kit.movement } }),
  }),
  weapon: ({ missile }, { blows }) => ({
    equipped: true,
    melee: !missile,
    missile,
    counter: { max: Number(blows) || 1 },
  }),
  spell: ({ rounds }) => ({ memorized: 1, cast: 1, ...(rounds && { duration: `${rounds} rounds` }) }),
};

export const SHAPES: Record<string, Shape> = {
  ars: {
    monster: "npc",
    actor: (kit) => ({
      attributes: { hp: hp(kit), ...(kit.movement && { movement: { value: kit.movement } }) },
      abilities: { dex: { value: kit.dexterity } },
    }),
    weapon: ({ missile, factor }, { blows }) => ({
      location: { state: "equipped" },
      attack: { speed: factor, perRound: rate(blows), type: missile ? "ranged" : "melee" },
    }),
    spell: ({ time }) => ({ castingTime: time }),
  },
  ose,
  "ose-dev": ose,
  hyp3e: {
    monster: "npc",
    actor: (kit) => ({ hp: hp(kit), attributes: { dex: { value: kit.dexterity } }, atkRate: rate(kit.blows) }),
    weapon: ({ missile, feet }, { blows }) => ({
      equipped: true,
      melee: !missile,
      missile,
      wc: feet,
      rof: rate(blows),
    }),
    spell: () => ({}),
  },
  adnd2e: {
    monster: "npc",
    actor: (kit) => ({ attributes: { hp: hp(kit) }, abilities: { dex: { score: kit.dexterity } } }),
    weapon: ({ missile, factor }, { blows }) => ({
      equipped: true,
      category: missile ? "bow" : "melee",
      speedFactor: factor,
      rateOfFire: missile ? rate(blows) : null,
      magicBonus: 0,
    }),
    spell: ({ time }) => ({ castingTime: time }),
  },
  dnd5e: {
    monster: "npc",
    actor: (kit) => ({
      attributes: { hp: hp(kit), ...(kit.movement && { movement: { walk: kit.movement } }) },
      abilities: { dex: { value: kit.dexterity } },
    }),
    weapon: ({ missile, feet, factor = 5 }) => ({
      equipped: true,
      properties: factor >= 9 ? ["hvy", "two"] : factor <= 3 ? ["lgt"] : [],
      type: { value: missile ? "martialR" : "martialM" },
      range: { reach: feet, units: "ft" },
    }),
    // An action there is as long as a segment.
    spell: ({ segments = 1, rounds }) => ({
      level: 1,
      activation: { type: "action", value: segments },
      ...(rounds && {
        duration: { value: String(rounds), units: "round" },
        // The samples' lasting spells wound nobody, which that system tells by their activities.
        activities: { lasting000000000: { type: "utility" } },
      }),
    }),
  },
  pf2e: {
    monster: "npc",
    strike: "melee",
    actor: (kit) => ({
      attributes: { hp: hp(kit) },
      abilities: { dex: { mod: Math.floor((kit.dexterity - 10) / 2) } },
    }),
    weapon: () => ({ equipped: { carryType: "held", handsHeld: 1 } }),
    spell: () => ({ time: { value: "2" } }),
  },
};

/** Under any other system, an actor has hit points and nothing else. */
export function sheetFor(system: string, { friendly, kit }: Role): Data {
  const shape = Object.hasOwn(SHAPES, system) ? SHAPES[system] : undefined;
  if (!shape) return { system: { attributes: { hp: hp(kit) } } };
  const type = (!friendly && shape.strike) || "weapon";
  return {
    type: friendly ? "character" : shape.monster,
    system: shape.actor(kit),
    items: [
      ...kit.weapons.map((weapon) => ({ name: weapon.name, type, system: shape.weapon(weapon, kit) })),
      ...kit.spells.map((spell) => ({ name: spell.name, type: "spell", system: shape.spell(spell) })),
    ],
  };
}
