// Moving a mark to another row, by dragging it or with Shift and an arrow key.
import { plus, writtenTime, type EventView, type When } from "../../engine/index.ts";
import { send } from "../../foundry/index.ts";
import { ARROWS, canMove, eventsOf, markAt, type Drawing } from "../round/index.ts";
import { rowsOf } from "./rows.ts";

/** A pointer that has travelled fewer pixels than this is clicking. */
const DRAG_THRESHOLD = 6;
/** Within this many pixels of the top or the bottom, dragging scrolls. */
const EDGE = 24;

/** One unit on, or where time takes fractions, the next row. */
function stepFrom({ page }: Drawing, event: EventView, step: 1 | -1): When {
  const { clock } = page.rules;
  if (clock.down) return { time: writtenTime({ ...event, time: plus(event.time, -step) }), round: event.round };
  const rows = rowsOf(page);
  if (event.round === page.number) {
    const neighbour = clock.continuous ? rows.times[rows.of(event) - 1 + step] : undefined;
    return { time: neighbour?.time ?? plus(event.time, step) };
  }
  const opensRound = event.at + step < (clock.continuous ? 0 : 1) && !clock.running;
  if (!opensRound) return { time: plus(event.time, step), round: event.round };
  const length = event.round - 1 === page.number ? page.length : clock.length;
  return { time: String(clock.continuous ? length - 1 : length), round: event.round - 1 };
}

export function listenForDragging(board: HTMLElement, drawing: () => Drawing, onDrag: () => void): void {
  let drag: { mark: HTMLElement; event: EventView; y: number; scroll: number; dragged: boolean } | undefined;
  let dropped = false;

  const movable = (mark: HTMLElement | null): EventView | undefined => {
    const { page, ruling } = drawing();
    return mark && ruling ? eventsOf(mark, page).find(canMove) : undefined;
  };
  const move = (event: EventView, when: When): void =>
    void send(drawing().timeline.combat, { type: "move", event: event.id, ...when, exactly: true });
  const rows = (): HTMLElement[] => [...board.querySelectorAll<HTMLElement>(".blow-board-row")];
  const headBottom = (): number => board.querySelector(".blow-board-head")!.getBoundingClientRect().bottom;
  const rowAt = ({ clientX: x, clientY: y }: PointerEvent): HTMLElement | undefined => {
    const { left, right, bottom } = board.getBoundingClientRect();
    if (x < left || x > right || y < headBottom() || y > bottom) return undefined;
    return rows().find((row) => y < row.getBoundingClientRect().bottom);
  };
  const aimAt = (aimed?: HTMLElement): void => rows().forEach((row) => row.classList.toggle("is-aimed", row === aimed));
  const endDrag = (): void => {
    dropped = !!drag?.dragged;
    drag?.mark.classList.remove("is-dragged");
    drag?.mark.removeAttribute("style");
    drag = undefined;
    if (dropped) aimAt();
  };

  board.addEventListener("pointerdown", (down) => {
    const mark = markAt(down);
    const event = down.button === 0 ? movable(mark) : undefined;
    dropped = false;
    if (!mark || !event) return;
    drag = { mark, event, y: down.clientY, scroll: board.scrollTop, dragged: false };
    mark.setPointerCapture(down.pointerId);
  });
  board.addEventListener("pointermove", (pointer) => {
    if (!drag || (!drag.dragged && Math.abs(pointer.clientY - drag.y) < DRAG_THRESHOLD)) return;
    drag.dragged = true;
    onDrag();
    const { bottom } = board.getBoundingClientRect();
    if (pointer.clientY > bottom - EDGE) board.scrollTop += EDGE / 2;
    else if (pointer.clientY < headBottom() + EDGE) board.scrollTop -= EDGE / 2;
    drag.mark.classList.add("is-dragged");
    drag.mark.style.translate = `0 ${Math.min(pointer.clientY, bottom - EDGE) - drag.y + board.scrollTop - drag.scroll}px`;
    aimAt(rowAt(pointer));
  });
  board.addEventListener("pointerup", (up) => {
    const [event, row] = drag?.dragged ? [drag.event, rowAt(up)] : [];
    endDrag();
    if (!event || !row) return;
    const { number } = drawing().page;
    const { time } = row.dataset;
    if (time === undefined && event.round === number) move(event, { round: number + 1 });
    else if (time !== undefined && (time !== writtenTime(event) || event.round !== number)) move(event, { time });
  });
  board.addEventListener("pointercancel", endDrag);
  // A drag ends in a click, which must not open the mark's menu.
  board.addEventListener("click", (click) => {
    if (dropped && click.detail > 0) click.preventDefault();
  });
  board.addEventListener("keydown", (key) => {
    const [axis, step] = ARROWS[key.key] ?? [];
    const event = key.shiftKey && axis === "y" ? movable(markAt(key)) : undefined;
    if (key.key === "Escape" && drag?.dragged) endDrag();
    else if (event && step) move(event, stepFrom(drawing(), event, step));
    else return;
    key.preventDefault();
    key.stopPropagation();
  });
}
