// Movement as the old-school books give it: one rate for a minute's round, and a third of it for ten seconds.
import type { Clock } from "../model/index.ts";

export const isShortRound = ({ seconds }: Pick<Clock, "seconds">): boolean => seconds < 30;

/** A rate that is for a round of so many seconds, as one for this clock's round. */
export function movementUnder(clock: Pick<Clock, "seconds">, feet: number, seconds: number): number {
  const [from, to] = [isShortRound({ seconds }), isShortRound(clock)];
  return Math.round(from === to ? feet : from ? feet * 3 : feet / 3);
}

const BOTH_RATES = /^\s*\d+\s*(?:['’′]|ft\.?|feet)?\s*\(\s*(\d+)\s*(?:['’′]|ft\.?|feet)?\s*\)/i;
/** The deepest that a `movement` lies in a fight file. */
const DEPTH = 12;

function withSecondRates(input: unknown, depth: number): unknown {
  if (typeof input !== "object" || !input || depth > DEPTH) return input;
  const entries = Object.entries(input as Record<string, unknown>);
  const changed = entries.map(([key, value]): [string, unknown] => {
    const isRate = typeof value === "string" && key.toLowerCase() === "movement";
    return [key, isRate ? value.replace(BOTH_RATES, "$1'") : withSecondRates(value, depth + 1)];
  });
  if (changed.every(([, value], i) => value === entries[i]![1])) return input;
  return Array.isArray(input) ? changed.map(([, value]) => value) : Object.fromEntries(changed);
}

/** A command or a fight file as typed. In a short round, a movement of 120' (40') is the rate in brackets. */
export const withRatesFor = <T>(clock: Clock, input: T): T =>
  isShortRound(clock) ? (withSecondRates(input, 0) as T) : input;
