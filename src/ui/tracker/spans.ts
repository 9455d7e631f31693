// Castings, drawn down the list's edge from the row where each begins to the row where it lands.
import type { EventView } from "../../engine/index.ts";

const LANES = 3;

/** What one line of the list draws in one lane. */
export type SpanPart = "none" | "start" | "through" | "end";

/** `lines` holds each line's first event, if it has one. `cut` is whether the list goes on beyond them. */
export function spansOf(lines: readonly (EventView | undefined)[], cut: boolean): SpanPart[][] {
  const begun = new Map<string, number>();
  const spans: { from: number; to: number; end?: SpanPart }[] = [];
  lines.forEach((event, line) => {
    if (event?.kind === "begin" && event.state !== "lost") begun.set(event.id, line);
    if (event?.kind !== "effect" || !(event.begin ?? event.from)) return;
    // Under some rules a casting starts with the round, and has no event of its own for that.
    if (event.state !== "lost") spans.push({ from: begun.get(event.begin ?? "") ?? -1, to: line, end: "end" });
    begun.delete(event.begin ?? "");
  });
  if (cut) for (const from of begun.values()) spans.push({ from, to: lines.length });

  const parts = lines.map((): SpanPart[] => []);
  const busyUntil: number[] = Array<number>(LANES).fill(-Infinity);
  for (const { from, to, end = "through" } of spans.sort((a, b) => a.from - b.from)) {
    const lane = busyUntil.findIndex((until) => until < from);
    if (lane < 0) continue;
    busyUntil[lane] = to;
    for (let line = Math.max(0, from); line <= Math.min(to, lines.length - 1); line++) {
      parts[line]![lane] = line === from ? "start" : line === to ? end : "through";
    }
  }
  return parts.map((lanes) => Array.from(lanes, (part) => part ?? "none"));
}
