// All that this tab's user has typed or ticked and not yet sent. Fields write here, previews read here, and `send` takes
// it along with the next step (`with-drafts.ts`), whichever button, key or macro gave that.
import type { EventView, Page } from "../../engine/index.ts";
import { defined, memoize } from "../../util/index.ts";
import { Signal } from "../common/signal.ts";
import type { Timeline } from "../common/timeline.ts";
import type { Typed } from "./table-commands.ts";

export interface EventDraft {
  note?: string;
  cost?: string;
  /** Its box in a stack. */
  hit?: boolean;
}

export interface ChoiceDraft {
  /** What has been touched in the declaration panel. */
  changes: object;
  /** The commands that declare it, and what is done once they are stored. Undefined if the panel has turned to others. */
  toSend(): { commands: Typed[]; stored(): unknown } | undefined;
}

export interface Drafts {
  /** By `draftName`. */
  events: Map<string, EventDraft>;
  /** By `dieName`. */
  dice: Map<string, string>;
  /** By the ids of the creatures that it is for. */
  choices: Map<string, ChoiceDraft>;
}

export const draftsOf = memoize((_combat: Combat.Implementation): Drafts => ({
  events: new Map(),
  dice: new Map(),
  choices: new Map(),
}));

/** Emitted when a draft has changed, which the fight has not. */
export const draftsChanged = new Signal<[]>();

/** A corrected die gives events new ids, so a draft names its event by round, creature, kind and place in order. */
export function draftName({ number, events }: Page, { id, who, kind }: EventView): string {
  const place = events.filter((each) => each.who === who && each.kind === kind).findIndex((each) => each.id === id);
  return JSON.stringify([number, who, kind, place]);
}

/** `pageOf` gives a round by its number. */
export function eventNamed(name: string, pageOf: (number: number) => Page | undefined): EventView | undefined {
  const [number, who, kind, place] = JSON.parse(name) as [number, string | null, string, number];
  return pageOf(number)?.events.filter((each) => each.who === who && each.kind === kind)[place];
}

function nameIn({ view, page }: Timeline, event: EventView): string {
  const isHere = view.page.events.some(({ id }) => id === event.id);
  return draftName((isHere ? undefined : page(view.page.number - 1)) ?? view.page, event);
}

/** For an event of this round or the last. */
export function eventDraft(timeline: Timeline, event: EventView): EventDraft {
  const { events } = draftsOf(timeline.combat);
  return (events.size > 0 && events.get(nameIn(timeline, event))) || {};
}

/** A part that is undefined is taken out. */
export function setEventDraft(timeline: Timeline, event: EventView, change: EventDraft): void {
  const { events } = draftsOf(timeline.combat);
  const draft = defined({ ...eventDraft(timeline, event), ...change });
  if (Object.keys(draft).length > 0) events.set(nameIn(timeline, event), draft);
  else events.delete(nameIn(timeline, event));
  draftsChanged.emit();
}

/** A die that was typed for a round which somebody else then placed is no correction of it. */
const dieName = ({ view }: Timeline, key: string): string => `${view.page.number} ${view.phase} ${key}`;

export function setDieDraft(timeline: Timeline, key: string, text: string): void {
  const { dice } = draftsOf(timeline.combat);
  if (text.trim()) dice.set(dieName(timeline, key), text);
  else dice.delete(dieName(timeline, key));
  draftsChanged.emit();
}

/** This round's initiative dice as they were typed, by side or by creature. */
export function diceDrafts(timeline: Timeline): Record<string, string> {
  const round = dieName(timeline, "");
  const typed = [...draftsOf(timeline.combat).dice].filter(([name]) => name.startsWith(round));
  return Object.fromEntries(typed.map(([name, text]) => [name.slice(round.length), text]));
}
