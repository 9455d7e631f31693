import { Refused } from "../../engine/index.ts";
import { messageOf, words } from "../../foundry/index.ts";

export const causeOf = (error: unknown): string =>
  error instanceof Refused ? words.refusal(error.refusal) : messageOf(error);
