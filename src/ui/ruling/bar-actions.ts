// What the ruling bar's buttons do. `data-event` names the event that a button was drawn for.
import { findIn } from "../../util/index.ts";
import type { EventView } from "../../engine/index.ts";
import { guarded, send, type Timeline } from "../../foundry/index.ts";
import { CONDITION_ACTIONS } from "../conditions/index.ts";
import { listenForActions, listenForOffers, type Actions } from "../shared/index.ts";
import { costLine } from "./bar.ts";
import { counter, mark, playAll, playUntil } from "./bar-steps.ts";
import { findEvent, ownStop, restOfMoment, stackOf } from "./current-stop.ts";
import { draftsOf, noteOf, resetNote, usuallyNoted } from "./drafts.ts";
import { disengage } from "./movement.ts";
import { openEngage } from "./engage-menu.ts";
import { openEventMenu } from "./event-menu.ts";
import { openOut } from "./out-menu.ts";
import { openTargets } from "./target-menu.ts";
import { next, play, playTicked } from "./stepping.ts";
import { rollOf } from "./system-roll.ts";
import { tick } from "./stack.ts";

const draftFields = (near: Element, name: string): HTMLInputElement[] => [
  ...near.ownerDocument.querySelectorAll<HTMLInputElement>(`[data-draft="${name}"]`),
];

function markLast(timeline: Timeline, id: string, hit: boolean): unknown {
  const played = findEvent(timeline, id)?.event;
  return played && mark(timeline, played, hit);
}

/** Gives the note, with whatever has been typed, to the last blow, or back to the present one. */
function noteLast(timeline: Timeline, id: string, button: HTMLElement): void {
  const note = noteOf(timeline);
  const text = note?.text ?? "";
  const present = usuallyNoted(timeline)!.id;
  resetNote(timeline, note?.event.id === id ? { event: present, text } : { event: id, text, chosen: true });
  draftFields(button, "note")
    .find((field) => field.closest(".blow-bar") === button.closest(".blow-bar"))
    ?.focus();
}

/** Enter in a field is Next. If the note is for another event, it only stores the note. */
function entered(timeline: Timeline, field: HTMLElement): unknown {
  const { now } = timeline.view;
  const note = field.dataset.draft === "note" ? noteOf(timeline) : undefined;
  const apart = note?.text && (now.length !== 1 || now[0]!.id !== note.event.id);
  return apart ? mark(timeline, note.event) : now.length > 0 && next(timeline);
}

type Action = Actions<{ timeline: Timeline; id: string }>[string];

/** An action that does nothing unless its event is in the current round. */
const onEvent =
  (work: (timeline: Timeline, event: EventView) => unknown): Action =>
  ({ timeline, id }) => {
    const event = findIn(timeline.view.page.events, id);
    return event && work(timeline, event);
  };

const sending = (type: "hold" | "act" | "restore" | "cancel"): Action =>
  onEvent(({ combat }, { id }) => send(combat, { type, event: id }));

const ACTIONS: Record<string, Action> = {
  ...CONDITION_ACTIONS,
  hit: onEvent((timeline, event) => play(timeline, [event], true)),
  miss: onEvent((timeline, event) => play(timeline, [event], false)),
  tick: onEvent(tick),
  ticked: onEvent((timeline, { id }) => playTicked(timeline, stackOf(timeline.view, id))),
  stack: onEvent((timeline, { id }) => playAll(timeline, stackOf(timeline.view, id))),
  moment: onEvent((timeline, { moment }) => {
    const events = restOfMoment(timeline.view).filter((event) => event.moment === moment);
    return playAll(timeline, events);
  }),
  hold: sending("hold"),
  act: sending("act"),
  restore: sending("restore"),
  spoil: sending("cancel"),
  roll: onEvent((timeline, event) => rollOf(timeline, event)?.()),
  // A Next that was drawn for an earlier stop does nothing.
  next: ({ timeline, id }) => (!id || ownStop(timeline.view)[0]?.id === id) && next(timeline),
  until: ({ timeline, id, button }) =>
    ownStop(timeline.view)[0]?.id === id && playUntil(timeline, Number(button.value)),
  counter({ timeline, id }) {
    const blow = findEvent(timeline, id)?.event;
    return blow && counter(timeline, blow);
  },
  engage({ timeline, id, button }) {
    const who = findIn(timeline.view.page.events, id)?.who;
    return who && openEngage(timeline, who, button);
  },
  disengage: onEvent(disengage),
  wasHit: ({ timeline, id }) => markLast(timeline, id, true),
  wasMiss: ({ timeline, id }) => markLast(timeline, id, false),
  noteLast: ({ timeline, id, button }) => noteLast(timeline, id, button),
  // After Back, a plain `next` would replay the stored step. Inside `together` it is a new ruling.
  oneStep: ({ timeline }) => send(timeline.combat, { type: "together", commands: [{ type: "next" }] }),
  target: ({ timeline, id, button }) => openTargets(timeline, id, button),
  menu({ timeline, id, button }) {
    const stop = ownStop(timeline.view).map((event) => event.id);
    return openEventMenu(timeline, stop.includes(id) ? stop : [id], button);
  },
  out: ({ timeline, button }) => openOut(timeline, button),
  held({ timeline, button }) {
    const held = timeline.view.held.flatMap(({ id, mine }) => (mine || timeline.view.gm ? id : []));
    return openEventMenu(timeline, held, button);
  },
};

/** Every bar on the page shows the same draft. */
function typed(timeline: Timeline, field: HTMLInputElement): void {
  const { draft: name, event = "" } = field.dataset;
  if (!name) return;
  const drafts = draftsOf(timeline);
  if (name === "cost") drafts.costs.set(event, field.value);
  else drafts.note = { event, text: field.value };
  for (const other of draftFields(field, name).filter(({ dataset }) => dataset.event === event)) {
    // With the attribute set too, a redraw that brings another value sees that it differs.
    other.defaultValue = field.value;
    if (other !== field) other.value = field.value;
    if (name === "cost") other.parentElement!.querySelector("output")!.textContent = costLine(timeline, event);
  }
  // An emptied note is for the present event again.
  if (name === "note" && !field.value) resetNote(timeline, drafts.note);
}

/** Call once for an element that holds the bar. */
export function listenForRulings(root: HTMLElement, timelineNow: () => Timeline | undefined): void {
  const run = (work: (timeline: Timeline) => unknown): void => {
    const timeline = timelineNow();
    if (timeline) void guarded("a ruling failed", () => work(timeline));
  };
  listenForActions(root, ACTIONS, ({ dataset }) => {
    const timeline = timelineNow();
    return timeline && { timeline, id: dataset.event ?? "" };
  });
  listenForOffers(root, timelineNow);
  root.addEventListener("input", ({ target }) => run((timeline) => typed(timeline, target as HTMLInputElement)));
  root.addEventListener("keydown", (event) => {
    const field = event.target as HTMLElement;
    if (event.key !== "Enter" || event.isComposing || event.repeat || !field.dataset.draft) return;
    event.preventDefault();
    run((timeline) => entered(timeline, field));
  });
}
