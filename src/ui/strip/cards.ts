// The row of cards: past events, held blows, the current event, and as many coming events as fit.
import { textWidth } from "../../util/index.ts";
import { mayBeNext, type EventView, type PlaceView } from "../../engine/index.ts";
import { say, words, type Timeline } from "../../foundry/index.ts";
import type { CardContent } from "./card-content.ts";
import { figureOf, fitted, listed, type Figure } from "./figures.ts";
import { fit, fitsAtPreferred, type Placed, type Sized } from "./fit.ts";
import type { MainCard } from "./main-card.ts";
import type { Moment, ShownEvents, Stack } from "./shown-events.ts";

/** A mark on the ruler. `x` is from its card's left edge, until the ruler is drawn. */
export interface Mark {
  x: number;
  place: PlaceView;
  tone?: "past" | "now" | "you";
  /** It stands for this time and later ones. */
  onwards?: boolean;
}

export interface Card extends Sized {
  id: string;
  next?: boolean;
  /** The time of the simultaneous events that it holds. */
  bracket?: string;
  draw(width: number): { content: CardContent; marks: Mark[] };
}

const PAST = 21;
const MORE = 36;
const HELD = 68;
const BOLT = 20;
const PORTRAIT_X = 23;
/** From this width a card says what is done, even if that is cut short. */
const READABLE = 130;
const MOST_CHIPS = 8;
const WIDTH_FOR_OTHERS = 240;

const chipWidth = ({ short, suffix }: Figure): number =>
  Math.max(48, textWidth(short, 12) + textWidth(suffix, 12) + (suffix ? 14 : 10));
const sum = (widths: number[]): number => widths.reduce((all, width) => all + width, 0);

/** The card of past events is at least as wide as the round's name, which stands above it. */
function pastCard(timeline: Timeline, past: EventView[]): Card {
  const least = textWidth(words.round(timeline.view.page.number), 13) + 8;
  const draw: Card["draw"] = (width) => {
    const shown = past.slice(-Math.max(1, Math.floor(width / PAST)));
    const first = (width - (shown.length - 1) * PAST) / 2;
    return {
      content: { past: { figures: shown.map((event) => figureOf(timeline, [event])) } },
      marks: shown.map((place, i) => ({ x: first + i * PAST, place, tone: "past" })),
    };
  };
  const most = Math.max(least, past.length * PAST);
  return {
    id: "past",
    least,
    preferred: Math.min(most, Math.max(least, 3 * PAST)),
    most,
    rank: 0,
    optional: true,
    draw,
  };
}

function heldCard(timeline: Timeline): Card[] {
  const { held, gm } = timeline.view;
  if (held.length === 0) return [];
  const all = [...held.filter(({ mine }) => mine), ...held.filter(({ mine }) => !mine)];
  // Where there is a choice of whom to bring back, each button has a name.
  const named = all.filter(({ mine }) => gm || mine).length > 1;
  const withNames = all.filter(({ mine }) => named || !(gm || mine));
  const each = Math.max(HELD, ...withNames.map((event) => chipWidth(figureOf(timeline, [event])) + (named ? BOLT : 0)));
  const widthFor = (count: number): number => each * Math.min(count, all.length) + (all.length > count ? MORE : 0);
  const draw: Card["draw"] = (width) => {
    const count = width >= widthFor(all.length) ? all.length : Math.max(1, Math.floor((width - MORE) / each));
    const said = (event: EventView): string => say("BLOW.strip.holding", { name: figureOf(timeline, [event]).name });
    const blows = all.slice(0, count).map((event) => ({
      event: event.id,
      figure: figureOf(timeline, [event]),
      acts: gm || event.mine,
      said: said(event),
    }));
    const rest = all.slice(count);
    return {
      content: { held: { blows, named, more: rest.length > 0 && { count: rest.length, said: listed(rest, said) } } },
      marks: [],
    };
  };
  const own = held.filter(({ mine }) => mine).length;
  const preferred = widthFor(Math.max(1, Math.min(own, 3)));
  return [{ id: "held", least: widthFor(1), preferred, most: widthFor(4), rank: own ? 7 : 2, optional: !own, draw }];
}

function singleCard(
  figure: Figure,
  wide: boolean,
): Pick<Card, "least" | "preferred" | "most"> & { content(width: number): { content: CardContent; x: number } } {
  const small = chipWidth(figure) + 6;
  const text = Math.max(
    textWidth(figure.name + figure.times, 14) + 4,
    textWidth(figure.warning ?? figure.deed, 12) + (figure.warning || figure.hidden ? 16 : 0),
  );
  const frame = figure.portrait.stack ? 56 : 50;
  const full = frame + Math.min(text, 130);
  const readable = Math.max(READABLE, frame + 4 + textWidth(figure.short + figure.times, 14));
  return {
    least: small,
    preferred: wide ? full : small,
    most: full,
    content: (width) =>
      width >= Math.min(full, readable)
        ? { content: { full: fitted(figure, 14, width - frame) }, x: PORTRAIT_X }
        : { content: { chips: [figure] }, x: width / 2 },
  };
}

/** Simultaneous stacks. The viewer's own is never among those left out. */
function groupCard(timeline: Timeline, stacks: Stack[], wide: boolean): ReturnType<typeof singleCard> {
  const ownStack = stacks.find(([event]) => event!.id === timeline.view.you?.event.id);
  const byPriority = (ownStack ? [ownStack, ...stacks.filter((stack) => stack !== ownStack)] : stacks).slice(
    0,
    MOST_CHIPS,
  );
  const figures = new Map(byPriority.map((stack) => [stack, figureOf(timeline, stack)]));
  const widths = [...figures.values()].map(chipWidth);
  const widthFor = (count: number): number => 6 + sum(widths.slice(0, count)) + (stacks.length > count ? MORE : 0);
  return {
    least: widthFor(1),
    preferred: widthFor(wide || stacks.length === 3 ? 3 : 2),
    most: widthFor(MOST_CHIPS),
    content(width) {
      const shown = byPriority.slice(0, Math.max(1, byPriority.findLastIndex((_, i) => widthFor(i + 1) <= width) + 1));
      const chips = stacks.filter((stack) => shown.includes(stack)).map((stack) => figures.get(stack)!);
      const rest = stacks.filter((stack) => !shown.includes(stack));
      const more = rest.length > 0 && {
        count: rest.length,
        said: listed(rest, (stack) => figureOf(timeline, stack).said),
      };
      return { content: { chips, more }, x: width / 2 };
    },
  };
}

/** The other events of the current moment come next, unless the marker is on them too. */
const besideIsNext = ({ beside }: ShownEvents): boolean =>
  beside.length > 0 && beside.flat().every(({ state }) => state === "coming");

function momentCard(timeline: Timeline, events: ShownEvents, moment: Moment): Card {
  const { stacks, first, index } = moment;
  const { rules, number } = timeline.view.page;
  const isOwn = moment === events.ownMoment;
  const next =
    index === 0 && mayBeNext(timeline.view.page, first) && timeline.view.now.length > 0 && !besideIsNext(events);
  const { content, ...sizes } =
    stacks.length > 1 ? groupCard(timeline, stacks, next) : singleCard(figureOf(timeline, stacks[0]!), next);
  return {
    ...sizes,
    id: `at-${stacks[0]![0]!.id}`,
    rank: isOwn ? 6 : next ? 5 : 4 - index / 100,
    optional: !isOwn && !next,
    stretches: true,
    next,
    bracket: stacks.length > 1 ? words.time(first, rules, number) : undefined,
    draw(width) {
      const drawn = content(width);
      return {
        content: { ...drawn.content, isOwn },
        marks: [{ x: drawn.x, place: first, tone: isOwn ? "you" : undefined }],
      };
    },
  };
}

function summaryCard(id: "more" | "later", count: number, place?: PlaceView): Card[] {
  if (count <= 0) return [];
  const draw: Card["draw"] = (width) => ({
    content: { summary: { count, word: say(id === "more" ? "BLOW.strip.more" : "BLOW.strip.later") } },
    marks: place ? [{ x: width / 2, place, onwards: true }] : [],
  });
  return [{ id, least: 40, preferred: 44, most: 44, rank: id === "more" ? 1.5 : 1, optional: true, draw }];
}

function currentCards(timeline: Timeline, events: ShownEvents, mainCard: MainCard, freeWidth: number): Card[] {
  const { current: event, beside } = events;
  const main: Card = {
    id: "present",
    least: mainCard.least,
    preferred: mainCard.compact && mainCard.wanted > freeWidth - WIDTH_FOR_OTHERS ? mainCard.compact : mainCard.wanted,
    most: mainCard.wanted,
    rank: 5.5,
    stretches: true,
    draw: (width) => ({
      content: mainCard.draw(width),
      marks: event ? [{ x: PORTRAIT_X, place: event, tone: "now" }] : [],
    }),
  };
  if (!event || beside.length === 0) return [main];
  const { content, ...sizes } = groupCard(timeline, beside, event.kind === "move");
  const draw: Card["draw"] = (width) => ({ content: { ...content(width).content, beside: true }, marks: [] });
  const next = besideIsNext(events);
  return [main, { ...sizes, id: "beside", rank: next ? 5 : 4.5, optional: !next, next, bracket: "", draw }];
}

export function layCards(
  timeline: Timeline,
  events: ShownEvents,
  mainCard: MainCard,
  freeWidth: number,
): Placed<Card>[] {
  const { coming, count, ownMoment } = events;
  const start = [
    pastCard(timeline, events.past),
    ...heldCard(timeline),
    ...currentCards(timeline, events, mainCard, freeWidth),
  ];
  const ownCard = ownMoment && momentCard(timeline, events, ownMoment);
  const near: Card[] = [];
  const rowOf = (shown: number): Card[] => {
    while (near.length < shown) {
      const moment = coming[near.length]!;
      near.push(moment === ownMoment ? ownCard! : momentCard(timeline, events, moment));
    }
    const apart = ownMoment && ownMoment.index >= shown;
    const end = apart ? ownMoment.index + 1 : shown;
    return [
      ...start,
      ...near.slice(0, shown),
      ...(apart ? [...summaryCard("more", ownMoment.index - shown), ownCard!] : []),
      ...summaryCard("later", count - end, coming[end]?.first),
    ];
  };
  let shown = Math.min(1, coming.length);
  while (shown < coming.length && fitsAtPreferred(rowOf(shown + 1), freeWidth)) shown++;
  return fit(rowOf(shown), freeWidth);
}
