import { defined, groupBy } from "../../util/index.ts";
import { playedOf, type Fight } from "../model/index.ts";
import { sightOf } from "./sight.ts";
import type { EventView, Page, PlaceView, Viewer } from "./types.ts";
import { pageOf } from "./view.ts";

export type HistoryLine =
  | { type: "event"; event: EventView }
  | { type: "out" | "in" | "join" | "leave" | "hit"; who: string[]; reason?: string }
  /** A condition is given or ends. `reason` is its label. */
  | { type: "condition" | "end"; who: string[]; reason?: string; at: PlaceView };

/** The commands that a history tells of. */
type RosterCommand =
  | { type: "join"; creatures: { id: string }[] }
  | { type: "out" | "in" | "leave" | "hit"; who: string[]; reason?: string };

function lineOf(command: RosterCommand): Exclude<HistoryLine, { type: "event" }> | undefined {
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

/** What has happened in a round, in order: events played or lost, and who came and went between them. */
export function historyOf(fight: Fight, viewer: Viewer, number: number): HistoryLine[] {
  const round = [...fight.history, fight.round].find((each) => each.number === number);
  const page = pageOf(fight, viewer, number);
  if (!round || !page) return [];
  const sight = sightOf(fight, viewer);
  const order = new Map(playedOf(round).map((event, i) => [event.id, i]));
  const lines: [when: number, line: HistoryLine][] = [];
  let when = -1;
  for (const event of page.events) {
    when = order.get(event.id) ?? when;
    if (event.round === number && event.state === "played") lines.push([when, { type: "event", event }]);
    if (event.round === number && event.state === "lost") lines.push([when + 0.75, { type: "event", event }]);
  }
  const seen = page.events.flatMap(({ id }) => order.get(id) ?? []);
  for (const { played, command } of round.rulings) {
    const line = lineOf(command as RosterCommand);
    const who = line?.who.filter((id) => sight.sees(id)) ?? [];
    if (!line || who.length === 0) continue;
    // It follows the last event before it that this viewer saw.
    const after = seen.findLast((each) => each < (played ?? 0)) ?? -1;
    lines.push([after + 0.5, { ...line, who }]);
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
