import { Refused, type Refusal } from "../engine/index.ts";
import { messageOf, say, words } from "../foundry/index.ts";

/** The engine's refusals, and those of the readers of house rules and weapon tables. */
export function explain(refusal: Refusal): string {
  const key = `BLOW.house.problem.${refusal.code}`;
  if (!game.i18n.has(key)) return words.refusal(refusal);
  const cause = say(key, refusal.data);
  return refusal.place ? say("BLOW.words.placed", { place: refusal.place, cause }) : cause;
}

export function causeOf(error: unknown): string {
  if (error instanceof Refused) return explain(error.refusal);
  return messageOf(error);
}
