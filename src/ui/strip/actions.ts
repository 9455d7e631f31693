// What the strip's buttons do.
import { findIn } from "../../util/index.ts";
import { MODULE_ID, notify, say, send, setEventDraft, type Timeline } from "../../foundry/index.ts";
import { openDeclare } from "../declare/index.ts";
import { disengage, next, openEngage, openEventMenu, play, rollOf } from "../ruling/index.ts";
import { listenForActions, type Actions } from "../shared/index.ts";
import type { TypedCost } from "./main-card.ts";
import { dock, toggleStrip } from "./settings.ts";

interface Press {
  timeline: Timeline;
  event: string;
}

const ACTIONS: Actions<Press> = {
  next: ({ timeline }) => (timeline.view.now.length > 0 ? next(timeline) : send(timeline.combat, { type: "next" })),
  done: ({ timeline, event }) => play(timeline, [{ id: event }]),
  hold: ({ timeline, event }) => send(timeline.combat, { type: "hold", event }),
  act: ({ timeline, event }) => send(timeline.combat, { type: "act", event }),
  roll({ timeline, event }) {
    const blow = findIn(timeline.view.page.events, event);
    return blow && rollOf(timeline, blow)?.();
  },
  engage({ timeline, event, button }) {
    const who = findIn(timeline.view.page.events, event)?.who;
    return who && openEngage(timeline, who, button);
  },
  disengage({ timeline, event }) {
    const blow = findIn(timeline.view.page.events, event);
    return blow && disengage(timeline, blow);
  },
  retarget: ({ timeline, event, button }) => openEventMenu(timeline, [event], button),
  declare: ({ timeline }) => openDeclare(timeline.combat),
  collapse: toggleStrip,
  dock: () => game.settings.set(MODULE_ID, "stripDock", dock() === "top" ? "bottom" : "top"),
  async off() {
    await game.settings.set(MODULE_ID, "stripDock", "off");
    notify("info", say("BLOW.strip.turnedOff"));
  },
};

/** `drawn` gives the fight as it is on screen. Returns a function that gives the cost being typed. */
export function listenForControls(
  root: HTMLElement,
  drawn: () => Timeline | undefined,
  redraw: () => void,
): () => TypedCost | undefined {
  const costField = (): HTMLInputElement | null => root.querySelector("input[data-event]");
  const typed = (): TypedCost | undefined => {
    const field = costField();
    return field ? { event: field.dataset.event!, text: field.value.trim() } : undefined;
  };
  listenForActions(root, ACTIONS, ({ dataset }) => {
    const timeline = drawn();
    return timeline && { timeline, event: dataset.event ?? "" };
  });
  root.addEventListener("input", () => {
    const [timeline, cost] = [drawn(), typed()];
    // Whichever button ends the blow finds its cost there.
    const event = timeline && findIn(timeline.view.page.events, cost?.event);
    if (event) setEventDraft(timeline, event, { cost: cost!.text });
    redraw();
  });
  root.addEventListener("keydown", (event) => {
    const target = event.target as HTMLElement;
    if (event.key === "Enter" && !event.repeat && target === costField())
      root.querySelector<HTMLElement>("[data-action=done]")?.click();
  });
  return typed;
}
