// A spell's duration as a sheet words it, made into one that a command takes.
import { isBlank, readLasting } from "../../engine/index.ts";

/** Words that only say what a blank field does. */
export const isInstant = (text: string): boolean => /^(inst(ant(aneous)?|\.)?|none|nil|0|-)$/i.test(text.trim());

/** Empty for one with no set end. Dice are left in. Throws a refusal. */
export const spellDuration = (written: string, level: number): string =>
  (!isBlank(written) && !isInstant(written) && readLasting(written, level)) || "";
