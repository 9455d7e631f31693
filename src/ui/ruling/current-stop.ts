// What there is to rule on at the current stop, read from a view.
import {
  isAwaited,
  isIn,
  isOfCondition,
  momentsFrom,
  traitsOf,
  type EventView,
  type FightView,
} from "../../engine/index.ts";
import { findIn, groupBy } from "../../util/index.ts";
import { say, words, type Timeline } from "../../foundry/index.ts";
import { counted, stackName } from "../shared/index.ts";

/** Every list in the bar is cut short, so that a crowd costs no more to draw. */
export const MOST_NAMED = 3;

/** "Otho, Lizard man ×4 and 2 more". It counts creatures, however many blows each has. */
export function names(events: readonly Pick<EventView, "id" | "who" | "label">[], { creatures }: FightView): string {
  const each = [...groupBy(events, ({ id, who }) => who ?? id).values()].map(([first]) => first!);
  const groups = [...groupBy(each, ({ id, who }) => stackName(findIn(creatures, who)) ?? id)];
  const list = groups
    .slice(0, MOST_NAMED)
    .map(([name, [first, ...more]]) => (more.length ? counted(name, more.length + 1) : words.who(first!, creatures)))
    .join(", ");
  const count = groups.slice(MOST_NAMED).reduce((sum, [, group]) => sum + group.length, 0);
  return count ? say("BLOW.ruling.andMore", { list, count }) : list;
}

/** "Orc 3: Axe → Otho" */
export const labelOf = ({ creatures }: FightView, event: EventView): string =>
  say("BLOW.history.event", { who: words.who(event, creatures), deed: words.aimed(event, creatures) });

export const canHold = (event: EventView): boolean =>
  isAwaited(event) &&
  event.feet === undefined &&
  event.kind !== "effect" &&
  event.kind !== "recovery" &&
  !isOfCondition(event);

/** What is still to be played of the current moment. */
export function restOfMoment({ now, page, position }: FightView): EventView[] {
  const [moment = []] = now.length ? momentsFrom(page.events, position) : [];
  return moment.filter(isAwaited);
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
