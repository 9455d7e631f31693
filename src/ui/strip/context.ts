// All that the strip's templates need, for one view at one width.
import { say, words } from "../../foundry/module.ts";
import type { Timeline } from "../../foundry/timeline.ts";
import { layCards, type Card, type Mark } from "./cards.ts";
import { figureOf, textWidth } from "./figures.ts";
import type { Placed } from "./fit.ts";
import { nextLabel, presentOf, yourAnswer, type Present, type TypedCost } from "./present.ts";
import { readView, type Reading } from "./reading.ts";
import { rulerOf } from "./ruler.ts";

/** The strip's border and padding, on both sides together. */
const FRAME = 18;
const NEXT_TAG = 48;

/** The labels above the cards. They keep between the heading and the answer at the right, and say less where they must. */
function labelsOf(cards: Placed<Card>[], start: number, end: number): { labels: object[]; first: number } {
  const labels = cards.flatMap(({ next, bracket, left: cardLeft, width: cardWidth }) => {
    const own = Math.max(cardLeft, start);
    const left = next ? Math.min(own, end - NEXT_TAG) : own;
    const width = Math.min(cardLeft + cardWidth, end) - left;
    const whole = bracket !== undefined && left === cardLeft && width >= 40;
    if (!next && !whole) return [];
    const texts = whole ? [bracket && say("BLOW.strip.sameAt", { time: bracket }), say("BLOW.strip.same")] : [];
    const text = texts.find((each) => each && textWidth(each, 12) + 18 + (next ? NEXT_TAG : 0) <= width);
    return [{ left, width: whole ? width : NEXT_TAG, next, bracket: whole, text }];
  });
  return { labels, first: Math.min(end, ...labels.map(({ left }) => left)) };
}

function fullContext(timeline: Timeline, reading: Reading, present: Present, room: number, answer: number): object {
  const laid = layCards(timeline, reading, present, room);
  const marks: Mark[] = [];
  const cards = laid.map(({ id, left, width, draw }) => {
    const drawn = draw(width);
    marks.push(...drawn.marks.map((mark) => ({ ...mark, x: Math.round(left + mark.x) })));
    return { id, left, width, ...drawn.content };
  });
  const roundWidth = textWidth(words.round(timeline.view.page.number), 13) + 8;
  const left = Math.max(roundWidth, laid.find(({ id }) => id === "present")!.left);
  const { labels, first } = labelsOf(laid, left + NEXT_TAG + textWidth(present.heading, 13) + 4, room - answer - 6);
  return {
    cards,
    labels,
    head: { left, width: Math.max(0, first - left - 4) },
    ruler: rulerOf(marks, reading.landings, timeline.view, room),
  };
}

function lineContext(timeline: Timeline, { coming, beside }: Reading, present: Present): object {
  const { now, page, held, gm } = timeline.view;
  const [moment] = coming;
  const stacks = beside.length ? beside : now.length && moment?.first.round === page.number ? moment.stacks : [];
  const waiting = held.find(({ mine }) => mine || gm);
  return {
    ...present.draw(0),
    next: stacks[0] && { figure: figureOf(timeline, stacks[0]), others: stacks.length - 1 },
    held: waiting && { event: waiting.id, figure: figureOf(timeline, [waiting]) },
  };
}

export interface Look {
  width: number;
  collapsed: boolean;
  typed?: TypedCost;
}

export function stripContext(
  timeline: Timeline,
  { width, collapsed, typed }: Look,
): { context: object; yours: boolean; announcement: string } {
  const { view } = timeline;
  const reading = readView(view);
  const present = presentOf(timeline, reading, typed);
  const you = yourAnswer(view, reading);
  const advance = view.gm ? nextLabel(view) : undefined;
  const answer = you || advance ? textWidth(you?.text ?? advance!, 13) + 34 : 0;
  const round = words.round(view.page.number);
  const { heading, note, said } = present;
  const yours = !!reading.present && reading.present === view.you?.event;
  return {
    context: {
      ...{ round, heading, note, you, advance, surprise: view.page.number === 0, playing: !!reading.present },
      ...(collapsed
        ? lineContext(timeline, reading, present)
        : fullContext(timeline, reading, present, width - FRAME, answer)),
    },
    yours,
    announcement: [round, said, !yours && you?.text].filter(Boolean).join(". "),
  };
}
