// What has been typed in the bar and not yet sent. Every bar of an encounter shows the same.
import type { EventView } from "../../engine/index.ts";
import { timelineChanged, type Timeline } from "../../foundry/index.ts";
import { memoize } from "../../util/index.ts";
import { findEvent, justPlayed } from "./current-stop.ts";

interface Drafts {
  /** By event. */
  costs: Map<string, string>;
  /** Which blows of a stack hit. */
  ticks: Map<string, boolean>;
  /** `chosen` when the GM said which event it is for, before typing it. */
  note?: { event: string; text: string; chosen?: true };
  /** Goes up whenever the Note field must be drawn again, whatever was typed in it. */
  resets: number;
}

const draftsFor = memoize((_combat: Combat.Implementation): Drafts => ({
  costs: new Map(),
  ticks: new Map(),
  resets: 0,
}));
export const draftsOf = ({ combat }: Timeline): Drafts => draftsFor(combat);

/** A larger stack is ruled on in parts. */
export const MOST_TICKS = 48;

/** A hit that the game system has reported is ticked already. */
export const isTicked = (timeline: Timeline, { id, hit }: EventView): boolean =>
  draftsOf(timeline).ticks.get(id) ?? !!hit;

export interface Note {
  event: EventView;
  /** Undefined while nothing has been typed. */
  text?: string;
}

/** The event that a new note is for: the present one, or the last where there is no single present one. */
export function usuallyNoted(timeline: Timeline): EventView | undefined {
  const { now } = timeline.view;
  return now.length === 1 ? now[0] : (justPlayed(timeline) ?? now[0]);
}

/** Once begun, a note stays with its event wherever the marker goes, until it is sent or emptied. */
export function noteOf(timeline: Timeline): Note | undefined {
  const { note } = draftsOf(timeline);
  const usual = usuallyNoted(timeline);
  const stays = note && (note.text || note.chosen || note.event === usual?.id);
  const event = stays ? findEvent(timeline, note.event)?.event : undefined;
  // If its event is gone, as after the round is placed again, the text goes to the present event.
  return event ? { event, text: note!.text } : usual && { event: usual, text: note?.text || undefined };
}

/** Gives the Note field to another event, or with nothing empties it. */
export function resetNote(timeline: Timeline, note?: Drafts["note"]): void {
  const drafts = draftsOf(timeline);
  Object.assign(drafts, { note, resets: drafts.resets + 1 });
  timelineChanged.emit(timeline.combat, "fight");
}
