// Keybindings, and the token HUD's button.
import { findIn } from "../../engine/records.ts";
import { guarded, MODULE_ID, say } from "../../foundry/module.ts";
import { send } from "../../foundry/send.ts";
import { timelineOf, type Timeline } from "../../foundry/timeline.ts";
import { openBoard, openChart, openDeclare, openHistory } from "../open.ts";
import { toggleStrip } from "../strip/index.ts";
import { canHit } from "./present.ts";
import { holdable, next, play } from "./stepping.ts";

interface Control {
  /** With Shift, which core uses with none of these. */
  key: string;
  gm?: true;
  /** Gives false when there is nothing to do, so that the key goes on to others. */
  run(timeline: Timeline): unknown;
}

const order =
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
  next: { key: "KeyN", run: next },
  hit: { key: "KeyJ", gm: true, run: result(true) },
  miss: { key: "KeyK", gm: true, run: result(false) },
  hold: { key: "KeyH", run: hold },
  back: { key: "KeyB", gm: true, run: order("back") },
  undo: { key: "KeyZ", gm: true, run: order("undo") },
  redo: { key: "KeyY", gm: true, run: order("redo") },
  declare: { key: "KeyI", run: ({ combat }) => openDeclare(combat) },
  board: { key: "KeyG", run: ({ combat }) => openBoard(combat) },
  chart: { key: "KeyM", run: ({ combat, view }) => !!view.page.rules.clock.continuous && openChart(combat) },
  history: { key: "KeyL", run: ({ combat }) => openHistory(combat) },
  strip: { key: "KeyO", run: () => toggleStrip() },
};

function press({ run }: Control): boolean {
  const timeline = timelineOf(game.combat);
  const done = timeline ? run(timeline) : false;
  void guarded("a key failed", () => done);
  return done !== false;
}

/** The creature that a token is in a timeline fight, if this user may declare for it. The encounter in view comes first. */
function declarerOf(token: TokenDocument.Implementation): { combat: Combat.Implementation; who: string } | undefined {
  for (const combat of [game.combat, ...game.combats]) {
    const view = timelineOf(combat)?.view;
    const creature = view && findIn(view.creatures, combat!.combatants.find((each) => each.token === token)?.id);
    if (creature && (view.gm || creature.mine)) return { combat: combat!, who: creature.id };
  }
  return undefined;
}

function addHudButton(token: TokenDocument.Implementation | undefined, hud: HTMLElement): void {
  hud.querySelector(".blow-hud")?.remove();
  const declarer = token && declarerOf(token);
  if (!declarer) return;
  const button = hud.ownerDocument.createElement("button");
  button.type = "button";
  button.className = "control-icon blow-hud";
  button.ariaLabel = button.dataset.tooltipText = say("BLOW.keys.hud");
  button.append(
    Object.assign(hud.ownerDocument.createElement("i"), { className: "fa-solid fa-bullhorn", inert: true }),
  );
  button.addEventListener("click", () => void openDeclare(declarer.combat, [declarer.who]));
  hud.querySelector(".col.right")?.append(button);
}

export function registerControls(): void {
  for (const [action, control] of Object.entries(CONTROLS)) {
    game.keybindings.register(MODULE_ID, action, {
      name: `BLOW.keys.name.${action}`,
      hint: `BLOW.keys.hint.${action}`,
      editable: [{ key: control.key, modifiers: ["SHIFT"] }],
      restricted: !!control.gm,
      onDown: () => press(control),
    });
  }
  Hooks.on("renderTokenHUD", (hud, element) => addHudButton(hud.document, element));
}
