// What follows once declarations can no longer be taken back.
import { deepEqual, defined, findIn, own } from "../../util/index.ts";
import {
  DEFAULT_ACTION,
  isOccupying,
  restOf,
  traitsOf,
  type Creature,
  type Declared,
  type Fight,
} from "../model/index.ts";
import { rulesetOf } from "../rules/index.ts";
import { declarationOf } from "./fighters.ts";
import { loseSpells, spellsOf } from "./losses.ts";

/** A declaration as it repeats in later rounds, without what was only for this one. */
function asStanding(declared: Declared, creature: Creature | undefined): Declared {
  // Blows that were set for the whole fight stand, unlike those typed for one round.
  const once = declared.lookUp && declared.blows !== creature?.stats.blows;
  return defined({
    ...declared,
    action: traitsOf(declared.action).special ? DEFAULT_ACTION : declared.action,
    move: undefined,
    distance: undefined,
    measured: undefined,
    blows: once ? undefined : declared.blows,
  });
}

function withStanding(fight: Fight, ids: readonly string[]): Fight {
  const standing = { ...fight.standing };
  for (const id of ids) {
    const declared = own(fight.round.declared, id);
    if (!declared) continue;
    if (traitsOf(declared.action).stands) {
      const stands = asStanding(declared, findIn(fight.roster, id));
      if (!deepEqual(stands, own(standing, id))) standing[id] = stands;
    } else if (traitsOf(own(standing, id)?.action).moves) delete standing[id];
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
