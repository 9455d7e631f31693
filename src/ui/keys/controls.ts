import { canHit, canHold, ownStop } from "../../engine/index.ts";
import { guarded, send, timelineOf, type Timeline } from "../../foundry/index.ts";
import { openBoard } from "../board/index.ts";
import { openChart } from "../chart/index.ts";
import { openDeclare } from "../declare/index.ts";
import { openHistory } from "../history/index.ts";
import { focusBar, next, openMenu, play, rollAll, unrolled } from "../ruling/index.ts";
import { toggleStrip } from "../strip/index.ts";
import type { KeyAction } from "./register.ts";

/** Gives false when there is nothing to do, so that the key goes on to others. */
type Control = (timeline: Timeline) => unknown;

const command =
  (type: "back" | "undo" | "redo"): Control =>
  ({ combat }) =>
    send(combat, { type });

const result =
  (hit: boolean): Control =>
  (timeline) => {
    const { now } = timeline.view;
    return now.length === 1 && canHit(now[0]!) && play(timeline, now, hit);
  };

function hold({ combat, view }: Timeline): unknown {
  const event = ownStop(view).find(canHold);
  return !!event && send(combat, { type: "hold", event: event.id });
}

function roll(timeline: Timeline): unknown {
  const events = unrolled(timeline);
  return events.length > 0 && rollAll(timeline, events);
}

/** Gives the keyboard to the present row, or else to the first. */
function enterTracker(): void {
  ui.combat?.activate();
  const find = (selector: string): HTMLElement | null | undefined =>
    ui.combat?.element?.querySelector<HTMLElement>(selector);
  (find(".blow-tracker [aria-current=step] button") ?? find(".blow-tracker li button"))?.focus();
}

const CONTROLS: Record<KeyAction, Control> = {
  next,
  hit: result(true),
  miss: result(false),
  hold,
  roll,
  bar: focusBar,
  menu: openMenu,
  tracker: enterTracker,
  back: command("back"),
  undo: command("undo"),
  redo: command("redo"),
  declare: ({ combat }) => openDeclare(combat),
  board: ({ combat }) => openBoard(combat),
  chart: ({ combat, view }) => !!view.page.rules.clock.continuous && openChart(combat),
  history: ({ combat }) => openHistory(combat),
  strip: () => toggleStrip(),
};

export function press(action: KeyAction): boolean {
  const timeline = timelineOf(game.combat);
  const done = timeline ? CONTROLS[action](timeline) : false;
  void guarded("a key failed", () => done);
  return done !== false;
}
