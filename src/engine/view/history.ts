// A round's history: its events in order, with what each caused filed under it, and the GM's rulings between them.
import { defined, findIn, groupBy } from "../../util/index.ts";
import {
  holdingOn,
  isRoll,
  observationOf,
  playedOf,
  recentObservations,
  roundKeeping,
  sameLabel,
  type Condition,
  type Fight,
  type FightEvent,
  type Round,
} from "../model/index.ts";
import { eventsShowing } from "../record/index.ts";
import { causeSeen } from "./conditions.ts";
import { knowsCondition, sightOf, type Sight } from "./sight.ts";
import type { ConditionView, EventView, ObservationView, Page, PlaceView, Viewer } from "./types.ts";
import { pageOf } from "./view.ts";

export type HistoryLine =
  | { type: "event"; event: EventView }
  | { type: "out" | "in" | "join" | "leave" | "hit"; who: string[]; reason?: string; at?: PlaceView }
  | { type: "pay"; who: string[]; cost: number; at?: PlaceView }
  /** `reason` is the condition's label, and `by` a duration. */
  | { type: "extend"; who: string[]; reason?: string; by: string; at?: PlaceView }
  /** A roll or a change of hit points that belongs to no event. */
  | { type: "seen"; who: string[]; seen: ObservationView; at?: undefined }
  /** `reason` is a note that has lost its event. */
  | { type: "note"; who: string[]; reason: string; at?: undefined }
  /** A condition is given or ends. `reason` is its label. The GM is told how long it was given to last. */
  | { type: "condition" | "end"; who: string[]; reason?: string; at: PlaceView; lasts?: string };

type RulingLine = Exclude<HistoryLine, { type: "event" | "seen" | "note" | "condition" | "end" }>;

/** The commands that get a line. */
type ListedCommand =
  | { type: "join"; creatures: { id: string }[] }
  | { type: "out" | "in" | "leave" | "hit"; who: string[]; reason?: string; by?: string }
  | { type: "pay"; who: string; cost: number }
  | { type: "extend"; who?: string[]; label?: string; by: string };

function lineOf(command: ListedCommand, { viewer }: Sight): RulingLine | undefined {
  switch (command.type) {
    case "join":
      return { type: "join", who: command.creatures.map(({ id }) => id) };
    case "out":
      return defined<RulingLine>({ type: "out", who: command.who, reason: command.reason });
    case "in":
    case "leave":
    case "hit":
      // A hit that stands for a wound is told by the wound's own line.
      return command.by ? undefined : { type: command.type, who: command.who };
    case "pay":
      return { type: "pay", who: [command.who], cost: command.cost };
    case "extend":
      // The condition, or its length, may be a secret.
      return viewer.gm
        ? defined<RulingLine>({ type: "extend", who: command.who ?? [], reason: command.label, by: command.by })
        : undefined;
  }
}

/** What a round's history is made from. */
interface Source {
  fight: Fight;
  sight: Sight;
  round: Round;
  page: Page;
  /** The events that have been reached, numbered by id in the order of play. Those that the viewer cannot see count too. */
  order: ReadonlyMap<string, number>;
}

/** A line, and what it is sorted by: the number of the event that it follows, plus one of `AFTER`. */
type Numbered = [position: number, line: HistoryLine];

/** The order of the lines that follow one event. */
const AFTER = { itsCondition: 0.3, itsResult: 0.5, itsSpoiling: 0.55, given: 0.6, lostEvent: 0.75, beforeNext: 0.9 };

const reachedIn = ({ events }: Page): EventView[] =>
  events.filter(
    ({ state, made, early }) => state === "played" || state === "now" || (state === "coming" && made && !early),
  );

function orderOf(round: Round, page: Page): Source["order"] {
  const order = new Map(playedOf(round).map((event, i) => [event.id, i]));
  for (const { id } of reachedIn(page)) if (!order.has(id)) order.set(id, order.size);
  return order;
}

const placeAlone = ({ round, time, at, named }: PlaceView): PlaceView => defined({ round, time, at, named });

/** Conditions whose cause the viewer sees, each with that event. */
function causedIn({ fight, sight }: Source): [Condition, FightEvent][] {
  return fight.conditions.flatMap((condition): [Condition, FightEvent][] => {
    const cause = knowsCondition(sight, condition) && causeSeen(fight, sight, condition);
    return cause ? [[condition, cause]] : [];
  });
}

/** The length that a condition was given by hand, which may have been rolled. */
function lengthGiven({ fight, sight }: Source, { who, label, from }: ConditionView | Condition): string | undefined {
  const round = sight.viewer.gm
    ? [...fight.history, fight.round].find(({ number }) => number === from.round)
    : undefined;
  const gives = ({ command }: Round["rulings"][number]): boolean =>
    command.type === "condition" &&
    sameLabel(command.label as string | undefined, label) &&
    (who === null || !!(command.who as string[] | undefined)?.includes(who));
  return round?.rulings.find(gives)?.command.lasts as string | undefined;
}

/** Deaths and conditions, each under the event that caused it. */
function causedLines(source: Source): Numbered[] {
  const { page, order } = source;
  const here = causedIn(source).filter(([, cause]) => order.has(cause.id));
  const like = groupBy(here, ([each, cause]) => [cause.id, each.label, !each.until, lengthGiven(source, each)].join());
  return [...like.values()].map((group): Numbered => {
    const [condition, cause] = group[0]!;
    const [who, reason] = [group.flatMap(([each]) => each.who ?? []), condition.label];
    const at = placeAlone(findIn(page.events, cause.id)!);
    const position = order.get(cause.id)!;
    if (condition.out && !condition.until && who.length > 0 && !cause.condition)
      return [position + AFTER.itsResult, defined({ type: "out", who, reason })];
    const lasts = lengthGiven(source, condition);
    return [position + AFTER.itsCondition, defined({ type: "condition", who, reason, at, lasts })];
  });
}

/** A line for each start and end of like conditions, except those that have a cause or that `outsAndIns` lists. */
function conditionLines(source: Source, outsAndIns: { type: string; who: string[]; reason?: string }[]): Numbered[] {
  const { conditions, number, events, rules } = source.page;
  const caused = new Set(causedIn(source).map(([{ id }]) => id));
  const changes = conditions.flatMap((condition) => {
    const { id, who, label, out, early, from, until, ended } = condition;
    const own = outsAndIns.filter((line) => out && who !== null && line.who.includes(who));
    const isListed = caused.has(id) || own.some(({ type, reason }) => type === "out" && reason === label);
    const ends =
      ended && !condition.silent && until?.round === number && !(early && own.some(({ type }) => type === "in"));
    const lasts = lengthGiven(source, condition);
    return [
      ...(from.round === number && !isListed ? [{ type: "condition" as const, who, label, at: from, lasts }] : []),
      ...(ends ? [{ type: "end" as const, who, label, at: until, lasts: undefined }] : []),
    ];
  });
  return [...groupBy(changes, ({ type, label, at, lasts }) => [type, label, at.time, lasts].join("\n")).values()].map(
    (like) => {
      const { type, label, at, lasts } = like[0]!;
      // An end comes before the events of its time, ongoing effects apart, and a start after those that had been played.
      const followsItsTime = type !== "end" || !!rules.endsWithRound;
      const isEarlier = (event: EventView): boolean =>
        event.state === "played" &&
        event.round === number &&
        (event.at < at.at || (event.at === at.at && (followsItsTime || event.kind === "ongoing")));
      const follows = source.order.get(events.findLast(isEarlier)?.id ?? "") ?? -1;
      const line = defined({ type, who: like.flatMap(({ who }) => who ?? []), reason: label, at, lasts });
      return [follows + (type === "end" ? AFTER.beforeNext : AFTER.given), line];
    },
  );
}

/** Where nothing else says: harm follows the landing at which it was ruled, or else the event that had just been played. */
function likelyCause({ type, who }: RulingLine, last?: EventView, present?: EventView): EventView | undefined {
  const isHarm = type === "out" || type === "hit";
  const felled = isHarm && last?.kind === "blow" && last.hit && who.every((id) => id === last.target);
  if (present?.kind === "effect" && !felled && type !== "pay") return present;
  return isHarm ? last : undefined;
}

/** The GM's rulings, and the wounds and rolls that stand alone, in the order in which they came. */
function rulingLines(source: Source): { lines: Numbered[]; causes: Set<string> } {
  const { round, page, sight, order } = source;
  const stops = reachedIn(page);
  const caused = causedIn(source).filter(([{ from, out }]) => out && from.round === round.number);
  const unlisted = new Map(page.observations.map((seen) => [seen.id, seen]));
  const lines: Numbered[] = [];
  const causes = new Set<string>();
  const seenLine = (seen: ObservationView): HistoryLine => ({ type: "seen", who: seen.who, seen });
  for (const { played, command } of round.rulings) {
    // The ruling was made between these two events, as far as this viewer saw.
    const last = (): EventView | undefined => stops.findLast(({ id }) => order.get(id)! < (played ?? 0));
    const seen = command.type === "observe" && unlisted.get((command.saw as { id: string }).id);
    if (seen && unlisted.delete(seen.id)) lines.push([(played ?? 0) - 1 + AFTER.itsResult, seenLine(seen)]);
    const line = lineOf(command as ListedCommand, sight);
    if (!line) continue;
    const isFiled = (id: string): boolean =>
      line.type === "out" && caused.some(([{ who, label }]) => who === id && label === line.reason);
    const who = line.who.filter((id) => sight.sees(id) && !isFiled(id));
    if (who.length === 0 && line.who.length > 0) continue;
    const present = played === null ? undefined : stops.find(({ id }) => order.get(id)! >= played);
    const cause = likelyCause({ ...line, who }, last(), present);
    if (cause) causes.add(cause.id);
    const at = !cause && present ? placeAlone(present) : undefined;
    const follows = cause ? Math.max(order.get(cause.id)!, (played ?? 0) - 1) : (played ?? 0) - 1;
    lines.push([follows + (cause || !last() ? AFTER.itsResult : AFTER.beforeNext), defined({ ...line, who, at })]);
  }
  // These were seen in a later round, and joined to something of this one that has since been overruled.
  for (const seen of unlisted.values()) lines.push([order.size, seenLine(seen)]);
  return { lines, causes };
}

/** The event, or the wound, that cost a caster its spell. */
function spoilerOf({ fight, sight }: Source, { who, lost }: FightEvent): string | undefined {
  if (lost?.cause !== "spoiled") return undefined;
  const fall = holdingOn(fight.conditions, who).find(({ out, label }) => out && label === lost.note);
  const by = lost.by ?? (lost.note && fall && causeSeen(fight, sight, fall)?.id);
  const kept = roundKeeping(fight, by);
  return (kept && eventsShowing(kept).get(by!)?.id) ?? by;
}

/** Spells are listed as lost where that happened, which may be in the round before the one that holds them. */
function spoiledLines(source: Source): { lines: Numbered[]; filed: Set<string> } {
  const { fight, sight, round, order } = source;
  const rounds = [...fight.history, fight.round];
  const lines: Numbered[] = [];
  const filed = new Set<string>();
  for (const holder of rounds.slice(rounds.indexOf(round), rounds.indexOf(round) + 2)) {
    for (const spell of holder.events.filter(({ lost }) => lost?.cause === "spoiled")) {
      const by = spoilerOf(source, spell);
      const event = by ? findIn(pageOf(fight, sight.viewer, holder.number)!.events, spell.id) : undefined;
      if (!by || event?.lost?.cause !== "spoiled" || filed.has(spell.id)) continue;
      const wound = observationOf(fight, by);
      const follows = wound ? (wound.round === round.number ? wound.played - 1 : undefined) : order.get(by);
      if (follows !== undefined) lines.push([follows + AFTER.itsSpoiling, { type: "event", event }]);
      // One whose cause is in an earlier round has been listed there.
      if (follows !== undefined || (wound?.round ?? parseInt(by)) < round.number) filed.add(spell.id);
    }
  }
  return { lines, filed };
}

function eventLines({ page, order }: Source, causes: ReadonlySet<string>, filed: ReadonlySet<string>): Numbered[] {
  const lines: Numbered[] = [];
  let position = -1;
  for (const event of page.events) {
    position = order.get(event.id) ?? position;
    if (event.round !== page.number || filed.has(event.id)) continue;
    if (event.state === "lost") lines.push([position + AFTER.lostEvent, { type: "event", event }]);
    else if (event.state === "played" || causes.has(event.id) || (event.made && order.has(event.id)))
      lines.push([position, { type: "event", event }]);
  }
  return lines;
}

/** For the GM alone, since a note's event may have been a secret one. */
function noteLines({ strayNotes = [] }: Round, { gm }: Viewer): Numbered[] {
  return (gm ? strayNotes : []).map(({ who, note, played }) => [
    played - 1 + AFTER.beforeNext,
    { type: "note", who: [who], reason: note },
  ]);
}

/** What has happened in a round, in order: events played or lost, and who came and went between them. */
export function historyOf(fight: Fight, viewer: Viewer, number: number): HistoryLine[] {
  const round = [...fight.history, fight.round].find((each) => each.number === number);
  const page = pageOf(fight, viewer, number);
  if (!round || !page) return [];
  const source = { fight, sight: sightOf(fight, viewer), round, page, order: orderOf(round, page) };
  const [rulings, spoiled] = [rulingLines(source), spoiledLines(source)];
  const outsAndIns = rulings.lines.flatMap(([, line]) => (line.type === "out" || line.type === "in" ? line : []));
  const causes = new Set([...rulings.causes, ...causedIn(source).map(([, { id }]) => id)]);
  return [
    ...causedLines(source),
    ...rulings.lines,
    ...spoiled.lines,
    ...eventLines(source, causes, spoiled.filed),
    ...conditionLines(source, outsAndIns),
    ...noteLines(round, viewer),
  ]
    .sort(([a], [b]) => a - b)
    .map(([, line]) => line);
}

/** The line for the newest roll or wound, wherever it has been filed. A player is told only of their own rolls. */
export function lastSeen(fight: Fight, viewer: Viewer): HistoryLine | undefined {
  const sight = sightOf(fight, viewer);
  const newest = recentObservations(fight).findLast((each) =>
    viewer.gm ? each.kind !== "healing" || !each.to?.takenBack : isRoll(each) && sight.knows(each.who),
  );
  const round = roundKeeping(fight, newest?.id);
  if (!newest || !round) return undefined;
  const { events, observations } = pageOf(fight, viewer, round.number)!;
  const [event, seen] = [findIn(events, eventsShowing(round).get(newest.id)?.id), findIn(observations, newest.id)];
  return event ? { type: "event", event } : seen && { type: "seen", who: seen.who, seen };
}
