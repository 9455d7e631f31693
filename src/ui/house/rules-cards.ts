// What the GM is shown of each choice of rules: who it is for, and a picture of the sample round played under it.
import { findRules, timeFigure, viewOf, type EventView, type Variant } from "../../engine/index.ts";
import { say, suitsWorld, variantFor, words } from "../../foundry/index.ts";
import type { Choice } from "../shared/index.ts";
import { playSample } from "./sample-round.ts";

/** In the units of the picture's viewBox. */
const [LEFT, WIDTH, TOP, LANE] = [6, 108, 6, 8];

/** One lane for each creature, with a dot for each event and a bar for each casting. */
function pictureOf(variant: Variant) {
  const { page, creatures } = viewOf(playSample(variant, words));
  const events = page.events.filter(({ round, kind }) => round === page.number && kind !== "recovery");
  const [first, last] = [events[0], events.at(-1)];
  if (!first || !last) return undefined;
  // Passes are far apart on the clock, so there each time is simply the next along.
  const places = [...new Set(events.map(({ at }) => at))];
  const along = (at: number): number =>
    page.rules.clock.passes ? places.indexOf(at) / (places.length - 1) : (at - first.at) / (last.at - first.at);
  const x = (at: number): number => Math.round(LEFT + WIDTH * (along(at) || 0));
  const y = ({ who }: EventView): number => TOP + LANE * creatures.findIndex(({ id }) => id === who);
  const isFoe = ({ who }: EventView): boolean => creatures.some(({ id, side }) => id === who && side === "foes");
  return {
    lanes: creatures.map((_, i) => TOP + LANE * i),
    castings: page.events.flatMap((event) =>
      event.kind === "effect" && event.from?.round === page.number
        ? { from: x(event.from.at), to: event.round > page.number ? 2 * LEFT + WIDTH : x(event.at), y: y(event) }
        : [],
    ),
    dots: events
      .filter(({ kind }) => kind !== "begin")
      .map((event) => ({
        x: x(event.at),
        y: y(event),
        tone: event.kind === "effect" ? "magic" : isFoe(event) ? "foe" : "friend",
      })),
    first: first.named ? say(first.named.name) : words.time(first, page.rules),
    last: last.named ? say(last.named.name) : timeFigure(last.time, page.rules),
  };
}

/** The context of `templates/house/card.hbs`. */
export interface RulesCard extends Choice {
  about?: string;
  suits: boolean;
  picture?: ReturnType<typeof pictureOf>;
}

export function cardOf(choice: Choice): RulesCard | undefined {
  const variant = variantFor(choice.value);
  if (!variant) return undefined;
  const rules = findRules(variant.id);
  const about = variant.name ? say("BLOW.house.builtOn", { rules: say(rules.name) }) : rules.about && say(rules.about);
  const card = { ...choice, about, suits: !variant.name && suitsWorld(rules) };
  try {
    return { ...card, picture: pictureOf(variant) };
  } catch {
    // Another module's set may not manage the sample, and can still be chosen.
    return card;
  }
}
