// Who moves under rules with pulses, read from a view: the movers in a run, and those who are free to join them.
import { findIn, groupBy, memoize, own } from "../../util/index.ts";
import { isIn, isPulse, isStrike, leadingPulses, traitsOf } from "../model/index.ts";
import { gapAt } from "../rules/index.ts";
import { DEFAULT_STATS } from "../scheduling/index.ts";
import { momentsFrom } from "./stacks.ts";
import { isAwaited, type CreatureView, type EventView, type FightView, type Page, type RulesView } from "./types.ts";

export const hasPulses = ({ uses }: RulesView): boolean => uses.includes("pace");

function* liveMoments({ events, number }: Page, from: number): Generator<EventView[], void> {
  for (const moment of momentsFrom(events, from)) {
    // A secret move shows as a veiled event among the pulses, and must not end the run.
    const counts = (event: EventView): boolean =>
      (isAwaited(event) || event.state === "played") && !(event.veiled && moment.some(isPulse));
    const live = moment.filter(counts);
    if (moment[0]!.round !== number) return;
    if (live.length) yield live;
  }
}

/** The pulses still to play in the run that starts at `page.events[from]`. */
export function runAt(page: Page, from: number): EventView[] {
  return leadingPulses(liveMoments(page, from), ({ state, done }) => state === "played" || !!done).filter(isAwaited);
}

/** The run that is the present stop, of which `now` is the first second. Empty at any other stop. */
export const runOf = memoize(({ page, now, position }: FightView): EventView[] =>
  now.some(isPulse) ? runAt(page, position) : [],
);

/** These events, each pulse with all the feet that its owner covers in the run. */
export function withFeetOf(run: readonly EventView[], events: readonly EventView[]): EventView[] {
  const pulses = groupBy(run, ({ who }) => who);
  return events.map((event) => {
    const feet = pulses.get(event.who)?.reduce((sum, each) => sum + each.feet!, 0);
    return feet && isPulse(event) ? { ...event, feet: Number(feet.toFixed(2)) } : event;
  });
}

/** It has a target that is in and within range. Where nobody's attack names one, the table keeps track of that itself. */
function isEngaged(
  { page, creatures }: FightView,
  creature: CreatureView,
  next: EventView | undefined,
  namesTargets: boolean,
): boolean {
  const declared = creature.afterwards ?? own(page.declared, creature.id);
  const { idle, moves, shoots, timed } = traitsOf(declared?.action);
  const target = findIn(creatures, next?.target ?? declared?.target);
  if (!target) return !namesTargets && !idle && !moves;
  return (
    isIn(target) && (!!shoots || !!timed || gapAt(declared?.distance ?? declared?.measured, page.rules.options) === 0)
  );
}

/** The whole seconds that this stop brings, and how far each creature that is not engaged may go in them. */
export interface Invitation {
  first: number;
  last: number;
  movers: { who: string; feet: number }[];
}

/**
 * Those who declared no move have no pulses, so they are invited at the stop that follows, and cost no stop of their own.
 * It names only the creatures that the viewer plays. `earlier` gives the round before.
 */
export function invitationOf(view: FightView, earlier: () => Page | undefined): Invitation | undefined {
  const { page, now, position, creatures } = view;
  if (!now[0] || !hasPulses(page.rules)) return undefined;
  const isDone = ({ state, moment }: EventView): boolean => state === "played" && moment !== now[0]!.moment;
  const before = page.events.findLast((event, i) => i < position && isDone(event));
  const last = Math.floor((runOf(view).at(-1) ?? now[0]).at);
  if (before ? last <= before.at : page.number === 1 && last === 0) return undefined;

  // A caster would lose the spell by moving.
  const isBusy = (event: EventView): boolean =>
    isPulse(event)
      ? isAwaited(event) || (event.at <= last && event.at > (before?.at ?? -1) && event.state === "played")
      : event.kind === "effect" && isAwaited(event) && !!traitsOf(event.action).occupies;
  const busy = new Set(page.events.filter(isBusy).map(({ who }) => who));
  const namesTargets = Object.values(page.declared).some(({ action, target }) => isStrike(action) && target);
  const blows = groupBy(
    page.events.filter((event) => event.kind === "blow" && isAwaited(event)),
    ({ who }) => who,
  );
  const free = creatures.filter(
    (each) =>
      (view.gm || each.mine) &&
      isIn(each) &&
      !busy.has(each.id) &&
      !isEngaged(view, each, blows.get(each.id)?.[0], namesTargets),
  );
  if (free.length === 0) return undefined;

  const previous = before || page.number === 1 ? undefined : earlier();
  const ended = previous && hasPulses(previous.rules) && (previous.events.findLast(isDone)?.at ?? 0) - previous.length;
  const first = Math.floor(before?.at ?? (ended || (page.number === 1 ? 0 : -1))) + 1;
  const paceOf = ({ id, stats }: CreatureView): number =>
    own(page.declared, id)?.pace ?? stats?.pace ?? DEFAULT_STATS.pace;
  const movers = free.map((each) => ({ who: each.id, feet: Number((paceOf(each) * (last - first + 1)).toFixed(2)) }));
  return { first, last, movers: movers.filter(({ feet }) => feet > 0) };
}
