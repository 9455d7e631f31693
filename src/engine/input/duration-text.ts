// Durations as sheets word them, and as fields show them.
import { isBlank } from "./text.ts";
import { readLasting } from "./durations.ts";

/** Words that only say what a blank field does. */
export const isInstant = (text: string): boolean => /^(inst(ant(aneous)?|\.)?|none|nil|0|-)$/i.test(text.trim());

/** Empty for one with no set end. Dice are left in. Throws a refusal. */
export const spellDuration = (written: string, level: number): string =>
  (!isBlank(written) && !isInstant(written) && readLasting(written, level)) || "";

/** A duration as it stands in a field. "9 round" is how it is stored, and "9 rounds" reads back the same. */
export const durationText = (duration = ""): string =>
  duration.replace(/(\S*\d) (?:segment|round|turn|minute|hour|day)\b/g, (term, amount: string) =>
    /^1(\/\d+)?$/.test(amount) ? term : `${term}s`,
  );
