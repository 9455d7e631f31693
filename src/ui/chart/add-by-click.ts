// The GM clicks a later time on the chart to add an event there.
import { approx, exact, typedTime, type Time } from "../../engine/index.ts";
import { guarded, say, words } from "../../foundry/index.ts";
import { markAt, type Drawing } from "../round/index.ts";
import { openAddEvent } from "../ruling/index.ts";
import { isOpen } from "./chart.ts";

/** Between the numbers, a click picks the nearest twentieth of a second. */
const STEPS = 20;

function timeAt(pointer: MouseEvent, drawing: Drawing): Time | undefined {
  const target = pointer.target as Element;
  const track = target.closest<HTMLElement>("[data-second]");
  if (!track || markAt(pointer)) return undefined;
  const { left, width } = track.getBoundingClientRect();
  const step = Math.min(STEPS - 1, Math.round(((pointer.clientX - left) / width) * STEPS));
  const between = exact(`${Number(track.dataset.second) * STEPS + step}/${STEPS}`);
  const time = target.closest<HTMLElement>("[data-time]")?.dataset.time ?? between;
  return isOpen(drawing, approx(time)) ? time : undefined;
}

/** `pointer` is the flag that shows which time a click would pick. */
export function listenForAdding(chart: HTMLElement, pointer: HTMLElement, drawing: () => Drawing): void {
  chart.addEventListener("click", (click) => {
    const { timeline } = drawing();
    const time = timeAt(click, drawing());
    const anchor = click.target as HTMLElement;
    if (time) void guarded("adding an event failed", () => openAddEvent(timeline, anchor, { time: typedTime(time) }));
  });
  chart.addEventListener("pointermove", (move) => {
    const { page } = drawing();
    const time = timeAt(move, drawing());
    pointer.hidden = !time;
    if (!time) return;
    pointer.textContent = say("BLOW.chart.note", { time: words.time({ time, round: page.number }, page.rules) });
    const bounds = pointer.parentElement!.getBoundingClientRect();
    const left = Math.min(move.clientX - bounds.left + 12, bounds.width - pointer.offsetWidth - 4);
    pointer.style.translate = `${left}px ${move.clientY - bounds.top + 18}px`;
  });
  chart.addEventListener("pointerleave", () => (pointer.hidden = true));
}
