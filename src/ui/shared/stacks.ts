// The round as the strip and the tracker both list it: one stack for each card, and for each row.
import {
  momentsFrom,
  stacksOf,
  withRunsFolded,
  type EventState,
  type FightView,
  type FoldedEvent,
} from "../../engine/index.ts";
import { memoize } from "../../util/index.ts";

export interface Stack {
  /** It stays the same as the stack is played. */
  key: string;
  /** One event, or the like events of one moment. */
  events: FoldedEvent[];
  state: EventState;
  /** Its place among the stacks of a moment that has several. */
  bracket?: "first" | "middle" | "last";
}

/** The stacks in order, and the index of the first that is not over. */
export const stacksIn = memoize((view: FightView): { stacks: Stack[]; marker: number } => {
  const listed = withRunsFolded(view);
  const presentRun = listed.find(({ state }) => state === "now")?.run;
  const stateOf = (events: FoldedEvent[]): EventState => {
    const coming = events.find(({ state }) => state === "coming");
    if (events.some(({ state }) => state === "now") || (presentRun && coming?.run === presentRun)) return "now";
    return (coming ?? events[0]!).state;
  };
  const stacks = [...momentsFrom(listed)].flatMap((moment) => {
    // A recovery is everybody's at once.
    const all = moment.every(({ kind }) => kind === "recovery") ? [moment] : stacksOf(moment, view.creatures);
    return all.map((events, i): Stack => ({
      key: events.length > 1 ? `stack ${events[0]!.id}` : events[0]!.id,
      events,
      state: stateOf(events),
      bracket: all.length < 2 ? undefined : i === 0 ? "first" : i === all.length - 1 ? "last" : "middle",
    }));
  });
  const first = (wanted: EventState): number => stacks.findIndex(({ state }) => state === wanted);
  return { stacks, marker: [first("now"), first("coming")].find((at) => at >= 0) ?? stacks.length };
});

const PAGE = 8;

/** Which stacks to draw, however big the fight. The range moves a page at a time, so that most steps add and remove nothing. */
export function rangeAround(marker: number, before: number, after: number): [start: number, end: number] {
  const page = marker - (marker % PAGE);
  return [Math.max(0, page - before), page + PAGE + after];
}
