import { deepEqual, defined, findIn, own } from "../util/index.ts";
import { isStrike, traitsOf } from "./actions.ts";
import { actorOf, checkBlows, creatureOf, declarationOf, rulesetFor } from "./actors.ts";
import { withDeed } from "./deeds.ts";
import { isIn, withRound, type Declaration, type Declarations, type Fight } from "./fight.ts";
import { STAT_KEYS } from "./input/shapes.ts";
import { loseSpells, spellsOf } from "./losses.ts";
import { isPast, mapEvents } from "./order.ts";
import { place } from "./placing.ts";
import { at } from "./refusal.ts";
import { rulesetOf } from "./rules/registry.ts";

/** What follows once declarations can no longer be taken back: they stand for later rounds, and moving abandons a spell. */
export function takeEffect(fight: Fight, ids: readonly string[]): Fight {
  const standing = { ...fight.standing };
  for (const id of ids) {
    const declared = own(fight.round.declared, id);
    if (!declared) continue;
    if (traitsOf(declared.action).stands) {
      const stands = defined({ ...declared, move: undefined });
      if (!deepEqual(stands, own(standing, id))) standing[id] = stands;
    } else if (traitsOf(own(standing, id)?.action).moves) delete standing[id];
  }
  const next = { ...fight, standing };
  if (!rulesetOf(fight.round.rules).options.moveAbandons) return next;
  const movers = ids.filter((id) => traitsOf(declarationOf(fight, id).action).moves);
  return movers.length ? loseSpells(next, spellsOf(next, movers), { cause: "abandoned" }) : next;
}

/** Refuses what names nobody, and drops what is declared for those who are out. */
export function checked(fight: Fight, declarations: Declarations): Declarations {
  const { rules } = rulesetOf(fight.round.rules);
  const entries = Object.entries(declarations).filter(([id, { target, blows }]) =>
    at(id, () => {
      const creature = creatureOf(fight, id);
      // A target may have left since it was chosen.
      if (target !== undefined && !findIn(fight.roster, target)) at("target", () => creatureOf(fight, target));
      at("blows", () => checkBlows(blows, rules));
      return isIn(creature);
    }),
  );
  return Object.fromEntries(entries);
}

function sameTiming(a: Declaration, b: Declaration): boolean {
  return (
    isStrike(a.action) &&
    a.action === b.action &&
    a.move === b.move &&
    STAT_KEYS.every((key) => deepEqual(a[key], b[key]))
  );
}

export function declare(before: Fight, declarations: Declarations, sincePlayed?: boolean): Fight {
  const given = checked(before, declarations);
  const ids = Object.keys(given);
  if (ids.length === 0) return before;
  const declared = withRound(before, { declared: { ...before.round.declared, ...given } });
  if (before.phase !== "play") return declared;

  // Where dice placed everything, a new target or label moves nothing.
  const { spendsBlows } = rulesetFor(before.round).rules;
  const retimed = new Set(ids.filter((id) => spendsBlows || !sameTiming(declarationOf(before, id), given[id]!)));
  const fight = place(takeEffect(declared, ids), retimed, { anew: true, sincePlayed });
  return mapEvents(fight, (event) => {
    const { who, kind, held, lost, origin, extra } = event;
    if (who === null || kind !== "blow" || lost || extra || !isStrike(own(given, who)?.action)) return event;
    const follows = held || (!retimed.has(who) && origin === fight.round.number && !isPast(fight.round, event.id));
    return follows ? withDeed(fight, event, actorOf(fight, creatureOf(fight, who)), kind) : event;
  });
}
