// Chromium's own counters leave out script that runs in microtasks, which is most of it here, so times come from a trace.
export const CATEGORIES = ["devtools.timeline", "v8.execute"];

const SCRIPT = [
  "FunctionCall",
  "EvaluateScript",
  "RunMicrotasks",
  "TimerFire",
  "FireAnimationFrame",
  "EventDispatch",
  "ParseHTML",
];
const COUNTED = new Set([...SCRIPT, "UpdateLayoutTree", "Layout"]);

/** For each pair of marks with this name: the milliseconds of CPU that their thread spent on script, style and layout. */
export function busyBetweenMarks(events, name) {
  const byTime = (a, b) => a.ts - b.ts || b.dur - a.dur;
  const marks = events.filter((event) => event.name === "TimeStamp" && event.args.data.message === name).sort(byTime);
  const [{ pid, tid }] = marks;
  const work = events
    .filter((event) => event.pid === pid && event.tid === tid && event.tdur && COUNTED.has(event.name))
    .sort(byTime);
  return Array.from({ length: marks.length / 2 }, (_, i) => {
    let [busy, until] = [0, marks[2 * i].ts];
    for (const { ts, dur, tdur } of work) {
      // What lies within an event has been counted with it.
      if (ts < until || ts + dur > marks[2 * i + 1].ts) continue;
      busy += tdur;
      until = ts + dur;
    }
    return busy / 1000;
  });
}
