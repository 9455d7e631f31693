// The steps and results that only the bar has buttons for.
import type { EventView } from "../../engine/index.ts";
import { findIn } from "../../util/index.ts";
import { send, type Timeline, type Typed } from "../../foundry/index.ts";
import { ownStop } from "./current-stop.ts";
import { draftsOf, isTicked } from "./drafts.ts";
import { play, sendNoted, tickedStack, typedFor } from "./stepping.ts";

/** Ends several events at once. A stack among them that has been ticked gets the results that it shows. */
export async function playAll(timeline: Timeline, events: readonly EventView[]): Promise<void> {
  const after = tickedStack(timeline)
    .filter(({ id }) => findIn(events, id))
    .map((blow): Typed => ({ type: "result", event: blow.id, hit: isTicked(timeline, blow) }));
  if (await play(timeline, events, undefined, { after })) draftsOf(timeline).ticks.clear();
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
    counter: true,
  } as const;
  if (event.state === "played") return send(timeline.combat, { ...blow, sincePlayed: true });
  return play(timeline, [event], undefined, { before: [blow] });
}

/** Gives an event a result, or just the note that was typed for it. The same result again takes it off. */
export async function mark(timeline: Timeline, event: EventView, hit?: boolean): Promise<void> {
  const note = typedFor(timeline, [event]);
  if (hit === undefined && !note) return;
  await sendNoted(timeline, [event], { type: "result", event: event.id, hit: event.hit === hit && !note ? null : hit });
}
