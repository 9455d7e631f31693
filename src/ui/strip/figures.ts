// How one creature, or one stack of them, is shown and named.
import { findIn } from "../../util/index.ts";
import type { EventView } from "../../engine/index.ts";
import { say, words, type Timeline } from "../../foundry/index.ts";
import { portraitOf, type Portrait } from "../shared/index.ts";
import type { Stack } from "./shown-events.ts";

/** The context of `templates/strip/figure.hbs`. */
export interface Figure {
  creature: string | null;
  /** The ids of its events, as JSON. */
  events?: string;
  portrait: Portrait;
  name: string;
  /** What must not be cut off with a long name: "×5", and where the deed is not shown, "×5 40 ft". */
  times: string;
  suffix: string;
  deed: string;
  /** All of it in a sentence, for the tooltip and for screen readers. */
  said: string;
  mine?: boolean;
  magic?: boolean;
  hidden?: boolean;
  /** Says so, if its target is out. */
  warning?: string;
}

/** About how wide a text is. Measuring it would cost a layout at each step, and what is too long is cut off anyway. */
export function textWidth(text: string, size: number): number {
  let ems = 0;
  for (const letter of text)
    ems += letter >= "\u2e80" ? 1.05 : /[ .,:'·iljtfrI1]/.test(letter) ? 0.32 : /[A-Zmw→]/.test(letter) ? 0.68 : 0.53;
  return Math.ceil(ems * size);
}

export function figureOf(timeline: Timeline, stack: Stack, event: EventView = stack[0]!): Figure {
  const { creatures, page } = timeline.view;
  const time = words.time(event, page.rules, page.number);
  if (event.kind === "recovery") {
    const [name, deed] = [say("BLOW.strip.everybody"), words.deed(event)];
    const said = say("BLOW.strip.said", { who: name, deed, time });
    const portrait = { ...portraitOf(timeline, null), initial: "+" };
    return { creature: null, portrait, name, times: "", suffix: "", deed, said };
  }
  const creature = findIn(creatures, event.who);
  const count = new Set(stack.map(({ who }) => who)).size;
  const name = (count > 1 ? (creature?.squad ?? creature?.like) : words.who(event, creatures)) || words.deed(event);
  const times = count > 1 ? say("BLOW.strip.times", { count }) : "";
  const feet = event.kind === "move" && event.feet !== undefined ? say("BLOW.strip.feet", { feet: event.feet }) : "";
  const warning = event.targetOut && say("BLOW.strip.targetOut", { target: findIn(creatures, event.target)!.name });
  const hidden = !!event.secret || !!creature?.hidden;
  const sentence = say("BLOW.strip.said", {
    who: `${name} ${times}`.trim(),
    deed: count > 1 ? words.deed(event) : words.aimed(event, creatures),
    time,
  });
  return {
    creature: event.who,
    events: JSON.stringify(stack.map(({ id }) => id)),
    portrait: portraitOf(timeline, event.who, count),
    name,
    times,
    suffix: `${times} ${feet}`.trim(),
    deed: words.deed(event),
    said: [sentence, warning, hidden && say("BLOW.strip.hidden")].filter(Boolean).join(". "),
    mine: event.mine,
    magic: event.kind === "begin" || (event.kind === "effect" && event.who !== null),
    hidden,
    warning,
  };
}

const MOST_LISTED = 6;

/** A few of these in a line, and a count of the rest. */
export function listed<T>(items: readonly T[], text: (item: T) => string): string {
  const rest = items.length - MOST_LISTED;
  const texts = items.slice(0, MOST_LISTED).map(text);
  return [...texts, ...(rest > 0 ? [say("BLOW.strip.andMore", { count: rest })] : [])].join("; ");
}
