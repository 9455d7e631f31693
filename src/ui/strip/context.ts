// All that the strip's templates need, for one view at one width.
import { textWidth } from "../../util/index.ts";
import { mayBeNext } from "../../engine/index.ts";
import { say, words, type Timeline } from "../../foundry/index.ts";
import { nearEnd } from "../conditions/index.ts";
import { layCards, type Card, type Mark } from "./cards.ts";
import { nextLabel, ownStatus } from "./corner.ts";
import { figureOf, fitted } from "./figures.ts";
import type { Placed } from "./fit.ts";
import { IN_LINE, mainCardOf, type MainCard, type TypedCost } from "./main-card.ts";
import { rulerOf } from "./ruler.ts";
import { shownEventsOf, type ShownEvents } from "./shown-events.ts";

/** The strip's border and padding, on both sides together. */
const FRAME = 18;
const NEXT_TAG = 48;

/** The labels above the cards. They keep between `start` and `end`, and say less where they must. */
function labelsOf(cards: Placed<Card>[], start: number, end: number) {
  return cards.flatMap(({ next, bracket, left: cardLeft, width: cardWidth }) => {
    const left = Math.min(Math.max(cardLeft, start), next ? end - NEXT_TAG : Infinity);
    const width = Math.min(cardLeft + cardWidth, end) - left;
    const drawn = bracket !== undefined && left === cardLeft && width >= (next ? NEXT_TAG + 8 : 24);
    if (!next && !drawn) return [];
    const texts = drawn ? [bracket && say("BLOW.strip.sameAt", { time: bracket }), say("BLOW.strip.same")] : [];
    const text = texts.find((each) => each && textWidth(each, 12) + 18 + (next ? NEXT_TAG : 0) <= width);
    return [{ left, width: drawn ? width : NEXT_TAG, next, bracket: drawn, cut: width < cardWidth, text }];
  });
}

function fullContext(
  timeline: Timeline,
  events: ShownEvents,
  mainCard: MainCard,
  freeWidth: number,
  cornerWidth: number,
) {
  const laid = layCards(timeline, events, mainCard, freeWidth);
  const marks: Mark[] = [];
  const cards = laid.map(({ id, left, width, draw }) => {
    const drawn = draw(width);
    marks.push(...drawn.marks.map((mark) => ({ ...mark, x: Math.round(left + mark.x) })));
    return { id, left, width, ...drawn.content };
  });
  const roundWidth = textWidth(words.round(timeline.view.page.number), 13) + 8;
  const left = Math.max(roundWidth, laid.find(({ id }) => id === "present")!.left);
  const start = left + NEXT_TAG + textWidth(mainCard.heading, 13) + 4;
  // A player's status text moves left to make way for the "Next" tag. The GM's button stays under the pointer.
  const nextLeft = laid.find(({ next }) => next)?.left ?? 0;
  const aside = !timeline.view.gm && nextLeft + NEXT_TAG > freeWidth - cornerWidth && nextLeft - cornerWidth > start;
  const end = (aside ? nextLeft : freeWidth) - cornerWidth;
  const labels = aside
    ? [
        ...labelsOf(
          laid.filter((card) => card.left < nextLeft),
          start,
          end,
        ),
        ...labelsOf(laid, nextLeft, freeWidth),
      ]
    : labelsOf(laid, start, end);
  const clear = Math.min(end, ...labels.map((label) => label.left));
  const note = mainCard.note && start + textWidth(mainCard.note, 12) <= clear ? mainCard.note : undefined;
  return {
    cards,
    labels,
    head: { left, width: Math.max(0, clear - left), note, inset: aside ? freeWidth - nextLeft + 6 : 0 },
    ruler: rulerOf(marks, events.landings, timeline.view, freeWidth),
  };
}

function lineContext(timeline: Timeline, { coming, beside }: ShownEvents, mainCard: MainCard) {
  const { now, page, held, gm } = timeline.view;
  const [moment] = coming;
  const stacks = beside.length ? beside : now.length && moment && mayBeNext(page, moment.first) ? moment.stacks : [];
  const waiting = held.find(({ mine }) => mine || gm);
  return {
    ...mainCard.draw(0),
    next: stacks[0] && { figure: fitted(figureOf(timeline, stacks[0]), 14, IN_LINE), others: stacks.length - 1 },
    held: waiting && { event: waiting.id, figure: figureOf(timeline, [waiting]) },
  };
}

export type LaidCard = ReturnType<typeof fullContext>["cards"][number];

export interface StripLayout {
  width: number;
  collapsed: boolean;
  typed?: TypedCost;
}

type Shared = {
  round: string;
  heading: string;
  you: ReturnType<typeof ownStatus>;
  advance?: string;
  surprise: boolean;
  playing: boolean;
  ending: ReturnType<typeof nearEnd>;
};
export type StripContext = Shared & (ReturnType<typeof fullContext> | ReturnType<typeof lineContext>);

export function stripContext(
  timeline: Timeline,
  { width, collapsed, typed }: StripLayout,
): { context: StripContext; isOwn: boolean; announcement: string } {
  const { view } = timeline;
  const events = shownEventsOf(view);
  const mainCard = mainCardOf(timeline, events, typed);
  const you = ownStatus(view, events);
  const advance = view.gm ? nextLabel(view) : undefined;
  const cornerWidth = you || advance ? textWidth(you?.text ?? advance!, 13) + 38 : 0;
  const round = words.round(view.page.number);
  const { heading, said } = mainCard;
  const isOwn = !!events.current && events.current === view.you?.event;
  return {
    context: {
      ...{ round, heading, you, advance, surprise: view.page.number === 0, playing: !!events.current },
      ending: nearEnd(timeline),
      ...(collapsed
        ? lineContext(timeline, events, mainCard)
        : fullContext(timeline, events, mainCard, width - FRAME, cornerWidth)),
    },
    isOwn,
    announcement: [round, said, !isOwn && you?.text].filter(Boolean).join(". "),
  };
}
