// Stacks as the strip and the tracker both draw them. What is said of one does not depend on where the marker is.
import { capital, traitsOf, type EventView, type FightView, type FoldedEvent } from "../../engine/index.ts";
import { say, words, type Timeline } from "../../foundry/index.ts";
import { findIn, idsOf, memoize } from "../../util/index.ts";
import { counted, stackName } from "./names.ts";
import { portraitOf, type Portrait } from "./portrait.ts";

export interface StackWords {
  /** The ids of its events, as JSON. */
  events: string;
  portrait: Portrait;
  name: string;
  /** "×5". It counts creatures, wherever a stack is named. */
  times?: string;
  deed: string;
  /** "→ Otho, Brin". More targets than two are only in `said`. */
  aim?: string;
  result: string;
  /** The result had an effect. */
  effective: boolean;
  warning?: string;
  magic: boolean;
  hidden: boolean;
  /** All of it in a sentence, for the tooltip and for screen readers. */
  said: string;
}

const distinct = <T>(items: T[]): T[] => [...new Set(items)];

export const creaturesIn = (events: readonly EventView[]): string[] => distinct(events.flatMap(({ who }) => who ?? []));

/** All that a card or a row is drawn from in an event. It is the same before, at and after the marker. */
export const drawnFrom = memoize(({ state, ...event }: FoldedEvent): string =>
  JSON.stringify([event, state === "held"]),
);

/** "Segment 4", "Seconds 1 to 3" */
export const timeHeading = ({ page }: FightView, event: FoldedEvent, round?: number): string =>
  capital(
    event.until
      ? say("BLOW.ruling.seconds", { first: event.time, last: event.until })
      : words.time(event, page.rules, round),
  );

/** "Moves, then Arrow 2 of 2", "Claw, 3 blows" */
function deedOf({ page }: FightView, events: readonly EventView[], creatures: number): string {
  const { kind, action, nth, of = 1, from } = events[0]!;
  let deed = words.timedDeed(events[0]!, page.rules);
  if (kind !== "blow") return deed;
  if (events.length > Math.max(1, creatures)) deed = say("BLOW.tracker.blows", { deed, count: events.length });
  else if (nth && of > 1) deed = say("BLOW.tracker.nth", { deed, nth, of });
  return from && !traitsOf(action).charges ? say("BLOW.tracker.movesFirst", { deed }) : deed;
}

/** "Hit, 3 hp", or for several "2 hits, 1 miss". A roll whose result is not known still shows. */
export function resultOf(events: readonly EventView[]): string {
  const isRolled = ({ kind, made, hit }: EventView): boolean => kind === "blow" && !!made && hit === undefined;
  if (events.length === 1 || events[0]!.lost) {
    const results = distinct(events.map((event) => words.result(event))).join(", ");
    return results || (isRolled(events[0]!) ? say("BLOW.words.rolled") : "");
  }
  const tally = (one: string, many: string, counts: (event: EventView) => boolean): string[] => {
    const count = events.filter(counts).length;
    return count ? [say(count === 1 ? one : many, { count })] : [];
  };
  return [
    ...tally("BLOW.tracker.oneHit", "BLOW.tracker.hits", ({ hit }) => hit === true),
    ...tally("BLOW.tracker.oneMiss", "BLOW.tracker.misses", ({ hit }) => hit === false),
    ...tally("BLOW.tracker.someRolled", "BLOW.tracker.someRolled", isRolled),
  ].join(", ");
}

/** "Brin is out", or "Ghoul 2: Brin is out" where only part of a stack aims at Brin. */
function warningOf({ creatures }: FightView, events: readonly EventView[]): string | undefined {
  const astray = events.filter(({ targetOut }) => targetOut);
  if (astray.length === 0) return undefined;
  const [first] = astray as [EventView];
  const deed = say("BLOW.strip.targetOut", { target: findIn(creatures, first.target)?.name ?? "" });
  const alike = creaturesIn(astray.filter(({ target }) => target === first.target));
  if (alike.length === creaturesIn(events).length) return deed;
  const who = alike.map((id) => findIn(creatures, id)!.name).join(", ");
  return say("BLOW.history.event", { who, deed });
}

export function stackWords(timeline: Timeline, events: readonly EventView[]): StackWords {
  const { view } = timeline;
  const { creatures, page } = view;
  const [first] = events as [EventView];
  const creature = findIn(creatures, first.who);
  const count = creaturesIn(events).length;
  const everybody = first.kind === "recovery" && count > 1;
  const several = count > 1 && !everybody;
  const name = everybody ? say("BLOW.strip.everybody") : several ? stackName(creature)! : words.who(first, creatures);
  const deed = deedOf(view, events, count);
  const targets = distinct(events.flatMap((event) => findIn(creatures, event.target)?.name ?? []));
  const target = targets.join(", ");
  const [result, warning] = [resultOf(events), warningOf(view, events)];
  const hidden = !everybody && (!!creature?.hidden || events.some(({ secret }) => secret));
  const sentence = say("BLOW.strip.said", {
    who: several ? counted(name, count) : name,
    deed: target ? say("BLOW.words.aimed", { deed, target }) : deed,
    time: words.time(first, page.rules, page.number),
  });
  return {
    events: JSON.stringify(idsOf(events)),
    portrait: everybody ? { ...portraitOf(timeline, null), initial: "+" } : portraitOf(timeline, first.who, count),
    name: name || deed,
    times: several ? say("BLOW.strip.times", { count }) : undefined,
    deed,
    aim: target && targets.length <= 2 ? say("BLOW.strip.aim", { target }) : undefined,
    result,
    effective: events.some(({ hit }) => hit),
    warning,
    magic: first.kind === "begin" || (first.kind === "effect" && first.who !== null),
    hidden,
    said: [
      sentence,
      first.state === "held" && say("BLOW.tracker.held"),
      result,
      warning,
      hidden && say("BLOW.tracker.hidden"),
    ]
      .filter(Boolean)
      .join(". "),
  };
}

const PAGE = 8;

/** Which stacks to draw, however big the fight. The range moves a page at a time, so that most steps add and remove nothing. */
export function rangeAround(marker: number, before: number, after: number): [start: number, end: number] {
  const page = marker - (marker % PAGE);
  return [Math.max(0, page - before), page + PAGE + after];
}
