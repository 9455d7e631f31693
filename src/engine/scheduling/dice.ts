// Who has yet to roll for initiative, and what they roll.
import { findIn } from "../../util/index.ts";
import { isLive, isOccupying, restOf, traitsOf, type Fight } from "../model/index.ts";
import { rulesetOf } from "../rules/index.ts";
import { declarationOf, dieOf, fighterOf, takesPart } from "./fighters.ts";

/** The sides or creatures that take part in the round and have no die. */
export function missingDice(fight: Fight): string[] {
  const { dice } = rulesetOf(fight.round.rules).rules;
  if (!dice || fight.round.number === 0) return [];
  const lacking = fight.roster.filter(
    (creature) => takesPart(fight, creature) && dieOf(fight.round, creature) === undefined,
  );
  return [...new Set(lacking.map((creature) => (dice.by === "side" ? creature.side : creature.id)))];
}

/** What a side or a creature rolls for initiative: "1d6", "3d6". */
export function diceFormula(fight: Fight, key: string): string {
  const { rules, options } = rulesetOf(fight.round.rules);
  const creature = rules.dice?.by === "combatant" ? findIn(fight.roster, key) : undefined;
  return (creature && rules.dice?.formula?.(fighterOf(fight, creature), options)) ?? `1d${Number(options.die ?? 0)}`;
}

/** Dice are needed for every side that is in. A creature that will do nothing can go without its own. */
export function neededDice(fight: Fight): string[] {
  const { rules, options } = rulesetOf(fight.round.rules);
  if (rules.dice?.by === "side" || rules.dice?.once) return missingDice(fight);
  const spells = restOf(fight.round).filter((event) => isOccupying(event) && isLive(event));
  const casters = new Set(spells.map((event) => event.who));
  return missingDice(fight).filter((id) => {
    const { idle, moves } = traitsOf(declarationOf(fight, id).action);
    return !idle && (!casters.has(id) || (moves && options.moveAbandons));
  });
}
