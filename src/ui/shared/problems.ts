import { Refused, type Refusal } from "../../engine/index.ts";
import { messageOf, words } from "../../foundry/index.ts";

export const explain = (refusal: Refusal): string => words.refusal(refusal);

export function causeOf(error: unknown): string {
  if (error instanceof Refused) return explain(error.refusal);
  return messageOf(error);
}
