// A condition may be given dice for its duration. The engine has none, so they are rolled before it sees the command.
import { LIMITS, plainDigits } from "../../engine/index.ts";

/** "2d4", "d6 + 1", "1d4+1d6" */
const FORMULA = /(?<![\w/.,])(?:\d{1,3} ?\+ ?)?\d{0,2}d\d{1,3}(?: ?[+-] ?\d{0,2}d\d{1,3}| ?[+-] ?\d{1,3}(?![\d/.,]))*/i;

async function rolled(duration: string): Promise<string> {
  const text = plainDigits(duration);
  const [formula] = FORMULA.exec(text) ?? [];
  if (!formula || /d0+\b/i.test(formula)) return duration;
  const roll = await new Roll(formula.toLowerCase().replace(/\bd/g, "1d")).evaluate({ allowInteractive: false });
  return rolled(text.replace(formula, String(Math.max(0, roll.total))));
}

/** No condition's duration is deeper than this in a gesture. */
const DEEPEST = 5;

const fieldsOf = (typed: unknown, depth: number): [string, unknown][] =>
  typeof typed === "object" && typed && depth <= DEEPEST ? Object.entries(typed) : [];

const isDice = (key: string, value: unknown): value is string =>
  (key === "lasts" || key === "by") && typeof value === "string" && value.length <= LIMITS.text && FORMULA.test(value);

export const hasDice = (typed: unknown, depth = 0): boolean =>
  fieldsOf(typed, depth).some(([key, value]) => isDice(key, value) || hasDice(value, depth + 1));

/** A command as it was typed, with each duration's dice rolled. */
export async function withDurationsRolled(typed: unknown, depth = 0): Promise<unknown> {
  if (!hasDice(typed, depth)) return typed;
  const entries: [string, unknown][] = [];
  for (const [key, value] of fieldsOf(typed, depth))
    entries.push([key, await (isDice(key, value) ? rolled(value) : withDurationsRolled(value, depth + 1))]);
  return Array.isArray(typed) ? entries.map(([, value]) => value) : Object.fromEntries(entries);
}
