// Where the strip may stand, and how the user changes its width.
import { MODULE_ID, guarded } from "../../foundry/module.ts";
import { allowedWidth, chosenWidth, dock, WIDTH } from "./settings.ts";

const MARGIN = 8;
const SIDEBAR = "#sidebar";
const CONTROLS = "#scene-controls";

export interface Room {
  left: number;
  width: number;
}

/** The part of `root` that is clear of the scene controls, the players and the sidebar. */
function measure(root: HTMLElement): Room | undefined {
  const box = root.getBoundingClientRect();
  if (box.width === 0) return undefined;
  const boxes = (selector: string): DOMRect[] =>
    [...document.querySelectorAll(selector)]
      .map((each) => each.getBoundingClientRect())
      .filter(({ width }) => width > 0);
  const left = Math.max(box.left, ...boxes(dock() === "bottom" ? "#players" : CONTROLS).map(({ right }) => right));
  const right = Math.min(box.right, ...boxes(SIDEBAR).map((each) => each.left));
  // Foundry can scale its interface.
  const scale = box.width / root.offsetWidth;
  return { left: (left - box.left) / scale + MARGIN, width: Math.floor((right - left) / scale) - 2 * MARGIN };
}

/** Gives the room as last measured, so that a step costs no layout. `forget` has it measured again. */
export function watchRoom(root: HTMLElement, changed: () => void): { room(): Room | undefined; forget(): void } {
  let room: Room | undefined;
  const forget = (): void => void (room = undefined);
  const observer = new ResizeObserver(() => {
    forget();
    changed();
  });
  for (const element of [root, ...document.querySelectorAll(`${SIDEBAR}, ${CONTROLS}`)]) observer.observe(element);
  return { room: () => (room ??= measure(root)), forget };
}

/** Lets the grip be dragged, or moved by the arrow keys. Returns the way to ask for the width, saved yet or not. */
export function listenForResizing(root: HTMLElement, shown: () => number, redraw: () => void): () => number {
  let draft: number | undefined;
  let drag: { x: number; width: number } | undefined;
  let saving = Promise.resolve();
  const onGrip = (event: Event): boolean => (event.target as Element).matches(".blow-strip-grip");
  const tryOut = (width: number): void => {
    draft = allowedWidth(width);
    redraw();
  };
  const save = (): void => {
    const width = draft;
    drag = undefined;
    if (width === undefined) return;
    // One write at a time, or two quick ones could each create the setting.
    saving = saving.then(async () => {
      await guarded("the strip's width was not saved", () => game.settings.set(MODULE_ID, "stripWidth", width));
      if (draft === width) draft = undefined;
      redraw();
    });
  };

  root.addEventListener("pointerdown", (event) => {
    if (!onGrip(event) || event.button !== 0) return;
    drag = { x: event.clientX, width: shown() };
    (event.target as Element).setPointerCapture(event.pointerId);
  });
  // The strip is centred, so it grows on both sides.
  root.addEventListener("pointermove", (event) => drag && tryOut(drag.width + 2 * (event.clientX - drag.x)));
  root.addEventListener("lostpointercapture", save);
  root.addEventListener("keydown", (event) => {
    if (!onGrip(event)) return;
    const width = draft ?? shown();
    const keys: Record<string, number> = {
      ArrowLeft: width - 2 * WIDTH.step,
      ArrowRight: width + 2 * WIDTH.step,
      Home: WIDTH.least,
      End: WIDTH.most,
    };
    if (!Object.hasOwn(keys, event.key)) return;
    // The arrows would also pan the map.
    event.preventDefault();
    event.stopPropagation();
    tryOut(keys[event.key]!);
  });
  for (const type of ["keyup", "focusout"]) root.addEventListener(type, (event) => onGrip(event) && save());
  return () => draft ?? chosenWidth();
}
