// Hundreds of marks would be hundreds of tab stops, so a round has one, and the arrow keys do the rest.

const STOP = "[data-stop]";
const LINE = "[data-line]";

export const ARROWS: Record<string, [axis: "x" | "y", step: 1 | -1] | undefined> = {
  ArrowLeft: ["x", -1],
  ArrowRight: ["x", 1],
  ArrowUp: ["y", -1],
  ArrowDown: ["y", 1],
};

const stopsIn = (element: Element): HTMLElement[] => [...element.querySelectorAll<HTMLElement>(STOP)];

/** The stop that an arrow key leads to. Stops stand in lines, which run along `lines`. */
export function stopAfter(root: Element, from: Element, key: string, lines: "x" | "y"): HTMLElement | undefined {
  const [axis, step] = ARROWS[key]!;
  const line = from.closest(LINE);
  if (!line) return root.querySelector<HTMLElement>(`${STOP}.is-now`) ?? stopsIn(root)[0];
  if (axis === lines) {
    // Rows are read on into the next one, and a column ends.
    const stops = stopsIn(lines === "x" ? root : line);
    return stops[stops.indexOf(from as HTMLElement) + step];
  }
  const all = [...root.querySelectorAll(LINE)].filter((each) => each.querySelector(STOP));
  const next = all[all.indexOf(line) + step];
  const origin = from.getBoundingClientRect()[lines];
  const distance = (stop: Element): number => Math.abs(stop.getBoundingClientRect()[lines] - origin);
  return next && stopsIn(next).sort((a, b) => distance(a) - distance(b))[0];
}
