// Where the strip and the declaration panel may stand.
import { setting } from "../../foundry/index.ts";

const MARGIN = 8;
const SIDEBAR = "#sidebar";
const CONTROLS = "#scene-controls";
const NAVIGATION = "#scene-navigation";
const CHAT = "#chat-notifications";

export interface FreeSpace {
  left: number;
  width: number;
}

/** The part of `root` that is clear of the scene controls, the players, the sidebar, and whatever floats at its height. */
function measure(root: HTMLElement): FreeSpace | undefined {
  const box = root.getBoundingClientRect();
  if (box.width === 0) return undefined;
  const boxes = (selector: string): DOMRect[] =>
    [...document.querySelectorAll(selector)]
      .map((each) => each.getBoundingClientRect())
      .filter(({ width }) => width > 0);
  const level = (selector: string): DOMRect[] =>
    boxes(selector).filter(({ top, bottom }) => top < box.bottom && bottom > box.top);
  const onLeft = [...boxes(setting("stripDock") === "bottom" ? "#players" : CONTROLS), ...level(NAVIGATION)];
  const left = Math.max(box.left, ...onLeft.map(({ right }) => right));
  const right = Math.min(box.right, ...[...boxes(SIDEBAR), ...level(CHAT)].map((each) => each.left));
  // Foundry can scale its interface.
  const scale = box.width / root.offsetWidth;
  return { left: (left - box.left) / scale + MARGIN, width: Math.floor((right - left) / scale) - 2 * MARGIN };
}

/** Caches the measurement, so that a step costs no layout. `remeasure` clears the cache. */
export function watchFreeSpace(
  root: HTMLElement,
  changed: () => void,
): { freeSpace(): FreeSpace | undefined; remeasure(): void; stop(): void } {
  let freeSpace: FreeSpace | undefined;
  const remeasure = (): void => void (freeSpace = undefined);
  const observer = new ResizeObserver(() => {
    remeasure();
    changed();
  });
  // Another module in `#ui-top` moves the strip without resizing it.
  const neighbours = document.querySelectorAll([SIDEBAR, CONTROLS, NAVIGATION, CHAT, "#ui-top"].join());
  for (const element of [root, ...neighbours]) observer.observe(element);
  return { freeSpace: () => (freeSpace ??= measure(root)), remeasure, stop: () => observer.disconnect() };
}
