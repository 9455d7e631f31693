// Ending and holding the current stop, the same from the bar and from the keyboard.
import { runOf, type EventView } from "../../engine/index.ts";
import { findIn } from "../../util/index.ts";
import { say, send, type Timeline, type Typed } from "../../foundry/index.ts";
import { canHold, ownStop, stackOf } from "./current-stop.ts";
import { draftsOf, noteOf, resetNote } from "./drafts.ts";
import { isTicked, MOST_TICKS } from "./stack.ts";

/** The other commands of a gesture. */
interface Around {
  before?: Typed[];
  after?: Typed[];
}

/** Sends a command about these events, with the note if it was typed for one of them. */
async function sendNoted(
  timeline: Timeline,
  events: readonly EventView[],
  command: Typed,
  { before = [], after = [] }: Around = {},
): Promise<boolean> {
  const note = typedFor(timeline, events);
  const { ok } = await send(timeline.combat, [...before, { ...command, ...(note && { note }) }, ...after]);
  if (ok && note !== undefined) resetNote(timeline);
  return ok;
}

function typedFor(timeline: Timeline, events: readonly EventView[]): string | undefined {
  const note = noteOf(timeline);
  return events.some(({ id }) => id === note?.event.id) ? note?.text?.trim() : undefined;
}

/** Plays these events with what was typed for them. The command names them, so that a late click cannot end a later event. */
export async function play(
  timeline: Timeline,
  events: readonly EventView[],
  hit?: boolean,
  around?: Around,
): Promise<boolean> {
  const [first] = events;
  if (!first) return false;
  const { costs } = draftsOf(timeline);
  const command = { type: "next", events: events.map(({ id }) => id), hit, cost: costs.get(first.id) } as const;
  const ok = await sendNoted(timeline, events, command, around);
  if (ok) costs.delete(first.id);
  return ok;
}

/** The present stack, if the GM has ticked any of it. */
function tickedStack(timeline: Timeline): EventView[] {
  const { view } = timeline;
  const { ticks } = draftsOf(timeline);
  const stack = ticks.size > 0 ? stackOf(view, view.now[0]?.id).slice(0, MOST_TICKS) : [];
  return stack.some(({ id }) => ticks.get(id)) ? stack : [];
}

/** Ends several events at once. A stack among them that has been ticked gets the results that it shows. */
export async function playAll(timeline: Timeline, events: readonly EventView[]): Promise<void> {
  const after = tickedStack(timeline)
    .filter(({ id }) => findIn(events, id))
    .map((blow): Typed => ({ type: "result", event: blow.id, hit: isTicked(timeline, blow) }));
  if (await play(timeline, events, undefined, { after })) draftsOf(timeline).ticks.clear();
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

/** False for a player who has nothing to end. */
export function next(timeline: Timeline): Promise<unknown> | false {
  const { combat, view } = timeline;
  const stop = ownStop(view);
  const ticked = tickedStack(timeline);
  if (ticked.length > 0) return playTicked(timeline, ticked);
  if (view.gm && (stop.length !== 1 || runOf(view).length > 1)) return combat.nextTurn();
  return stop.length > 0 && play(timeline, stop);
}

/** Plays a run of pulses as far as this second. */
export function playUntil({ combat, view }: Timeline, until: number): Promise<unknown> {
  return send(combat, { type: "next", until, events: view.gm ? undefined : ownStop(view).map(({ id }) => id) });
}

/** Ends a blow, unless it is over, and has its target strike back before anything else happens. */
export function counter(timeline: Timeline, event: EventView): Promise<unknown> {
  const blow = {
    type: "add",
    who: event.target,
    target: event.who ?? undefined,
    label: say("BLOW.ruling.counter"),
  } as const;
  if (event.state === "played") return send(timeline.combat, { ...blow, sincePlayed: true });
  return play(timeline, [event], undefined, { before: [blow] });
}

export const holdable = ({ view }: Timeline): EventView | undefined => ownStop(view).find(canHold);

/** Gives an event a result, or just the note that was typed for it. The same result again takes it off. */
export async function mark(timeline: Timeline, event: EventView, hit?: boolean): Promise<void> {
  const note = typedFor(timeline, [event]);
  if (hit === undefined && !note) return;
  await sendNoted(timeline, [event], { type: "result", event: event.id, hit: event.hit === hit && !note ? null : hit });
}
