// What a file is allowed to hold, but may hold by mistake.
import {
  BUILT_IN_SIDES,
  hasUnknownWeapon,
  fold,
  traitsOf,
  type Refusal,
  type Stats,
  type Weapon,
} from "../model/index.ts";
import { CHARGE_ROUNDS, findRules } from "../rules/index.ts";
import type { FightFile } from "./read.ts";

/** A weapon that is not in the table is allowed, but it may be a slip. */
export function unknownWeapons(file: FightFile): Refusal[] {
  if (findRules(file.rules).noFactors) return [];
  const places: [string, Stats][] = [
    ...file.combatants.map((each, i): [string, Stats] => [`combatants[${i}]`, each]),
    ...file.rounds.flatMap(({ declare = {} }, i) =>
      Object.entries(declare).map(([id, each]): [string, Stats] => [`rounds[${i}].declare.${id}`, each]),
    ),
  ];
  return places.flatMap(([place, { weapon, weaponKind, speed, weaponLength }]) =>
    weapon &&
    speed === undefined &&
    weaponLength === undefined &&
    hasUnknownWeapon({ weapon, weaponKind }, file.weapons)
      ? [{ code: "unknownWeapon", data: { value: weapon }, place: `${place}.weapon` }]
      : [],
  );
}

/** House rules name the usual sides whether or not a fight has them. Any other that it lacks may be a slip. */
export function unknownSides({ options = {}, sides = [], combatants }: FightFile): Refusal[] {
  const known = new Set(
    [...BUILT_IN_SIDES, ...sides.map(({ id }) => id), ...combatants.flatMap(({ side }) => side ?? [])].map(fold),
  );
  return Object.entries(options).flatMap(([key, bySide]) =>
    Object.keys(typeof bySide === "object" ? bySide : {})
      .filter((side) => !known.has(fold(side)))
      .map((value) => ({ code: "noSuchSide", data: { value }, place: `options.${key}` })),
  );
}

/** Whether it names an unknown weapon anywhere, its rulings included. */
export function namesUnknownWeapon(value: unknown, table?: Weapon[]): boolean {
  if (typeof value !== "object" || !value) return false;
  const { weapon } = value as { weapon?: unknown };
  if (typeof weapon === "string" && hasUnknownWeapon(value, table)) return true;
  return Object.values(value).some((each) => namesUnknownWeapon(each, table));
}

/** A second charge too soon after the first is allowed, but the rules frown on it. */
export function repeatedCharges({ rounds }: FightFile): Refusal[] {
  const last = new Map<string, number>();
  return rounds.flatMap(({ declare, rulings = [] }, i) =>
    [declare, ...rulings.map((ruling) => ruling.declare)].flatMap((declared = {}, k) =>
      Object.entries(declared).flatMap(([id, { action }]): Refusal[] => {
        if (!traitsOf(action).charges) return [];
        const since = i - (last.get(id) ?? i);
        last.set(id, i);
        const place = `rounds[${i}]${k ? `.rulings[${k - 1}]` : ""}.declare.${id}`;
        return since > 0 && since < CHARGE_ROUNDS
          ? [{ code: "chargedAgain", data: { rounds: CHARGE_ROUNDS }, place }]
          : [];
      }),
    ),
  );
}

/** "3s" is seconds, but under rules that count in segments it may have been meant for segments. */
export function secondsForSegments({ rules, rounds }: FightFile): Refusal[] {
  if (findRules(rules).unit !== "segment") return [];
  return rounds.flatMap(({ declare = {} }, i) =>
    Object.entries(declare).flatMap(([id, { time = "" }]): Refusal[] => {
      const count = /^(\d+) s$/.exec(time)?.[1];
      const place = `rounds[${i}].declare.${id}.time`;
      return count && Number(count) % 6 ? [{ code: "seconds", data: { count }, place }] : [];
    }),
  );
}
