// Castings, drawn down the list's edge from the row where each begins to the row where it lands.
import type { EventView } from "../../engine/index.ts";
import { laySpans } from "../shared/index.ts";

const LANES = 3;

/** What one line of the list draws in one lane. */
export type SpanPart = "none" | "start" | "through" | "end";

/** `lines` holds each line's first event, if it has one. `cut` is whether the list goes on beyond them. */
export function spansOf(lines: readonly (EventView | undefined)[], cut: boolean): SpanPart[][] {
  const begun = new Map<string, number>();
  const spans: { first: number; last: number }[] = [];
  lines.forEach((event, line) => {
    if (event?.kind === "begin" && event.state !== "lost") begun.set(event.id, line);
    if (event?.kind !== "effect" || !(event.begin ?? event.from)) return;
    // Under some rules a casting starts with the round, and has no event of its own for that.
    if (event.state !== "lost") spans.push({ first: begun.get(event.begin ?? "") ?? -1, last: line });
    begun.delete(event.begin ?? "");
  });
  if (cut) for (const first of begun.values()) spans.push({ first, last: lines.length });

  const parts = lines.map((): SpanPart[] => []);
  for (const { first, last, track } of laySpans(spans).filter(({ track }) => track < LANES))
    for (let line = Math.max(0, first); line <= Math.min(last, lines.length - 1); line++)
      parts[line]![track] = line === first ? "start" : line === last ? "end" : "through";
  return parts.map((lanes) => Array.from(lanes, (part) => part ?? "none"));
}
