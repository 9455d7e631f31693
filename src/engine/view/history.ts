import { defined, groupBy } from "../../util/index.ts";
import { playedOf, type Fight, type Round } from "../model/index.ts";
import { sightOf, type Sight } from "./sight.ts";
import type { EventView, Page, PlaceView, Viewer } from "./types.ts";
import { pageOf } from "./view.ts";

export type HistoryLine =
  | { type: "event"; event: EventView }
  | { type: "out" | "in" | "join" | "leave" | "hit"; who: string[]; reason?: string; at?: PlaceView }
  /** `reason` is a note that has lost its event. */
  | { type: "note"; who: string[]; reason: string; at?: undefined }
  /** A condition is given or ends. `reason` is its label. */
  | { type: "condition" | "end"; who: string[]; reason?: string; at: PlaceView };

type RosterLine = Exclude<HistoryLine, { type: "event" | "note" | "condition" | "end" }>;

/** The commands that get a line. */
type RosterCommand =
  | { type: "join"; creatures: { id: string }[] }
  | { type: "out" | "in" | "leave" | "hit"; who: string[]; reason?: string };

function lineOf(command: RosterCommand): RosterLine | undefined {
  if (command.type === "join") return { type: "join", who: command.creatures.map(({ id }) => id) };
  if (command.type === "out") return defined({ type: command.type, who: command.who, reason: command.reason });
  if (command.type === "in" || command.type === "leave" || command.type === "hit")
    return { type: command.type, who: command.who };
  return undefined;
}

type ConditionLine = Extract<HistoryLine, { at: PlaceView }>;

/** A line for each start and end of like conditions, except those that `outsAndIns` lists already. */
function conditionLines(
  { conditions, number }: Page,
  outsAndIns: { type: string; who: string[]; reason?: string }[],
): ConditionLine[] {
  const changes = conditions.flatMap(({ who, label, out, early, from, until, ended }) => {
    const own = outsAndIns.filter((line) => out && who !== null && line.who.includes(who));
    const starts = from.round === number && !own.some(({ type, reason }) => type === "out" && reason === label);
    const ends = ended && until?.round === number && !(early && own.some(({ type }) => type === "in"));
    return [
      ...(starts ? [{ type: "condition" as const, who, label, at: from }] : []),
      ...(ends ? [{ type: "end" as const, who, label, at: until }] : []),
    ];
  });
  return [...groupBy(changes, ({ type, label, at }) => [type, label, at.time].join("\n")).values()].map((like) => {
    const { type, label, at } = like[0]!;
    return defined({ type, who: like.flatMap(({ who }) => who ?? []), reason: label, at });
  });
}

/** The event that a ruling follows from: the landing at which it was made, or else the blow that had just been played. */
function causeOf({ type, who }: RosterLine, last?: EventView, present?: EventView): EventView | undefined {
  const isHarm = type === "out" || type === "hit";
  const felled = isHarm && last?.kind === "blow" && last.hit && who.every((id) => id === last.target);
  if (present?.kind === "effect" && !felled) return present;
  return isHarm ? last : undefined;
}

/** A line, and what it is sorted by: the number of the event that it follows, plus one of `AFTER`. */
type Numbered = [position: number, line: HistoryLine];

/** The order of the lines that follow one event. */
const AFTER = { itsResult: 0.5, conditionGiven: 0.6, lostEvent: 0.75, beforeNext: 0.9 };

/** The events that have been reached, numbered by id in the order of play. Those that the viewer cannot see count too. */
type Order = ReadonlyMap<string, number>;

const reachedIn = ({ events }: Page): EventView[] =>
  events.filter(({ state }) => state === "played" || state === "now");

function orderOf(round: Round, page: Page): Order {
  const order = new Map(playedOf(round).map((event, i) => [event.id, i]));
  for (const { id } of reachedIn(page)) if (!order.has(id)) order.set(id, order.size);
  return order;
}

/** Who came, went or was hit, and the events that those rulings followed from. */
function rulingLines(
  round: Round,
  page: Page,
  sight: Sight,
  order: Order,
): { lines: Numbered[]; causes: Set<EventView> } {
  const stops = reachedIn(page);
  const lines: Numbered[] = [];
  const causes = new Set<EventView>();
  for (const { played, command } of round.rulings) {
    const line = lineOf(command as RosterCommand);
    const who = line?.who.filter((id) => sight.sees(id)) ?? [];
    if (!line || who.length === 0) continue;
    // The ruling was made between these two events, as far as this viewer saw.
    const last = stops.findLast(({ id }) => order.get(id)! < (played ?? 0));
    const present = played === null ? undefined : stops.find(({ id }) => order.get(id)! >= played);
    const cause = causeOf({ ...line, who }, last, present);
    if (cause) causes.add(cause);
    const at = !cause && present ? { round: present.round, time: present.time, at: present.at } : undefined;
    const follows = order.get((cause ?? last)?.id ?? "") ?? -1;
    lines.push([follows + (cause || !last ? AFTER.itsResult : AFTER.beforeNext), defined({ ...line, who, at })]);
  }
  return { lines, causes };
}

function eventLines(page: Page, order: Order, causes: ReadonlySet<EventView>): Numbered[] {
  const lines: Numbered[] = [];
  let position = -1;
  for (const event of page.events) {
    position = order.get(event.id) ?? position;
    if (event.round !== page.number) continue;
    if (event.state === "played" || causes.has(event)) lines.push([position, { type: "event", event }]);
    if (event.state === "lost") lines.push([position + AFTER.lostEvent, { type: "event", event }]);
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

/** An end comes before the events of its time, and a start after those that had been played. */
function positionOf(line: ConditionLine, page: Page, order: Order): number {
  const followsItsTime = line.type !== "end" || !!page.rules.endsWithRound;
  const isEarlier = ({ at, state, round }: EventView): boolean =>
    state === "played" && round === page.number && (at < line.at.at || (at === line.at.at && followsItsTime));
  const follows = order.get(page.events.findLast(isEarlier)?.id ?? "") ?? -1;
  return follows + (line.type === "end" ? AFTER.beforeNext : AFTER.conditionGiven);
}

/** What has happened in a round, in order: events played or lost, and who came and went between them. */
export function historyOf(fight: Fight, viewer: Viewer, number: number): HistoryLine[] {
  const round = [...fight.history, fight.round].find((each) => each.number === number);
  const page = pageOf(fight, viewer, number);
  if (!round || !page) return [];
  const order = orderOf(round, page);
  const { lines, causes } = rulingLines(round, page, sightOf(fight, viewer), order);
  const outsAndIns = lines.flatMap(([, line]) => (line.type === "out" || line.type === "in" ? line : []));
  const conditions = conditionLines(page, outsAndIns).map((line): Numbered => [positionOf(line, page, order), line]);
  return [...lines, ...eventLines(page, order, causes), ...conditions, ...noteLines(round, viewer)]
    .sort(([a], [b]) => a - b)
    .map(([, line]) => line);
}
