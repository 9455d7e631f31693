// What in a view is the viewer's own, and when their next event comes.
import {
  isIn,
  partsOf,
  stopsBefore,
  timeFigure,
  type CreatureView,
  type EventView,
  type FightView,
} from "../../engine/index.ts";
import { say, words } from "../../foundry/index.ts";
import { memoize } from "../../util/index.ts";
import { resultOf } from "../shared/index.ts";

/** The viewer's event in the current moment, whether or not it is the first there. */
export const ownEventNow = ({ you, now }: FightView): EventView | undefined =>
  you && you.event.moment === now[0]?.moment ? you.event : undefined;

export const ownCreatures = memoize((creatures: readonly CreatureView[]) =>
  creatures.filter(({ mine, left }) => mine && !left),
);

function untilNext(view: FightView, event: EventView): string {
  const { rules, number } = view.page;
  // A bare "3.33 s" would be read as the time left.
  const time = rules.clock.continuous
    ? say("BLOW.strip.you.second", { time: timeFigure(event.time, rules) })
    : words.time(event, rules, number);
  if (resultOf([event])) return say("BLOW.strip.you.counted", { time });
  // The next round's events are not placed yet, so they cannot be counted.
  if (event.round !== number) return say("BLOW.strip.you.at", { time });
  const count = stopsBefore(view, event);
  return say(`BLOW.strip.you.${count === 0 ? "next" : count === 1 ? "one" : "many"}`, { count, time });
}

/** "You: after 2 stops, at segment 6". Nothing for one who plays nobody here. It is `due` while the table waits for them. */
export function ownStatus(view: FightView): { text: string; tone?: "quiet" | "due" } | undefined {
  const { you, creatures, phase, page, held } = view;
  const own = ownCreatures(creatures);
  if (own.length === 0) return undefined;
  const able = own.filter(isIn);
  if (able.length === 0) return { text: say("BLOW.strip.you.out"), tone: "quiet" };
  if (phase === "declare")
    return { text: say(able.every(({ ready }) => ready) ? "BLOW.strip.you.ready" : "BLOW.strip.you.declare") };
  if (!you && held.some(({ mine }) => mine)) return { text: say("BLOW.strip.you.held") };
  if (!you)
    return { text: say(page.number === 0 ? "BLOW.strip.you.noSurprise" : "BLOW.strip.you.none"), tone: "quiet" };
  if (!ownEventNow(view)) return { text: untilNext(view, you.event) };
  const result = resultOf([you.event]);
  const hasPartsLeft = (you.event.rolls ?? Infinity) < partsOf(you.event).length;
  if (result && !hasPartsLeft) return { text: say("BLOW.strip.you.result", { result }) };
  return { text: say(`BLOW.strip.yours.${you.event.kind}`), tone: "due" };
}
