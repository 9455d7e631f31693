// The sums behind placements.
import type { Term } from "../model/index.ts";
import { dieAsTime } from "./options.ts";
import type { Fighter } from "./types.ts";

export const total = (sum: readonly Term[]): number => sum.reduce((all, [, value]) => all + value, 0);

/** Adds what it takes to bring a sum up to segment 1. */
export const atLeastOne = (sum: Term[]): Term[] => (total(sum) < 1 ? [...sum, ["earliest", 1 - total(sum)]] : sum);

export const dieTerm = (die: number, options: { die: number; wins: string }): Term => [
  options.wins === "high" ? "turnedDie" : "die",
  dieAsTime(die, options),
];

export const modifierTerms = ({ modifier }: Fighter): Term[] => (modifier ? [["modifier", modifier]] : []);

export const moveTerms = ({ move }: Fighter): Term[] => (move ? [["move", move]] : []);

/** A delay, named after the weapon if there is one. */
export const delayTerm = (delay: number, weapon?: string): Term =>
  weapon ? ["weapon", delay, weapon] : ["speed", delay];

/** A blow's cost under haste or slow, in whole counts. The margin keeps a rate of a third from rounding up. */
export const costAt = (cost: number, rate = 1): number => Math.max(1, Math.ceil(cost / rate - 1e-9));

/** The rounds in an old-school turn, which is ten minutes however long the round. */
export const tenMinutes = (roundSeconds: number): number => 600 / roundSeconds;
