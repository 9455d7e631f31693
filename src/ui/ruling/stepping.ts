// Ending the present stop, the same from the bar, its menu and the keyboard. `send` adds whatever has been typed.
import { isAwaited, ownStop, presentStack, runOf, type EventView } from "../../engine/index.ts";
import { eventDraft, send, setEventDraft, type Timeline } from "../../foundry/index.ts";
import { idsOf } from "../../util/index.ts";

/** The command names its events, so that a late click cannot end a later one. */
export const play = ({ combat }: Timeline, events: readonly Pick<EventView, "id">[], hit?: boolean): Promise<unknown> =>
  send(combat, { type: "next", events: idsOf(events), hit });

/** Next, or a player's Done. The GM's Next ends a whole stack. False for a player who has nothing to end. */
export function next(timeline: Timeline): Promise<unknown> | false {
  const { combat, view } = timeline;
  const stop = ownStop(view);
  if (!view.gm) return stop.length > 0 && play(timeline, stop);
  if (stop.length !== 1 || runOf(view).length > 1) return combat.nextTurn();
  return play(timeline, presentStack(view).filter(isAwaited));
}

/** Plays a run of pulses as far as this second. */
export const playUntil = ({ combat, view }: Timeline, until: number): Promise<unknown> =>
  send(combat, { type: "next", until, events: view.gm ? undefined : idsOf(ownStop(view)) });

/** Ends a blow, unless it is over, and has its target strike back before anything else happens. */
export function counter({ combat }: Timeline, { id, who, target, state }: EventView): Promise<unknown> {
  const blow = { type: "add", who: target, target: who ?? undefined, counter: true } as const;
  return send(combat, state === "played" ? { ...blow, sincePlayed: true } : [blow, { type: "next", events: [id] }]);
}

/** Gives a played event a result, and the note that was typed for it. The same result again takes it off. */
export async function mark(timeline: Timeline, event: EventView, hit?: boolean): Promise<void> {
  const note = eventDraft(timeline, event).note?.trim();
  const again = hit !== undefined && event.hit === hit && !note;
  const { ok } = await send(timeline.combat, { type: "result", event: event.id, hit: again ? null : hit, note });
  if (ok) setEventDraft(timeline, event, { note: undefined, hit: undefined });
}
