// What each `data-rule` does. `data-event` names the event that it was drawn for.
import { findIn } from "../../util/index.ts";
import type { EventView } from "../../engine/index.ts";
import { guarded, send, type Timeline } from "../../foundry/index.ts";
import { costLine, stackOf } from "./bar.ts";
import { findEvent } from "./creatures.ts";
import { ownStop, restOfMoment } from "./current-stop.ts";
import { openEventMenu, openOut, openTargets } from "./open.ts";
import { mark, next, play, setDraft } from "./stepping.ts";
import { rollOf } from "./system-roll.ts";

type Rule = (timeline: Timeline, event: EventView, button: HTMLElement) => unknown;

const plain =
  (type: "hold" | "act" | "restore" | "cancel"): Rule =>
  ({ combat }, { id }) =>
    send(combat, { type, event: id });

const draftFields = (near: Element, name: string, event: string | undefined): HTMLInputElement[] =>
  [...near.ownerDocument.querySelectorAll<HTMLInputElement>(`[data-draft="${name}"]`)].filter(
    (field) => field.dataset.event === event,
  );

async function markLast(timeline: Timeline, control: HTMLElement, hit?: boolean): Promise<void> {
  const played = findEvent(timeline, control.dataset.event!)?.event;
  const noted = played && (await mark(timeline, played, hit));
  for (const field of draftFields(control, "note", noted)) field.value = "";
}

const ON_EVENT: Record<string, Rule> = {
  hit: (timeline, event) => play(timeline, [event], true),
  miss: (timeline, event) => play(timeline, [event], false),
  stack: (timeline, { id }) => play(timeline, stackOf(timeline.view, id)),
  moment: (timeline, { moment }) =>
    play(
      timeline,
      restOfMoment(timeline.view).filter((event) => event.moment === moment),
    ),
  hold: plain("hold"),
  act: plain("act"),
  restore: plain("restore"),
  spoil: plain("cancel"),
  roll: (timeline, event) => rollOf(timeline, event)?.(),
};

/** These need no event of the present round. */
const ON_FIGHT: Record<string, (timeline: Timeline, button: HTMLElement) => unknown> = {
  next,
  wasHit: (timeline, button) => markLast(timeline, button, true),
  wasMiss: (timeline, button) => markLast(timeline, button, false),
  target: (timeline, button) => openTargets(timeline, button.dataset.event!, button),
  menu(timeline, button) {
    const id = button.dataset.event!;
    const stop = ownStop(timeline.view).map((event) => event.id);
    return openEventMenu(timeline, stop.includes(id) ? stop : [id], button);
  },
  out: (timeline, button) => openOut(timeline, button),
  held: (timeline, button) =>
    openEventMenu(
      timeline,
      timeline.view.held.flatMap(({ id, mine }) => (mine || timeline.view.gm ? id : [])),
      button,
    ),
};

function click(timeline: Timeline, button: HTMLElement): unknown {
  const { rule = "", event: id } = button.dataset;
  const event = findIn(timeline.view.page.events, id);
  // The stop has moved on since this Next was drawn.
  if (rule === "next" && id && ownStop(timeline.view)[0]?.id !== id) return undefined;
  return ON_FIGHT[rule] ? ON_FIGHT[rule](timeline, button) : event && ON_EVENT[rule]?.(timeline, event, button);
}

/** Every bar on the page shows the same draft. */
function typed(timeline: Timeline, field: HTMLInputElement): void {
  const { draft: name, event = "" } = field.dataset;
  if (!name) return;
  setDraft(timeline, event, { [name]: field.value });
  for (const other of draftFields(field, name, event)) {
    if (other !== field) other.value = field.value;
    if (name === "cost") other.parentElement!.querySelector("output")!.textContent = costLine(timeline, event);
  }
}

/** Call once for an element that holds the bar, or anything with `data-rule`. */
export function listenForRulings(root: HTMLElement, timelineNow: () => Timeline | undefined): void {
  const run = (work: (timeline: Timeline) => unknown): void => {
    const timeline = timelineNow();
    if (timeline) void guarded("a ruling failed", () => work(timeline));
  };
  root.addEventListener("click", ({ target }) => {
    const button = (target as Element).closest<HTMLElement>("[data-rule]");
    if (button) run((timeline) => click(timeline, button));
  });
  root.addEventListener("input", ({ target }) => run((timeline) => typed(timeline, target as HTMLInputElement)));
  root.addEventListener("keydown", (event) => {
    const field = event.target as HTMLElement;
    if (event.key !== "Enter" || event.isComposing || !field.dataset.draft) return;
    event.preventDefault();
    run((timeline) => (timeline.view.now.length > 0 ? next(timeline) : markLast(timeline, field)));
  });
}
