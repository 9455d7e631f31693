import type { Outcome, Refusal } from "../../engine/index.ts";
import { MODULE_ID, words } from "./module.ts";

/** A fault in somebody else's code, or in ours, is reported and does not stop the fight. */
export async function guarded(what: string, work: () => unknown): Promise<void> {
  try {
    await work();
  } catch (error) {
    console.error(`${MODULE_ID} | ${what}`, error);
  }
}

/** An error whose message is for people, with the refusal behind it for programs. */
export function failure(refusal: Refusal): Error & { refusal: Refusal } {
  return Object.assign(new Error(words.refusal(refusal)), { refusal });
}

export const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));

export function orFail<T>(outcome: Outcome<T>): T {
  if (!outcome.ok) throw failure(outcome.refusal);
  return outcome;
}
