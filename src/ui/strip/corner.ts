// The strip's upper right corner: for a player, when their next event comes; for the GM, the Next button.
import { isIn, type FightView } from "../../engine/index.ts";
import { say, words } from "../../foundry/index.ts";
import { ownCreatures } from "./own.ts";
import type { ShownEvents } from "./shown-events.ts";

/** "You: in 2 events, segment 6". Nothing for one who plays nobody here. */
export function ownStatus(
  { you, creatures, phase, page, held }: FightView,
  { current }: ShownEvents,
): { text: string; quiet?: true } | undefined {
  const own = ownCreatures(creatures);
  if (own.length === 0) return undefined;
  const able = own.filter(isIn);
  if (able.length === 0) return { text: say("BLOW.strip.you.out"), quiet: true };
  if (phase === "declare")
    return { text: say(able.every(({ ready }) => ready) ? "BLOW.strip.you.ready" : "BLOW.strip.you.declare") };
  if (!you && held.some(({ mine }) => mine)) return { text: say("BLOW.strip.you.held") };
  if (!you) return { text: say(page.number === 0 ? "BLOW.strip.you.noSurprise" : "BLOW.strip.you.none"), quiet: true };
  if (you.event === current) return { text: say("BLOW.strip.you.now") };
  const time = words.time(you.event, page.rules, page.number);
  // The next round's events are not placed yet, so they cannot be counted.
  if (you.event.round !== page.number) return { text: say("BLOW.strip.you.at", { time }) };
  const key = you.between === 0 ? "next" : you.between === 1 ? "one" : "many";
  return { text: say(`BLOW.strip.you.${key}`, { count: you.between, time }) };
}

/** The words on the GM's button. */
export function nextLabel({ phase, now, wantsDice }: FightView): string {
  if (phase === "declare") return say(wantsDice.length ? "BLOW.strip.declare.roll" : "BLOW.strip.declare.begin");
  return say(now.length ? "BLOW.strip.next" : "BLOW.strip.end.next");
}
