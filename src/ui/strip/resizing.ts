import { guarded, MODULE_ID, setting, STRIP_WIDTH } from "../../foundry/index.ts";
import { Queue } from "../../util/index.ts";

const { min, max, step, default: usual } = STRIP_WIDTH;

const allowedWidth = (width: number): number =>
  Number.isFinite(width) ? Math.min(max, Math.max(min, Math.round(width / step) * step)) : usual;

/** Lets the grip be dragged, or moved by the arrow keys. Returns a function that gives the width, saved yet or not. */
export function listenForResizing(root: HTMLElement, shown: () => number, redraw: () => void): () => number {
  let draft: number | undefined;
  let drag: { x: number; width: number } | undefined;
  const saves = new Queue();
  const onGrip = (event: Event): boolean => (event.target as Element).matches(".blow-strip-grip");
  const preview = (width: number): void => {
    draft = allowedWidth(width);
    redraw();
  };
  const save = (): void => {
    const width = draft;
    drag = undefined;
    if (width === undefined) return;
    // One write at a time, or two quick ones could each create the setting.
    void saves.add(async () => {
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
  root.addEventListener("pointermove", (event) => drag && preview(drag.width + 2 * (event.clientX - drag.x)));
  root.addEventListener("lostpointercapture", save);
  root.addEventListener("keydown", (event) => {
    if (!onGrip(event)) return;
    const width = draft ?? shown();
    const keys: Record<string, number> = {
      ArrowLeft: width - 2 * step,
      ArrowRight: width + 2 * step,
      Home: min,
      End: max,
    };
    if (!Object.hasOwn(keys, event.key)) return;
    event.preventDefault();
    preview(keys[event.key]!);
  });
  for (const type of ["keyup", "focusout"]) root.addEventListener(type, (event) => onGrip(event) && save());
  return () => draft ?? allowedWidth(setting("stripWidth"));
}
