// What a fight, and each round of it, starts from. An export is played again from these.
import { findIn, own } from "../../util/index.ts";
import { isAtOnce, isTimed, type Beginning, type Declared, type Fight, type Round } from "../model/index.ts";
import { rulesetOf } from "../rules/index.ts";
import { mayDeclare, standingOf } from "./fighters.ts";
import { withinRules } from "./rule-limits.ts";

/** The fight as it stands, as the point that an export starts from. */
export function beginningOf({ roster, sides, round }: Fight): Beginning {
  return { roster, sides, rules: round.rules };
}

/** From its first event on, a fight remembers how it began. */
export function withBeginning(fight: Fight): Fight {
  if (fight.first) return fight;
  const roster = fight.roster.map((creature) => ({
    ...creature,
    stats: withinRules(creature.stats, fight.round.rules),
  }));
  return { ...fight, roster, first: beginningOf({ ...fight, roster }) };
}

/** A spell that was declared under rules that need no time takes none under those that do. */
function withTime(declared: Declared, round: Round): Declared {
  const lacks = isTimed(declared.action) && declared.time === undefined && !rulesetOf(round.rules).rules.timeOptional;
  return lacks && !isAtOnce(declared) ? { ...declared, time: "0" } : declared;
}

/** What the round would be placed from: the declarations of those who are in or will be, and the dice that still have an owner. */
export function openingOf(fight: Fight): NonNullable<Round["opening"]> {
  const { round } = fight;
  const able = fight.roster.filter((creature) => mayDeclare(fight, creature));
  const declared = able.flatMap(({ id }) => {
    const declaration = own(round.declared, id) ?? standingOf(fight, id);
    return declaration ? [[id, withTime(withinRules(declaration, round.rules), round)] as const] : [];
  });
  const bySide = round.number === 0 || rulesetOf(round.rules).rules.dice?.by === "side";
  const isOwned = (key: string): boolean => !!(bySide ? findIn(fight.sides, key) : !findIn(fight.roster, key)?.left);
  const dice = Object.entries(round.dice).filter(([key]) => isOwned(key));
  return { declared: Object.fromEntries(declared), dice: Object.fromEntries(dice) };
}
