// Helpers for the adapters that know which weapons strike together.
import { LIMITS } from "../engine/index.ts";
import { groupBy } from "../util/index.ts";
import type { Strike } from "./adapter.ts";
import { numberFrom } from "./readers.ts";

export function repeated<T>(value: T, times: number): T[] {
  return Array<T>(Math.max(1, Math.min(Math.floor(times), LIMITS.blows))).fill(value);
}

/** The strikes that share a key are one routine, each as often as its own blows say. Missiles are never part of a close one. */
export function routinesBy(strikes: Strike[], keyOf: (strike: Strike) => string): Strike[][] {
  return [...groupBy(strikes, (strike) => `${strike.missile} ${keyOf(strike)}`).values()].map((group) =>
    group.flatMap((strike) => repeated(strike, numberFrom(strike.facts?.blows) ?? 1)).slice(0, LIMITS.blows),
  );
}
