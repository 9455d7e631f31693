// What the buttons and fields of the bar and its menu do.
import { disengaging, isAwaited, ownStop, restOfMoment, type EventView } from "../../engine/index.ts";
import { eventDraft, guarded, send, setEventDraft, type Timeline } from "../../foundry/index.ts";
import { findIn, idsOf } from "../../util/index.ts";
import { openConditions } from "../conditions/index.ts";
import { beginRound, openDeclare, remind } from "../declare/index.ts";
import { isLeftForStep } from "../shared/index.ts";
import { openAddEvent } from "./add-menu.ts";
import { bind, partingBlow, pickByLot } from "./aftermath.ts";
import type { ButtonName } from "./buttons.ts";
import { findEvent, justPlayed } from "./current-stop.ts";
import { openEventMenu } from "./event-menu.ts";
import { likelyAffected, openOut } from "./out-menu.ts";
import { tick } from "./stack.ts";
import { counter, mark, next, play, playUntil } from "./stepping.ts";
import { rollAll, unrolled } from "./system-roll.ts";
import { askTarget, targetOfEvent, whoHasFreeBlow, whomToEngage } from "./target-menu.ts";

export interface Press {
  timeline: Timeline;
  button: HTMLButtonElement;
  /** What a further menu opens beside. */
  anchor: HTMLElement;
}

type Action = (press: Press) => unknown;

/** For the event that the button names, or else the present one. */
const onEvent =
  (work: (timeline: Timeline, event: EventView, anchor: HTMLElement) => unknown): Action =>
  ({ timeline, button: { dataset }, anchor }) => {
    const event = dataset.event ? findEvent(timeline, dataset.event)?.event : ownStop(timeline.view)[0];
    return event && work(timeline, event, anchor);
  };

const sending = (type: "hold" | "act" | "restore" | "cancel"): Action =>
  onEvent(({ combat }, { id }) => send(combat, { type, event: id }));

const plain =
  (type: "back" | "undo" | "redo" | "roll"): Action =>
  ({ timeline }) =>
    send(timeline.combat, { type });

const result = (hit: boolean): Action =>
  onEvent((timeline, event) => (isAwaited(event) ? play(timeline, [event], hit) : mark(timeline, event, hit)));

const aim = onEvent((timeline, { id }, anchor) => askTarget(timeline, anchor, targetOfEvent(id)));

export const BAR_ACTIONS: Record<Exclude<ButtonName, "menu"> | "tick", Action> = {
  next: ({ timeline }) => (timeline.view.phase === "declare" ? beginRound(timeline) : next(timeline)),
  done: ({ timeline }) => next(timeline),
  roll: ({ timeline }) => rollAll(timeline, unrolled(timeline)),
  rollAgain: onEvent((timeline, event) => rollAll(timeline, [event])),
  hit: result(true),
  miss: result(false),
  tick: onEvent(tick),
  // After Back, a plain `next` would replay the stored step. Inside `together` it is a new ruling.
  oneStep: ({ timeline: { combat, view } }) =>
    send(combat, {
      type: "together",
      commands: [view.now.length === 1 ? { type: "next", events: idsOf(view.now) } : { type: "next" }],
    }),
  moment: ({ timeline }) => play(timeline, restOfMoment(timeline.view)),
  until: ({ timeline, button }) => playUntil(timeline, Number(button.value)),
  counter: onEvent(counter),
  hold: sending("hold"),
  act: sending("act"),
  letStand: sending("restore"),
  spoil: sending("cancel"),
  saved: onEvent(({ combat }, { who, label }) => send(combat, { type: "end", who: who ?? undefined, label })),
  skip: sending("cancel"),
  bind: ({ timeline, button }) => bind(timeline, button.value),
  parting: ({ timeline, button }) => partingBlow(timeline, button.value),
  byLot: onEvent(pickByLot),
  freeBlow: ({ timeline, anchor }) => askTarget(timeline, anchor, whoHasFreeBlow),
  retarget: aim,
  whoWasHit: aim,
  engage: onEvent((timeline, { who }, anchor) => who && askTarget(timeline, anchor, whomToEngage(who))),
  disengage: onEvent(({ combat, view }, { who }) =>
    send(combat, { type: "declare", declare: { [who!]: disengaging(view, who!) } }),
  ),
  affects: onEvent((timeline, { id }, anchor) => openConditions(timeline, anchor, { event: id })),
  conditions: ({ timeline, anchor }) => openConditions(timeline, anchor, { who: likelyAffected(timeline) }),
  out: ({ timeline, anchor }) => openOut(timeline, anchor),
  event({ timeline, anchor }) {
    const { now } = timeline.view;
    return openEventMenu(timeline, idsOf(now.length > 0 ? now : [justPlayed(timeline)!]), anchor);
  },
  held: ({ timeline, anchor }) => openEventMenu(timeline, idsOf(timeline.view.held), anchor),
  addEvent: ({ timeline, anchor }) => openAddEvent(timeline, anchor),
  declare: ({ timeline }) => openDeclare(timeline.combat),
  remind: ({ timeline }) => remind(timeline),
  rollDice: plain("roll"),
  back: plain("back"),
  undo: plain("undo"),
  redo: plain("redo"),
};

/** A `data-draft` field writes its event's note or cost. Enter in it is Next, or for a played event stores the note. */
export function listenForDrafts(
  root: HTMLElement,
  timelineNow: () => Timeline | undefined,
  entered?: () => void,
): void {
  const withEvent = ({ target }: Event, work: (timeline: Timeline, event: EventView) => unknown): void => {
    const [{ dataset }, timeline] = [target as HTMLElement, timelineNow()];
    const event = dataset.draft && timeline && findEvent(timeline, dataset.event!)?.event;
    if (event) void guarded("a ruling failed", () => work(timeline, event));
  };
  root.addEventListener("input", (input) =>
    withEvent(input, (timeline, event) => {
      const { dataset, value } = input.target as HTMLInputElement;
      // An emptied note takes the stored one off.
      const clears = dataset.draft === "note" && event.note;
      setEventDraft(timeline, event, { [dataset.draft!]: value || (clears ? "" : undefined) });
    }),
  );
  // A roll ends its blow without any step, so a cost is stored as its field is left.
  root.addEventListener("change", (change) =>
    withEvent(change, async (timeline, event) => {
      const field = change.target as HTMLInputElement;
      if (field.dataset.draft !== "cost" || (await isLeftForStep(field))) return;
      const { cost } = eventDraft(timeline, event);
      if (cost && (await send(timeline.combat, { type: "cost", event: event.id, cost })).ok)
        setEventDraft(timeline, event, { cost: undefined });
    }),
  );
  root.addEventListener("keydown", (key) => {
    if (key.key !== "Enter" || key.isComposing || key.repeat) return;
    withEvent(key, (timeline, event) => {
      // The focus may move to a button, which the same key would then press.
      key.preventDefault();
      entered?.();
      return findIn(ownStop(timeline.view), event.id) ? next(timeline) : mark(timeline, event);
    });
  });
}
