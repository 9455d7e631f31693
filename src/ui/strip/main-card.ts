// The strip's main card: the current event, or what the table is waiting for.
import { findIn, textWidth } from "../../util/index.ts";
import { approx, capital, engagementAt, type EventView } from "../../engine/index.ts";
import { say, words, type Timeline } from "../../foundry/index.ts";
import { invitation, rollOf, runTime } from "../ruling/index.ts";
import type { CardContent } from "./card-content.ts";
import { chipName, figureOf, firstFitting, fitted } from "./figures.ts";
import { declaringCard, endCard } from "./notices.ts";
import { ownCreatures } from "./own.ts";
import type { ShownEvents } from "./shown-events.ts";

/** The room for a name in the collapsed strip. */
export const IN_LINE = 110;

/** The cost that a player is typing, and for which blow. */
export interface TypedCost {
  event: string;
  text: string;
}

export interface MainCard {
  /** Its smallest width, and its preferred one. */
  least: number;
  wanted: number;
  /** Its width in a shorter form, for when the other would crowd out what comes next. */
  compact?: number;
  /** Beside the round, above the card. */
  heading: string;
  note?: string;
  /** For screen readers. */
  said: string;
  /** What its template needs, at a width. In the collapsed strip that is 0. */
  draw(width: number): CardContent;
}

function costOf(timeline: Timeline, event: EventView, typed?: TypedCost) {
  const usual = timeline.previewCost(event.id);
  const chosen = typed?.event === event.id && typed.text ? timeline.previewCost(event.id, typed.text) : usual;
  const { rules, number } = timeline.view.page;
  const next = chosen.ok && chosen.next && words.time(chosen.next, rules, number);
  const none = rules.clock.down ? "BLOW.strip.costLast" : "BLOW.strip.costLater";
  return {
    usual: usual.ok && usual.next ? Math.abs(approx(usual.next.time) - approx(event.time)) : "",
    wrong: !chosen.ok,
    outcome: chosen.ok ? say(next ? "BLOW.strip.costNext" : none, { time: next || "" }) : words.refusal(chosen.refusal),
  };
}

function ownCard(timeline: Timeline, event: EventView, typed?: TypedCost): Omit<MainCard, "heading"> {
  const { creatures } = timeline.view;
  const figure = figureOf(timeline, [event]);
  const several = ownCreatures(creatures).length > 1;
  const target = findIn(creatures, event.target)?.name;
  const own = {
    event: event.id,
    figure,
    title: say(`BLOW.strip.yours.${event.kind}`),
    deed: several ? say("BLOW.history.event", { who: figure.short, deed: figure.deed }) : figure.deed,
    aim: figure.warning ?? (target && say("BLOW.strip.aim", { target: chipName(timeline.view, target) })),
    holds: event.kind === "blow",
    ...engagementAt(timeline.view, event),
    rolls: !!rollOf(timeline, event),
    cost: event.costs && costOf(timeline, event, typed),
  };
  const extras = 38 * [own.rolls, own.engages, own.disengages].filter(Boolean).length + (own.cost ? 124 : 0);
  const details = Math.min(
    170,
    Math.max(textWidth(own.deed, 14), textWidth(own.aim ?? "", 12) + (figure.warning ? 16 : 0)),
  );
  const wanted = 176 + textWidth(own.title, 24) + details + (own.holds ? 80 : 0) + extras;
  return {
    least: 216 + (own.holds ? 56 : 0) + extras,
    wanted,
    compact: Math.min(wanted - 1, 250 + (own.holds ? 56 : 0) + extras),
    said: `${own.title} ${figure.said}`,
    draw(width) {
      const tight = width < wanted;
      // In a tight card a warning takes the deed's line, so it has to say whose blow this is.
      const named = tight && several && figure.warning;
      return {
        own: { ...own, tight, aim: named ? say("BLOW.history.event", { who: figure.short, deed: named }) : own.aim },
      };
    },
  };
}

function otherCard(timeline: Timeline, event: EventView, { stack }: ShownEvents): Omit<MainCard, "heading"> {
  const { creatures, gm, now } = timeline.view;
  const figure = figureOf(timeline, stack, event);
  const done = stack.filter(({ state }) => state === "played").length;
  // A pulse is played all at once, so there is nothing to count.
  const counts = figure.portrait.stack && now.length === 1;
  const aimed = figure.portrait.stack ? figure.deed : words.aimed(event, creatures);
  const deed = counts ? say("BLOW.strip.progress", { deed: figure.deed, done, count: stack.length }) : aimed;
  const retargets = gm && !!figure.warning;
  const text = Math.max(
    textWidth(figure.name + figure.times, 16) + 20,
    textWidth(figure.warning ?? deed, 12) + (figure.warning ? 16 : 0),
  );
  const frame = (figure.portrait.stack ? 62 : 56) + (retargets ? 36 : 0);
  const one = figureOf(timeline, [event]);
  const target = findIn(creatures, event.target)?.name;
  const deeds = [figure.deed, ...figure.briefDeeds];
  const aimsAt = (deed: string): string[] =>
    target ? [say("BLOW.words.aimed", { deed, target: chipName(timeline.view, target) })] : [];
  const briefDeeds = counts ? [] : [...(figure.portrait.stack ? [] : deeds.flatMap(aimsAt)), ...deeds];
  return {
    least: frame + Math.max(Math.min(text, 100), textWidth(figure.short + figure.times, 16) + 4),
    wanted: frame + Math.min(Math.max(text, 100), 210),
    said: counts ? one.said : figure.said,
    ...(counts && { note: firstFitting([...aimsAt(one.name), one.name, one.short], 12, 90) }),
    draw(width) {
      const shown = width ? fitted({ ...figure, deed, briefDeeds }, 16, width - frame) : fitted(figure, 14, IN_LINE);
      return { now: { event: event.id, figure: shown, retargets } };
    },
  };
}

export function mainCardOf(timeline: Timeline, events: ShownEvents, typed?: TypedCost): MainCard {
  const { view } = timeline;
  // In its stack, a pulse has the feet of its whole run.
  const event = events.stack.find(({ id }) => id === events.current?.id);
  if (view.phase === "declare") return declaringCard(timeline);
  if (!event) return endCard(view);
  const { nth, of = 1 } = event;
  const nthBlow = event.kind === "blow" && nth && of > 1 ? say("BLOW.strip.nth", { nth, of }) : undefined;
  const free = view.gm ? undefined : invitation(timeline)?.movers[0];
  const card = {
    heading: capital(runTime(view) ?? words.time(event, view.page.rules)),
    note: event.kind === "move" ? say("BLOW.strip.movement") : nthBlow,
    ...(event.id === view.you?.event.id ? ownCard(timeline, event, typed) : otherCard(timeline, event, events)),
    ...(free && { note: say("BLOW.strip.mayMove", { feet: free.feet }) }),
  };
  const above = 48 + textWidth(card.heading, 13) + Math.min(free ? 130 : 90, textWidth(card.note ?? "", 12));
  return { ...card, wanted: Math.max(card.wanted, above) };
}
