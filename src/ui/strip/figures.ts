// How one creature, or one stack of them, is shown and named.
import { findIn, textWidth } from "../../util/index.ts";
import { capital, type EventView, type FightView } from "../../engine/index.ts";
import { say, words, type Timeline } from "../../foundry/index.ts";
import { portraitOf, shortLabel, shortName, stackName, type Portrait } from "../shared/index.ts";
import type { Stack } from "./shown-events.ts";

/** The context of `templates/strip/figure.hbs`. */
export interface Figure {
  creature: string | null;
  /** The ids of its events, as JSON. */
  events?: string;
  portrait: Portrait;
  name: string;
  /** For a small space: its name, which is still like no other, and its deed. */
  short: string;
  briefDeeds: string[];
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

/** The widths of short forms, in ems. A chip has room for a name's, and every larger card for both. */
const SHORT = { name: 6, label: 6.5 };

export const chipName = ({ creatures }: FightView, name: string): string => shortName(creatures, name, SHORT.name);
export const chipLabel = ({ page }: FightView, label: string): string => shortLabel(page.events, label, SHORT.label);

/** A deed in ever fewer letters: "Begins Protection from Evil", "Begins P.f. Evil", "P.f. Evil". */
function briefDeeds(view: FightView, event: EventView): string[] {
  if (!event.label || event.who === null) return [];
  const short = chipLabel(view, event.label);
  const deed = (label: string): string =>
    event.kind === "begin" ? say("BLOW.strip.begins", { what: label }) : words.deed({ ...event, label });
  return [deed(event.label), deed(short), capital(short)];
}

/** The first of these texts that fits, or else the last. */
export const firstFitting = (texts: readonly string[], size: number, width: number): string =>
  texts.find((text) => textWidth(text, size) <= width) ?? texts.at(-1)!;

/** The figure with words that fit in `width`, its name being in bold of this size. */
export const fitted = (figure: Figure, size: number, width: number): Figure => ({
  ...figure,
  name: firstFitting([figure.name, figure.short], size, width - 4 - textWidth(figure.times, size)),
  deed: firstFitting([figure.deed, ...figure.briefDeeds], 12, width - (figure.hidden ? 16 : 0)),
});

export function figureOf(timeline: Timeline, stack: Stack, event: EventView = stack[0]!): Figure {
  const { creatures, page } = timeline.view;
  const time = words.time(event, page.rules, page.number);
  if (event.kind === "recovery") {
    const [name, deed] = [say("BLOW.strip.everybody"), words.deed(event)];
    const said = say("BLOW.strip.said", { who: name, deed, time });
    const portrait = { ...portraitOf(timeline, null), initial: "+" };
    return { creature: null, portrait, name, short: name, briefDeeds: [], times: "", suffix: "", deed, said };
  }
  const creature = findIn(creatures, event.who);
  const count = new Set(stack.map(({ who }) => who)).size;
  const name = (count > 1 ? stackName(creature) : words.who(event, creatures)) || words.deed(event);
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
    short: creature ? chipName(timeline.view, name) : shortLabel(page.events, name, SHORT.name),
    briefDeeds: briefDeeds(timeline.view, event),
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
