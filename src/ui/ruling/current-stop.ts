// Finding and naming the events that the bar and its menus are about.
import { lastPlayedIn, type EventView, type FightView } from "../../engine/index.ts";
import { findIn, groupBy } from "../../util/index.ts";
import { say, words, type Timeline } from "../../foundry/index.ts";
import { creatureNames } from "../shared/index.ts";

/** Those whose events these are. It counts creatures, however many blows each has. */
export function names(events: readonly EventView[], { creatures }: FightView): string {
  const owners = [...groupBy(events, ({ id, who }) => who ?? id).values()].map(([event]) => event!);
  return creatureNames(owners.map((event) => findIn(creatures, event.who) ?? { name: words.who(event, creatures) }));
}

/** "Orc 3: Axe → Otho" */
export const labelOf = ({ creatures }: FightView, event: EventView): string =>
  say("BLOW.history.event", { who: words.who(event, creatures), deed: words.aimed(event, creatures) });

/** The last event played. At the start of a round, that is in the round before. */
export const justPlayed = ({ view, lastOfRoundBefore }: Timeline): EventView | undefined =>
  lastPlayedIn(view) ?? lastOfRoundBefore();

/** An event of this round or an earlier one, with the number of the page that it is on. */
export function findEvent(timeline: Timeline, id: string): { event: EventView; page: number } | undefined {
  for (const page of timeline.view.pages.toReversed()) {
    const event = findIn(timeline.page(page)?.events ?? [], id);
    if (event) return { event, page };
  }
  return undefined;
}
