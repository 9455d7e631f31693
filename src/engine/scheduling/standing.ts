// What follows once declarations can no longer be taken back.
import { deepEqual, defined, findIn, own } from "../../util/index.ts";
import {
  isOccupying,
  isStrike,
  repeatedAs,
  restOf,
  traitsOf,
  withRound,
  type Creature,
  type Declared,
  type Fight,
} from "../model/index.ts";
import { rulesetOf } from "../rules/index.ts";
import { declarationOf, isTurned, rulesetFor, WITHDRAWING } from "./fighters.ts";
import { loseSpells, spellsOf } from "./losses.ts";
import { place } from "./placing.ts";

/** A declaration as it repeats in later rounds, without what was only for this one. */
function asStanding(declared: Declared, creature: Creature | undefined): Declared {
  // Blows that were set for the whole fight stand, unlike those typed for one round.
  const once = declared.lookUp && declared.blows !== creature?.stats.blows;
  return defined({
    ...declared,
    action: repeatedAs(declared.action),
    move: undefined,
    distance: undefined,
    measured: undefined,
    blows: once ? undefined : declared.blows,
  });
}

function withStanding(fight: Fight, ids: readonly string[]): Fight {
  const standing = { ...fight.standing };
  const { scheduling, options } = rulesetFor(fight.round);
  // Where blows are spent one by one, a hold is for one blow. One that outlasts its round needs no repeating.
  const holdsOnce = scheduling.spendsBlows || options.holdLapses !== "round";
  for (const id of ids) {
    const declared = own(fight.round.declared, id);
    // One who is turned goes back to what it was doing.
    if (!declared || (traitsOf(declared.action).moves && isTurned(fight, id))) continue;
    const { stands, holds, idle } = traitsOf(declared.action);
    const once = (holds && holdsOnce) || (idle && fight.round.number === 0);
    if (stands && !once) {
      const repeated = asStanding(declared, findIn(fight.roster, id));
      if (!deepEqual(repeated, own(standing, id))) standing[id] = repeated;
    } else if (!isStrike(own(standing, id)?.action)) delete standing[id];
  }
  return { ...fight, standing };
}

function abandonSpells(fight: Fight, movers: readonly string[]): Fight {
  const { round } = fight;
  // To its caster, a spell has begun or landed once they have ended that event, although the GM may not have come to it.
  const begun = restOf(round).filter(
    (event) => isOccupying(event) && movers.includes(event.who!) && findIn(round.events, event.begin)?.finished,
  );
  const spells = [...spellsOf(fight, movers), ...begun].filter((spell) => !spell.finished);
  return loseSpells(fight, spells, { cause: "abandoned" });
}

/** Declarations stand for later rounds, and under the option a move abandons its owner's spell. */
export function takeEffect(fight: Fight, ids: readonly string[]): Fight {
  const next = withStanding(fight, ids);
  if (!rulesetOf(fight.round.rules).options.moveAbandons) return next;
  const movers = ids.filter((id) => traitsOf(declarationOf(fight, id).action).moves);
  return movers.length ? abandonSpells(next, movers) : next;
}

/** Those who have just been turned withdraw for what is left of the round. */
export function withTurnedWithdrawing(fight: Fight, who: readonly string[], sincePlayed?: boolean): Fight {
  const ids = who.filter((id) => isTurned(fight, id) && !traitsOf(declarationOf(fight, id).action).moves);
  if (fight.phase !== "play" || ids.length === 0) return fight;
  const declared = { ...fight.round.declared, ...Object.fromEntries(ids.map((id) => [id, WITHDRAWING])) };
  return place(takeEffect(withRound(fight, { declared }), ids), ids, {
    anew: true,
    sincePlayed,
    simultaneous: sincePlayed,
  });
}
