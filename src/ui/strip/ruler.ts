// The ruler under the cards, and the castings that lie along it. It stretches to fit the cards, so it is not to scale.
import { textWidth } from "../../util/index.ts";
import { timeFigure, traitsOf, type EventView, type FightView, type PlaceView } from "../../engine/index.ts";
import { say, words } from "../../foundry/index.ts";
import type { Mark } from "./cards.ts";
import { chipLabel, chipName, firstFitting, listed } from "./figures.ts";
import { ownCreatures } from "./own.ts";

/** In fewer pixels, only part of a letter would show. */
const NARROWEST_LABEL = 40;
const MOST_SPANS = 4;
/** The button that collapses the strip stands at the ruler's end. */
const CORNER = 16;

const compare = (a: PlaceView, b: PlaceView): number => a.round - b.round || a.at - b.at;
const weight = ({ tone }: Mark): number => (tone === "now" ? 3 : tone === "you" ? 2 : tone === "past" ? 0 : 1);

function ticksOf(marks: Mark[], { page, now }: FightView, freeWidth: number) {
  const labelled: { x: number; half: number; place: PlaceView }[] = [];
  const ticks = [...marks]
    .sort((a, b) => weight(b) - weight(a))
    .flatMap(({ x, place, tone, onwards }) => {
      if (tone !== "you" && labelled.some((other) => compare(other.place, place) === 0)) return [];
      const otherPass = place.pass && place.pass !== now[0]?.pass;
      const time =
        (otherPass ? words.time(place, page.rules) : timeFigure(place.time, page.rules)) + (onwards ? "+" : "");
      const elsewhere = place.round !== page.number && !page.rules.clock.running;
      const label = elsewhere ? say("BLOW.strip.laterTick", { time, round: place.round }) : time;
      const half = textWidth(label, 11) / 2 + 2;
      const shift = Math.min(0, freeWidth - CORNER - x - half);
      const clear = labelled.every((other) => Math.abs(other.x - x - shift) >= other.half + half);
      if (clear) labelled.push({ x: x + shift, half, place });
      return [{ x, tone, label: clear ? label : "", shift: Math.round(shift) }];
    });
  return ticks.sort((a, b) => a.x - b.x);
}

/** Where a time lies among the marks. Beyond them all it is `open`, and runs off the ruler's end. */
function locate(place: PlaceView, marks: Mark[], freeWidth: number, last: boolean): { x: number; open?: boolean } {
  const same = marks.filter((mark) => compare(mark.place, place) === 0);
  const exact =
    same.find((mark) => mark.place === place) ??
    (last ? same.at(-1) : (same.find(({ tone }) => tone === "now") ?? same[0]));
  if (exact) return exact;
  const before = marks.findLast((mark) => compare(mark.place, place) < 0);
  const after = marks.find((mark) => compare(mark.place, place) > 0);
  if (!before) return { x: 0, open: true };
  if (!after) return { x: freeWidth, open: true };
  const sameRound = before.place.round === after.place.round;
  const part = sameRound ? (place.at - before.place.at) / (after.place.at - before.place.at) : 0.5;
  return { x: Math.round(before.x + part * (after.x - before.x)) };
}

function spanText(landing: EventView, { creatures, page }: FightView): string {
  const what = words.what(landing);
  const who = words.who(landing, creatures);
  const own = landing.mine && landing.label && landing.lasts && ownCreatures(creatures).length === 1;
  const span = own
    ? say("BLOW.strip.span.own", { what, length: words.span(landing.lasts!, page.rules) })
    : say(traitsOf(landing.action).spell ? "BLOW.strip.span.cast" : "BLOW.strip.span.other", { who, what });
  if (page.rules.clock.running) return span;
  if (landing.round > page.number) return say("BLOW.strip.span.until", { span, round: words.round(landing.round) });
  const { round } = landing.from!;
  return round < page.number ? say("BLOW.strip.span.since", { span, round: words.round(round) }) : span;
}

/** There is one lane. Where castings overlap, the viewer's own or the first to land has the label. */
function spansOf(landings: EventView[], marks: Mark[], view: FightView, freeWidth: number) {
  const spans = [...landings.filter(({ mine }) => mine), ...landings.filter(({ mine }) => !mine)]
    .slice(0, MOST_SPANS)
    .map((landing) => ({
      landing,
      from: locate(landing.from!, marks, freeWidth, false),
      to: locate(landing, marks, freeWidth, true),
    }))
    .filter(({ from, to }) => to.x > from.x);
  return spans
    .map(({ landing, from, to }, i) => {
      const crossing = spans.filter((other) => other.from.x < to.x && from.x < other.to.x);
      const text = spanText(landing, view);
      const others = crossing.length > 1 ? ` +${crossing.length - 1}` : "";
      const what = chipLabel(view, words.what(landing));
      const brief = say("BLOW.strip.span.other", { who: chipName(view, words.who(landing, view.creatures)), what });
      const label = firstFitting(
        [text, brief, what].map((each) => each + others),
        11,
        to.x - from.x - 18,
      );
      return {
        left: from.x,
        width: to.x - from.x,
        begins: !from.open,
        lands: !to.open,
        label: crossing[0] === spans[i] && to.x - from.x > NARROWEST_LABEL ? label : "",
        said: listed(
          [landing, ...crossing.map((other) => other.landing).filter((other) => other !== landing)],
          (each) => spanText(each, view),
        ),
      };
    })
    .reverse();
}

export type Ruler = { gone: number; ticks: ReturnType<typeof ticksOf>; spans: ReturnType<typeof spansOf> };

export function rulerOf(marks: Mark[], landings: EventView[], view: FightView, freeWidth: number): Ruler {
  const reached = marks.findLast(({ tone }) => tone === "now" || tone === "past");
  return {
    gone: reached?.x ?? 0,
    ticks: ticksOf(marks, view, freeWidth),
    spans: spansOf(landings, marks, view, freeWidth),
  };
}
