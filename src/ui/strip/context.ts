// All that the strip's templates need, for one view at one width.
import { say, words, type Timeline } from "../../foundry/index.ts";
import { layCards, type Card, type Mark } from "./cards.ts";
import { nextLabel, yourAnswer } from "./corner.ts";
import { figureOf, textWidth } from "./figures.ts";
import type { Placed } from "./fit.ts";
import { presentOf, type Present, type TypedCost } from "./main-card.ts";
import { rulerOf } from "./ruler.ts";
import { readView, type Reading } from "./shown-events.ts";

/** The strip's border and padding, on both sides together. */
const FRAME = 18;
const NEXT_TAG = 48;

/** The labels above the cards. They keep between `start` and `end`, and say less where they must. */
function labelsOf(cards: Placed<Card>[], start: number, end: number): { left: number }[] {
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
  const start = left + NEXT_TAG + textWidth(present.heading, 13) + 4;
  // A player's answer steps aside for the "Next" tag. The GM's button stays under the pointer.
  const nextLeft = laid.find(({ next }) => next)?.left ?? 0;
  const aside = !timeline.view.gm && nextLeft + NEXT_TAG > room - answer && nextLeft - answer > start;
  const end = (aside ? nextLeft : room) - answer;
  const labels = aside
    ? [
        ...labelsOf(
          laid.filter((card) => card.left < nextLeft),
          start,
          end,
        ),
        ...labelsOf(laid, nextLeft, room),
      ]
    : labelsOf(laid, start, end);
  const clear = Math.min(end, ...labels.map((label) => label.left));
  const note = present.note && start + textWidth(present.note, 12) <= clear ? present.note : undefined;
  return {
    cards,
    labels,
    head: { left, width: Math.max(0, clear - left), note, inset: aside ? room - nextLeft + 6 : 0 },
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
  const answer = you || advance ? textWidth(you?.text ?? advance!, 13) + 38 : 0;
  const round = words.round(view.page.number);
  const { heading, said } = present;
  const yours = !!reading.present && reading.present === view.you?.event;
  return {
    context: {
      ...{ round, heading, you, advance, surprise: view.page.number === 0, playing: !!reading.present },
      ...(collapsed
        ? lineContext(timeline, reading, present)
        : fullContext(timeline, reading, present, width - FRAME, answer)),
    },
    yours,
    announcement: [round, said, !yours && you?.text].filter(Boolean).join(". "),
  };
}
