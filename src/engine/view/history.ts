import { defined, groupBy } from "../../util/index.ts";
import { playedOf, type Fight } from "../model/index.ts";
import { sightOf } from "./sight.ts";
import type { EventView, Page, PlaceView, Viewer } from "./types.ts";
import { pageOf } from "./view.ts";

export type HistoryLine =
  | { type: "event"; event: EventView }
  | { type: "out" | "in" | "join" | "leave" | "hit"; who: string[]; reason?: string; at?: PlaceView }
  /** A condition is given or ends. `reason` is its label. */
  | { type: "condition" | "end"; who: string[]; reason?: string; at: PlaceView };

type RosterLine = Exclude<HistoryLine, { type: "event" | "condition" | "end" }>;

/** The commands that a history tells of. */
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

/** Each start and end of a condition in a page, like ones together, but for those that `told` has as going out or coming in. */
function conditionLines(
  { conditions, number }: Page,
  told: { type: string; who: string[]; reason?: string }[],
): ConditionLine[] {
  const changes = conditions.flatMap(({ who, label, out, early, from, until, ended }) => {
    const own = told.filter((line) => out && who !== null && line.who.includes(who));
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

/** What has happened in a round, in order: events played or lost, and who came and went between them. */
export function historyOf(fight: Fight, viewer: Viewer, number: number): HistoryLine[] {
  const round = [...fight.history, fight.round].find((each) => each.number === number);
  const page = pageOf(fight, viewer, number);
  if (!round || !page) return [];
  const sight = sightOf(fight, viewer);
  const order = new Map(playedOf(round).map((event, i) => [event.id, i]));
  const stops = page.events.filter(({ state }) => state === "played" || state === "now");
  for (const { id } of stops) if (!order.has(id)) order.set(id, order.size);
  const lines: [when: number, line: HistoryLine][] = [];
  const causes = new Set<EventView>();
  for (const { played, command } of round.rulings) {
    const line = lineOf(command as RosterCommand);
    const who = line?.who.filter((id) => sight.sees(id)) ?? [];
    if (!line || who.length === 0) continue;
    // It was made between these two, as far as this viewer saw.
    const last = stops.findLast(({ id }) => order.get(id)! < (played ?? 0));
    const present = played === null ? undefined : stops.find(({ id }) => order.get(id)! >= played);
    const cause = causeOf({ ...line, who }, last, present);
    if (cause) causes.add(cause);
    const at = !cause && present ? { round: present.round, time: present.time, at: present.at } : undefined;
    const after = order.get((cause ?? last)?.id ?? "") ?? -1;
    lines.push([after + (cause || !last ? 0.5 : 0.9), defined({ ...line, who, at })]);
  }
  let when = -1;
  for (const event of page.events) {
    when = order.get(event.id) ?? when;
    if (event.round !== number) continue;
    if (event.state === "played" || causes.has(event)) lines.push([when, { type: "event", event }]);
    if (event.state === "lost") lines.push([when + 0.75, { type: "event", event }]);
  }
  const told = lines.flatMap(([, line]) => (line.type === "out" || line.type === "in" ? line : []));
  for (const line of conditionLines(page, told)) {
    // An end comes before the events of its time, and a start after those that had been played.
    const earlier = ({ at, state, round: its }: EventView): boolean =>
      state === "played" &&
      its === number &&
      (at < line.at.at || (at === line.at.at && (line.type !== "end" || !!page.rules.endsWithRound)));
    lines.push([(order.get(page.events.findLast(earlier)?.id ?? "") ?? -1) + (line.type === "end" ? 0.9 : 0.6), line]);
  }
  return lines.sort(([a], [b]) => a - b).map(([, line]) => line);
}
