// Ending and holding the current stop, the same from the bar and from the keyboard.
import { runOf, type EventView } from "../../engine/index.ts";
import { say, send, type Timeline } from "../../foundry/index.ts";
import { canHold, ownStop } from "./current-stop.ts";

/** What has been typed for an event and not yet sent. */
export interface Draft {
  note?: string;
  cost?: string;
}

const drafts = new WeakMap<Combat.Implementation, Map<string, Draft>>();

export const draftOf = ({ combat }: Timeline, event: string): Draft => drafts.get(combat)?.get(event) ?? {};

export function setDraft(timeline: Timeline, event: string, change: Draft): void {
  const { combat } = timeline;
  if (!drafts.has(combat)) drafts.set(combat, new Map());
  drafts.get(combat)!.set(event, { ...draftOf(timeline, event), ...change });
}

const dropDraft = ({ combat }: Timeline, event: string): void => void drafts.get(combat)?.delete(event);

/** Plays these events with what was typed for the first. The command names them, so that a late click cannot end a later event. */
export async function play(timeline: Timeline, events: readonly EventView[], hit?: boolean): Promise<void> {
  const [first] = events;
  if (!first) return;
  const command = { type: "next", events: events.map(({ id }) => id), hit, ...draftOf(timeline, first.id) } as const;
  if ((await send(timeline.combat, command)).ok) dropDraft(timeline, first.id);
}

/** False for a player who has nothing to end. */
export function next(timeline: Timeline): Promise<unknown> | false {
  const { combat, view } = timeline;
  const stop = ownStop(view);
  if (view.gm && (stop.length !== 1 || runOf(view).length > 1)) return combat.nextTurn();
  return stop.length > 0 && play(timeline, stop);
}

/** Plays a run of pulses as far as this second. */
export function playUntil({ combat, view }: Timeline, until: number): Promise<unknown> {
  return send(combat, { type: "next", until, events: view.gm ? undefined : ownStop(view).map(({ id }) => id) });
}

/** Ends a blow, and has its target strike back before anything else happens. */
export async function counter(timeline: Timeline, { id, who, target }: EventView): Promise<void> {
  const blow = { type: "add", who: target, target: who ?? undefined, label: say("BLOW.ruling.counter") } as const;
  const sent = await send(timeline.combat, [blow, { type: "next", events: [id], ...draftOf(timeline, id) }]);
  if (sent.ok) dropDraft(timeline, id);
}

export const holdable = ({ view }: Timeline): EventView | undefined => ownStop(view).find(canHold);

/**
 * Gives a result, or just a note, to a blow that has been played. The same result again takes it off. Resolves to the
 * event whose typed note it used: there is one note field, and a player's Done may have moved it on to the next event.
 */
export async function mark(timeline: Timeline, played: EventView, hit?: boolean): Promise<string | undefined> {
  const noted = [played, ...timeline.view.now].find(({ id }) => draftOf(timeline, id).note?.trim())?.id;
  const note = noted && draftOf(timeline, noted).note;
  if (hit === undefined && !note) return undefined;
  const again = played.hit === hit && !note;
  const command = { type: "result", event: played.id, hit: again ? null : hit, ...(note && { note }) } as const;
  if (!(await send(timeline.combat, command)).ok || !noted) return undefined;
  setDraft(timeline, noted, { note: undefined });
  return noted;
}
