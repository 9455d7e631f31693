import { defined } from "../../util/index.ts";
import { playedOf, type Fight } from "../model/index.ts";
import { sightOf } from "./sight.ts";
import type { EventView, Viewer } from "./types.ts";
import { pageOf } from "./view.ts";

export type HistoryLine =
  | { type: "event"; event: EventView }
  | { type: "out" | "in" | "join" | "leave" | "hit"; who: string[]; reason?: string };

/** The commands that a history tells of. */
type RosterCommand =
  | { type: "join"; creatures: { id: string }[] }
  | (Exclude<HistoryLine, { type: "event" }> & { type: "out" | "in" | "leave" | "hit" });

function lineOf(command: RosterCommand): Exclude<HistoryLine, { type: "event" }> | undefined {
  if (command.type === "join") return { type: "join", who: command.creatures.map(({ id }) => id) };
  if (command.type === "out") return defined({ type: command.type, who: command.who, reason: command.reason });
  if (command.type === "in" || command.type === "leave" || command.type === "hit")
    return { type: command.type, who: command.who };
  return undefined;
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
  return lines.sort(([a], [b]) => a - b).map(([, line]) => line);
}
