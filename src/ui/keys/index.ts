import { guarded, MODULE_ID, send, timelineOf, type Timeline } from "../../foundry/index.ts";
import { openBoard } from "../board/index.ts";
import { openChart } from "../chart/index.ts";
import { openDeclare } from "../declare/index.ts";
import { openHistory } from "../history/index.ts";
import { canHit, holdable, next, play } from "../ruling/index.ts";
import { toggleStrip } from "../strip/index.ts";

interface Control {
  /** Pressed with Shift. Core, dnd5e and Carousel Combat Tracker use none of these combinations. */
  key: string;
  gm?: true;
  /** Gives false when there is nothing to do, so that the key goes on to others. */
  run(timeline: Timeline): unknown;
}

const command =
  (type: "back" | "undo" | "redo"): Control["run"] =>
  ({ combat }) =>
    send(combat, { type });

const result =
  (hit: boolean): Control["run"] =>
  (timeline) => {
    const { now } = timeline.view;
    return now.length === 1 && canHit(now[0]!) && play(timeline, now, hit);
  };

function hold(timeline: Timeline): unknown {
  const event = holdable(timeline);
  return !!event && send(timeline.combat, { type: "hold", event: event.id });
}

const CONTROLS: Record<string, Control> = {
  next: { key: "Period", run: next },
  hit: { key: "KeyJ", gm: true, run: result(true) },
  miss: { key: "KeyK", gm: true, run: result(false) },
  hold: { key: "KeyH", run: hold },
  back: { key: "Comma", gm: true, run: command("back") },
  undo: { key: "KeyZ", gm: true, run: command("undo") },
  redo: { key: "KeyY", gm: true, run: command("redo") },
  declare: { key: "KeyI", run: ({ combat }) => openDeclare(combat) },
  board: { key: "KeyG", run: ({ combat }) => openBoard(combat) },
  chart: { key: "KeyV", run: ({ combat, view }) => !!view.page.rules.clock.continuous && openChart(combat) },
  history: { key: "KeyL", run: ({ combat }) => openHistory(combat) },
  strip: { key: "KeyO", run: () => toggleStrip() },
};

function press({ run }: Control): boolean {
  const timeline = timelineOf(game.combat);
  const done = timeline ? run(timeline) : false;
  void guarded("a key failed", () => done);
  return done !== false;
}

/** A default of ours gives way to a key that this user chose for something else. */
function givesWay(action: string, { key }: Control): boolean {
  const chosen = game.settings.get("core", "keybindings");
  if (`${MODULE_ID}.${action}` in chosen) return false;
  return Object.values(chosen)
    .flat()
    .some((each) => each.key === key && /^shift$/i.test(String(each.modifiers)));
}

export function registerKeys(): void {
  for (const [action, control] of Object.entries(CONTROLS)) {
    let taken = false;
    game.keybindings.register(MODULE_ID, action, {
      name: `BLOW.keys.name.${action}`,
      hint: `BLOW.keys.hint.${action}`,
      editable: [{ key: control.key, modifiers: ["SHIFT"] }],
      restricted: !!control.gm,
      // Another package may act on the same key as it comes up, so we go first and take both halves.
      precedence: CONST.KEYBINDING_PRECEDENCE.PRIORITY,
      onDown: () => (taken = !givesWay(action, control) && press(control)),
      onUp: () => taken,
    });
  }
}
