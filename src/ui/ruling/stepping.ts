// Ending and holding the current stop, the same from the bar, the strip, the keyboard and Foundry's own button.
import { runOf, type EventView } from "../../engine/index.ts";
import { send, type Timeline, type Typed } from "../../foundry/index.ts";
import { canHold, ownStop, stackOf } from "./current-stop.ts";
import { draftsOf, isTicked, MOST_TICKS, noteOf, resetNote } from "./drafts.ts";

type Events = readonly Pick<EventView, "id">[];

/** The other commands of a gesture. */
interface Around {
  before?: Typed[];
  after?: Typed[];
}

/** Sends a command about these events, with the note if it was typed for one of them. */
export async function sendNoted(
  timeline: Timeline,
  events: Events,
  command: Typed,
  { before = [], after = [] }: Around = {},
): Promise<boolean> {
  const note = typedFor(timeline, events);
  // A step gives its note to every event that it ends, and this one was typed for one of them.
  const noted: Typed[] =
    note && events.length > 1
      ? [command, { type: "result", event: noteOf(timeline)!.event.id, note }]
      : [{ ...command, ...(note && { note }) }];
  const { ok } = await send(timeline.combat, [...before, ...noted, ...after]);
  if (ok && note !== undefined) resetNote(timeline);
  return ok;
}

export function typedFor(timeline: Timeline, events: Events): string | undefined {
  const note = noteOf(timeline);
  return events.some(({ id }) => id === note?.event.id) ? note?.text?.trim() : undefined;
}

/** Plays these events with what was typed for them. The command names them, so that a late click cannot end a later event. */
export async function play(timeline: Timeline, events: Events, hit?: boolean, around?: Around): Promise<boolean> {
  const [first] = events;
  if (!first) return false;
  const { costs } = draftsOf(timeline);
  const command = { type: "next", events: events.map(({ id }) => id), hit, cost: costs.get(first.id) } as const;
  const ok = await sendNoted(timeline, events, command, around);
  if (ok) costs.delete(first.id);
  return ok;
}

/** The present stack, if the GM has ticked any of it. */
export function tickedStack(timeline: Timeline): EventView[] {
  const { view } = timeline;
  const { ticks } = draftsOf(timeline);
  const stack = ticks.size > 0 ? stackOf(view, view.now[0]?.id).slice(0, MOST_TICKS) : [];
  return stack.some(({ id }) => ticks.get(id)) ? stack : [];
}

/** Ends a stack: the blows that are ticked hit, and the rest missed. */
export async function playTicked(timeline: Timeline, stack: readonly EventView[]): Promise<void> {
  const blows = stack.slice(0, MOST_TICKS);
  const events = blows.map(({ id }) => id);
  const hits = blows.filter((blow) => isTicked(timeline, blow)).map(({ id }) => id);
  const { costs, ticks } = draftsOf(timeline);
  const [first] = events;
  if (first && (await sendNoted(timeline, blows, { type: "next", events, hits, cost: costs.get(first) })))
    ticks.clear();
}

/** Foundry's Next Turn or End Turn, if anything has been ticked or typed for the present stop. */
export function nextAsTyped(timeline: Timeline): Promise<unknown> | undefined {
  const { now, gm } = timeline.view;
  const ticked = tickedStack(timeline);
  if (ticked.length > 0) return playTicked(timeline, ticked);
  const stop = now.filter(({ mine }) => gm || mine);
  const isTyped = stop.length === 1 && (typedFor(timeline, stop) || draftsOf(timeline).costs.get(stop[0]!.id));
  return isTyped && (!gm || runOf(timeline.view).length < 2) ? play(timeline, stop) : undefined;
}

/** False for a player who has nothing to end. */
export function next(timeline: Timeline): Promise<unknown> | false {
  const { combat, view } = timeline;
  const stop = ownStop(view);
  const ticked = tickedStack(timeline);
  if (ticked.length > 0) return playTicked(timeline, ticked);
  if (view.gm && (stop.length !== 1 || runOf(view).length > 1)) return combat.nextTurn();
  return stop.length > 0 && play(timeline, stop);
}

export const holdable = ({ view }: Timeline): EventView | undefined => ownStop(view).find(canHold);
