// Conditions as one viewer may know them, and how long each has left.
import { defined, memoize } from "../../util/index.ts";
import {
  comparePlaces,
  eventIn,
  isLive,
  type Condition,
  type Fight,
  type FightEvent,
  type Place,
  type Round,
} from "../model/index.ts";
import { timeNames } from "../scheduling/index.ts";
import { foreseesEnd, isVisible, knowsCondition, knowsPoints, placeView, type Sight } from "./sight.ts";
import type { ConditionView, FightView, Page, PlaceView } from "./types.ts";

/** The event that caused a condition, if this viewer can see it. */
export function causeSeen(fight: Fight, sight: Sight, { by }: Condition): FightEvent | undefined {
  const event = by === undefined ? undefined : eventIn(fight, by);
  return event && isLive(event) && isVisible(sight, event) ? event : undefined;
}

/** A death is often confirmed after its blow, and is dated from the blow. One that is timed counts from when it was given. */
function startOf(fight: Fight, sight: Sight, condition: Condition): Place {
  const cause = condition.until ? undefined : causeSeen(fight, sight, condition);
  return cause && comparePlaces(cause, condition.from) < 0 ? cause : condition.from;
}

function conditionView(sight: Sight, round: Round, condition: Condition): ConditionView {
  const { id, who, label, out, rate, secret, from, ended, early, silent, every, amount, withdraws, then } = condition;
  const { gm } = sight.viewer;
  const until = ended ?? (foreseesEnd(sight, condition) ? condition.until : undefined);
  return defined({
    ...{ id, who, label, out, rate, secret, early, silent, every, withdraws },
    amount: knowsPoints(sight, who ?? undefined) ? amount : undefined,
    ...(gm && { then, caster: condition.sustained && condition.caster }),
    from: placeView(sight, round, from),
    until: until && placeView(sight, round, until),
    ended: ended && true,
  });
}

const cacheFor = memoize((_sight: Sight) =>
  memoize((_conditions: readonly Condition[]) => new Map<number, { round: Round; views: ConditionView[] }>()),
);

/** Those that held at some time in a round. */
export function conditionsDuring(fight: Fight, sight: Sight, round: Round): ConditionView[] {
  const { conditions } = fight;
  const cache = cacheFor(sight)(conditions);
  const known = cache.get(round.number);
  if (known?.round.rules === round.rules && timeNames(known.round) === timeNames(round)) return known.views;
  const views = conditions
    .filter((condition) => (condition.ended?.round ?? Infinity) >= round.number && knowsCondition(sight, condition))
    .map((condition) => ({ ...condition, from: startOf(fight, sight, condition) }))
    .filter(({ from }) => from.round <= Math.max(1, round.number))
    .map((condition) => conditionView(sight, round, condition));
  cache.set(round.number, { round, views });
  return views;
}

export const stillHolding = memoize((views: readonly ConditionView[]) => views.filter(({ ended }) => !ended));

/** The units from the present stop to a condition's end. Under rules that end conditions only with a round, it is whole rounds, counting this one. */
export function timeLeft({ page, now, position }: FightView, { until }: ConditionView): number | undefined {
  if (!until) return undefined;
  const { clock, endsWithRound } = page.rules;
  const later = until.round - page.number;
  if (endsWithRound) return (later + 1) * clock.length;
  const present = now[0] ?? page.events.findLast((event, i) => i < position && event.state === "played");
  const start = later > 0 ? page.length + (later - 1) * clock.length : 0;
  return Math.max(0, start + until.at - (present?.at ?? (clock.continuous ? 0 : 1)));
}

/** Where a time from now falls. Of an open clock's count, only the round matters. */
export function placeAfter({ page, now }: FightView, left: { seconds: number } | { rounds: number }): PlaceView {
  const { clock, endsWithRound } = page.rules;
  const first = clock.continuous ? 0 : 1;
  const passed = endsWithRound ? 0 : (now[0]?.at ?? first) - first;
  const units = "rounds" in left ? left.rounds * clock.length : passed + (left.seconds * clock.length) / clock.seconds;
  const whole = (clock.continuous ? units : Math.ceil(units)) - (endsWithRound ? 1 : 0);
  const later = Math.max(0, Math.floor(whole / clock.length));
  const at = first + Math.max(0, whole - later * clock.length);
  return {
    round: page.number + later,
    at,
    time: String(at + (clock.running ? page.offset + later * clock.length : 0)),
  };
}

/** Why a creature was out as a finished round ended. */
export function outAtEnd({ conditions, number }: Page, who: string): string | undefined {
  const outs = conditions.filter(
    (each) => each.who === who && each.out && !(each.ended && each.until!.round <= number),
  );
  return outs.length ? (outs.at(-1)!.label ?? "") : undefined;
}
