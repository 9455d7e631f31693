// What the board and the chart both need to know in order to draw a round.
import { findIn, idsOf } from "../../util/index.ts";
import type { EventState, EventView, FightView, Page } from "../../engine/index.ts";
import { say, words, type Timeline } from "../../foundry/index.ts";
import { eventIdsOf, EVENTS, type ListItem } from "../shared/index.ts";

export interface Drawing {
  timeline: Timeline;
  page: Page;
  /** Makes element ids unique. */
  scope: string;
  /** Changes whenever portraits may have. */
  portraitVersion: number;
  /** Whether this is the current round, on a GM's screen. */
  ruling: boolean;
  /** The current stop, if it is on this page. */
  now?: EventView;
}

export const isCasting = ({ kind, who }: EventView): boolean => who !== null && (kind === "begin" || kind === "effect");
export const canMove = ({ state }: EventView): boolean => state !== "played" && state !== "lost";

/** On paper, and on an earlier page, no event is the current one. */
export const stateOf = ({ now }: Drawing, { state }: EventView): EventState =>
  state === "now" && !now ? "coming" : state;

/** Its result had an effect. */
export const hadEffect = ({ lost, hit, note }: EventView): boolean => !lost && (hit ?? !!note);

export function namesOf({ creatures }: FightView, events: readonly EventView[]): string {
  return events.map((event) => words.who(event, creatures)).join(", ");
}

type Words = readonly (string | number | false | undefined)[];

/** A mark's name: the words on it, then what its place and shape say. A stack goes by its first event. */
function spoken({ timeline: { view }, page }: Drawing, events: readonly EventView[], shown: Words): string {
  const event = events[0]!;
  const target = findIn(view.creatures, event.target)?.name;
  const visible = shown.filter(Boolean).join(" ");
  const unseen = [
    namesOf(view, events),
    words.deed(event),
    target && say("BLOW.board.against", { target }),
    words.time(event, page.rules, page.number),
    say(`BLOW.board.state.${event.state}`),
    event.secret && say("BLOW.board.secret"),
    event.targetOut && say("BLOW.board.targetOut"),
  ];
  return [visible, ...unseen.filter((fact) => fact && !visible.includes(fact))].join(". ");
}

/** The attributes by which `RoundWindow` knows a mark, and its name for screen readers. */
export type Mark = Record<"id" | "events" | "spoken", string>;

export function markOf(drawing: Drawing, events: readonly EventView[], shown: Words = []): Mark {
  return {
    id: `${drawing.scope}-mark-${encodeURIComponent(events[0]!.id)}`,
    events: JSON.stringify(idsOf(events)),
    spoken: spoken(drawing, events, shown),
  };
}

export const markAt = ({ target }: Event): HTMLElement | null => (target as Element).closest<HTMLElement>(EVENTS);

export function eventsOf(mark: HTMLElement, page: Page): EventView[] {
  return eventIdsOf(mark).flatMap((id) => findIn(page.events, id) ?? []);
}

/**
 * A step changes a few events of hundreds, so a round is drawn in parts, and only those that changed are drawn again.
 * A part may be several cells of a grid, so its wrapper takes no box of its own.
 */
export const part = (key: string, from: readonly unknown[], html: () => string): ListItem => ({
  key,
  from,
  html: () => `<div class="blow-part">${html()}</div>`,
});

export const markupOf = (parts: readonly ListItem[]): string => parts.map(({ html }) => html()).join("");
