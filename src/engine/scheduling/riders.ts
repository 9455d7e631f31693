// What a blow's hit leaves on its target.
import { findIn } from "../../util/index.ts";
import {
  findByWeaponName,
  findWeapon,
  isStrike,
  roundWith,
  type Fight,
  type FightEvent,
  type GivenCondition,
} from "../model/index.ts";
import { layered } from "./stats.ts";

/** The declaration's wins over the weapon's, and that over the creature's. `part` names one weapon of a routine. */
export function riderOf(fight: Fight, blow: FightEvent, part?: string): GivenCondition | undefined {
  const creature = findIn(fight.roster, blow.who);
  if (blow.kind !== "blow" || blow.onHit || !creature || !isStrike(blow.action)) return blow.onHit;
  const { declared, rules } = roundWith(fight, blow.id) ?? fight.round;
  const { weapon, routine, onHit } = layered(
    creature.sheet,
    creature.stats,
    declared[creature.id]?.weapon ? { weapon: declared[creature.id]!.weapon } : {},
  );
  const carried = creature.sheet?.weapons ?? [];
  const named = (name: string | undefined): GivenCondition | undefined =>
    name === undefined
      ? undefined
      : (findByWeaponName(carried, name, (each) => each.weapon ?? "")?.onHit ?? findWeapon(name, rules.weapons)?.onHit);
  if (part) return named(part) ?? onHit;
  const inHand = carried.find(({ item }) => item === blow.item)?.onHit;
  const parts = blow.parts ?? (routine?.includes(blow.label ?? "") ? [blow.label] : [weapon ?? blow.label]);
  return inHand ?? parts.map(named).find(Boolean) ?? onHit;
}
