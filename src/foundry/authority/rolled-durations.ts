// A duration or a casting time may have dice. The engine has none, so they are rolled before it sees the command.
import { attempt, readCastingTime, readLasting } from "../../engine/index.ts";
import { own } from "../../util/index.ts";

/** As the readers write it: "2d4", "1d6+1". */
const FORMULA = /\d+d\d+(?:[+-]\d+(?:d\d+)?)*/;
const MOST_DICE = 1000;

const READERS = { lasts: readLasting, by: readLasting, after: readLasting, time: readCastingTime };

/** The duration under this key, if it has dice. */
function withDice(key: string, value: unknown): string | undefined {
  const reader = typeof value === "string" && own(READERS, key);
  const read = reader ? attempt(() => ({ text: reader(value) ?? "" })) : undefined;
  const counts = (read?.ok && read.text.match(/\d+(?=d\d)/g)) || [];
  return read?.ok && counts.length > 0 && counts.every((count) => +count <= MOST_DICE) ? read.text : undefined;
}

async function rolled(duration: string): Promise<string> {
  const [formula] = FORMULA.exec(duration) ?? [];
  if (!formula) return duration;
  const roll = await new Roll(formula).evaluate({ allowInteractive: false });
  return rolled(duration.replace(formula, String(Math.max(0, roll.total))));
}

/** No duration is deeper than this in a gesture. */
const DEEPEST = 16;

/** What a creature or a weapon carries is rolled each time that it is given. */
const CARRIED = ["onHit", "always"];

const fieldsOf = (typed: unknown, depth: number): [string, unknown][] =>
  typeof typed === "object" && typed && depth <= DEEPEST ? Object.entries(typed) : [];

export const hasDice = (typed: unknown, depth = 0): boolean =>
  fieldsOf(typed, depth).some(
    ([key, value]) => !!withDice(key, value) || (!CARRIED.includes(key) && hasDice(value, depth + 1)),
  );

/** A command as it was typed, with each duration's dice rolled. A length that the GM rolls is kept from the players. */
export async function withDurationsRolled(typed: unknown, depth = 0): Promise<unknown> {
  if (!hasDice(typed, depth)) return typed;
  const entries: [string, unknown][] = [];
  for (const [key, value] of fieldsOf(typed, depth)) {
    const dice = withDice(key, value);
    if (dice && key === "lasts" && game.user.isGM) entries.unshift(["rolled", true]);
    if (CARRIED.includes(key)) entries.push([key, value]);
    else entries.push([key, await (dice ? rolled(dice) : withDurationsRolled(value, depth + 1))]);
  }
  return Array.isArray(typed) ? entries.map(([, value]) => value) : Object.fromEntries(entries);
}
