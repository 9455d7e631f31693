import english from "../lang/en.json" with { type: "json" };
import { Words, type Refusal, type Say } from "../src/engine/index.ts";

export const say: Say = (key, data = {}) => {
  const text = key
    .split(".")
    .reduce<unknown>((table, part) => (table as Record<string, unknown> | undefined)?.[part], english);
  return typeof text === "string"
    ? text.replace(/\{(\w+)\}/g, (slot, name: string) => String(data[name] ?? slot))
    : key;
};

/** The module's own English, for the command line. */
export const words = new Words(say);
export const describeRefusal = (refusal: Refusal): string => words.refusal(refusal);
