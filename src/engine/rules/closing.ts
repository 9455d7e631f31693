// Covering the ground to a target.
import { LIMITS, type Options } from "../model/index.ts";
import { numberOption } from "./options.ts";
import type { OptionSpec } from "./types.ts";

export const meleeRangeOption = (feet: number): OptionSpec => numberOption("meleeRange", feet, 0, 100);

/** The feet still to cover. Rules with no `meleeRange` take no account of distance. */
export function gapAt(distance: number | undefined, { meleeRange }: Options): number {
  return distance === undefined || typeof meleeRange !== "number" ? 0 : Math.max(0, distance - meleeRange);
}

/** How many steps of so many feet cover a gap. Infinite for a creature that will never get there. */
export function stepsOver(gap: number, feet: number): number {
  if (!gap) return 0;
  // Without the allowance, 21 ft at 0.7 ft a step would take 31.
  const steps = Math.max(1, Math.ceil(gap / feet - 1e-9));
  return steps > LIMITS.number ? Infinity : steps;
}

/** A creature should charge only once in this many rounds. */
export const CHARGE_ROUNDS = 10;
