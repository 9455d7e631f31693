// What there is to rule on at the current stop, read from a view.
import {
  isAwaited,
  isIn,
  momentsFrom,
  stacksOf,
  traitsOf,
  type EventView,
  type FightView,
} from "../../engine/index.ts";
import { findIn } from "../../util/index.ts";
import type { Timeline } from "../../foundry/index.ts";

export const canHold = (event: EventView): boolean =>
  isAwaited(event) && event.feet === undefined && event.kind !== "effect" && event.kind !== "recovery";

/** What is still to be played of the current moment. */
export function restOfMoment({ now, page, position }: FightView): EventView[] {
  const [moment = []] = now.length ? momentsFrom(page.events, position) : [];
  return moment.filter(isAwaited);
}

export function stackOf(view: FightView, id: string | undefined): EventView[] {
  return stacksOf(restOfMoment(view), view.creatures).find((stack) => stack.some((event) => event.id === id)) ?? [];
}

/** What this user's Next ends. Within a moment, a player need not wait for the others. */
export function ownStop(view: FightView): readonly EventView[] {
  if (view.gm) return view.now;
  const mine = view.now.filter((event) => event.mine);
  if (mine.length) return mine;
  const later = restOfMoment(view).find((event) => event.mine);
  return later ? [later] : [];
}

function lastPlayed({ page, position, now }: FightView): { event?: EventView; index: number } {
  let index = (now.length ? position : page.events.length) - 1;
  while (index >= 0 && page.events[index]!.state !== "played") index--;
  return { event: page.events[index], index };
}

/** The last event played. At the start of a round, that is in the round before. */
export const justPlayed = ({ view, lastOfRoundBefore }: Timeline): EventView | undefined =>
  lastPlayed(view).event ?? lastOfRoundBefore();

/** A spell whose casting has begun, whether or not it has been lost since. */
export function isBegunSpell(event: EventView, events: readonly EventView[]): boolean {
  if (event.kind !== "effect" || !traitsOf(event.action).spoiledByHit) return false;
  return (findIn(events, event.begin)?.state ?? "played") === "played";
}

/** The spells that have just been spoiled, and then those still being cast. */
export function spellsUnderWay(view: FightView): EventView[] {
  const { events } = view.page;
  const spells = events.slice(lastPlayed(view).index + 1).filter((event) => isBegunSpell(event, events));
  const spoiled = spells.filter(({ lost, who }) => {
    const caster = findIn(view.creatures, who);
    return lost?.cause === "spoiled" && !!caster && isIn(caster);
  });
  return [...spoiled, ...spells.filter(isAwaited)];
}

/** An event of this round or an earlier one, with the number of the page that it is on. */
export function findEvent(timeline: Timeline, id: string): { event: EventView; page: number } | undefined {
  for (const page of timeline.view.pages.toReversed()) {
    const event = findIn(timeline.page(page)?.events ?? [], id);
    if (event) return { event, page };
  }
  return undefined;
}
