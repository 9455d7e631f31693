// Before a creature is placed again: which of its events stay, and which give way.
import { DEFAULT_ACTION, traitsOf } from "./actions.ts";
import { actorOf, rulesetFor, type Fighter } from "./actors.ts";
import { offsetOf } from "./calendar.ts";
import type { Creature, Fight, FightEvent, Place, Round } from "./fight.ts";
import { comparePlaces, isLive } from "./order.ts";
import { approx } from "./time.ts";

export interface Replacing {
  /** It has a new declaration, which replaces even a spell that has been ruled on. */
  anew?: boolean;
  /** Take effect from the last event played, not from the marker. */
  sincePlayed?: boolean;
  /** Forget where a running clock had put them. */
  rerolled?: boolean;
  /** On a running clock: only what follows this blow is placed again. `since` is where it stood. */
  after?: { event: FightEvent; since: Place; cost?: number };
}

/** One creature's events, as they stand. */
export interface Plan {
  fighter: Fighter;
  past: FightEvent[];
  kept: FightEvent[];
  replaced: FightEvent[];
}

/** Whether the rules may put something else in this event's place. An effect goes as its begin does. */
function givesWay(round: Round, event: FightEvent, { anew, after }: Replacing): boolean {
  const carriedIn = event.origin !== round.number && !event.provisional;
  const lost = event.lost && event.lost.cause !== "idle";
  if (carriedIn || lost || event.extra || event.held || event.finished || (event.pinned && !anew)) return false;
  return !after || (event.id !== after.event.id && comparePlaces(event, after.since) > 0);
}

/** On a running clock, where the creature's blows go on from. */
function clockOf(round: Round, { kept, replaced }: Plan, { after, rerolled }: Replacing): Partial<Fighter> {
  const offset = (place: Place): number => approx(offsetOf(round, place));
  const endOf = (blow: FightEvent): number =>
    offset((traitsOf(blow.action).occupies && kept.find((each) => each.begin === blow.id)) || blow);
  if (after) {
    const last = { time: endOf(after.event), cost: after.cost };
    return kept.some((each) => each.kind === "begin" && isLive(each)) ? { last, action: DEFAULT_ACTION } : { last };
  }
  const next = rerolled ? undefined : replaced.find((event) => event.spot);
  if (next) return { next: offset(next) };
  const last = kept.findLast((event) => event.spot && isLive(event));
  return last ? { last: { time: endOf(last) } } : {};
}

export function planFor(
  fight: Fight,
  creature: Creature,
  past: FightEvent[],
  rest: FightEvent[],
  how: Replacing,
): Plan {
  const { round } = fight;
  const going = new Set(rest.filter((event) => !event.begin && givesWay(round, event, how)).map(({ id }) => id));
  const replaced = rest.filter((event) => going.has(event.begin ?? event.id));
  const kept = rest.filter((event) => !going.has(event.begin ?? event.id));
  const plan = { fighter: actorOf(fight, creature, kept), past, kept, replaced };
  if (!rulesetFor(round).clock.running) return plan;
  return { ...plan, fighter: { ...plan.fighter, ...clockOf(round, plan, how) } };
}
