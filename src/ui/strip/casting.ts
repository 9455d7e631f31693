// The lane under the cards, along which a casting runs from where it begins to where it lands.
import { isAwaited, traitsOf, type EventView, type FightView } from "../../engine/index.ts";
import { say, words } from "../../foundry/index.ts";
import { findIn } from "../../util/index.ts";
import type { Layout } from "./layout.ts";
import { ownCreatures } from "./you.ts";

/** From a card's left edge to the middle of its portrait. */
const PORTRAIT_X = 20;
const MOST_LISTED = 6;

function textOf(landing: EventView, { creatures, page }: FightView): string {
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

export interface Casting {
  left: number;
  width: number;
  text: string;
  /** It names the others too. */
  said: string;
}

/** There is one lane. Of the castings that have begun, or begin on a card in view, the viewer's own or the first to land has it. */
export function castingOf(view: FightView, { slots }: Layout, width: number): Casting | undefined {
  const { events } = view.page;
  const xOf = (id: string | undefined): number | undefined => {
    const slot = [...slots].find(([stack]) => stack.events.some((event) => event.id === id))?.[1];
    return slot && slot.left + Math.min(PORTRAIT_X, slot.width / 2);
  };
  const isInView = ({ begin }: EventView): boolean =>
    findIn(events, begin)?.state !== "coming" || xOf(begin) !== undefined;
  const all = events.filter((event) => event.kind === "effect" && event.from && isAwaited(event) && isInView(event));
  const shown = all.find(({ mine }) => mine) ?? all[0];
  if (!shown) return undefined;
  const left = xOf(shown.begin) ?? 0;
  const texts = [shown, ...all.filter((each) => each !== shown)]
    .slice(0, MOST_LISTED)
    .map((each) => textOf(each, view));
  return {
    left,
    width: (xOf(shown.id) ?? width) - left,
    text: all.length > 1 ? say("BLOW.strip.plus", { text: texts[0]!, count: all.length - 1 }) : texts[0]!,
    said: texts.join("; "),
  };
}
