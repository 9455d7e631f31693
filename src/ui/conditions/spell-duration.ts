// A spell's duration as a sheet words it, made into one that a command takes.
import { inDigits, readFraction, times } from "../../engine/index.ts";

const NO_END =
  /^(perm(anent|\.)?|special|spec\.?|var(ies|iable)|indefinite|unlimited|until\b.*|see\b.*|concentration|sustained)$/;
const NO_TIME = /^(inst(ant(aneous)?|\.)?|none|nil|0|-)$/;

/** "5 rounds/level", "1d4 rds. per 2 caster levels", "1/level of the caster" */
const PER_LEVEL =
  /(\d+(?:\/\d+|\.\d+)?)(d\d+)? ?([a-z]+\.?)? ?(?:\/|\bper\b|\b(?:for )?each\b|\bx\b|×) ?(\d+)? ?(?:caster |experience )?(?:levels?|lvls?|lv|cl|l)\b\.?(?: of (?:the )?[a-z -]+$)?/;

/** "2-8 rounds" is how older books write 2d4. */
function asDice(range: string, low: string, high: string): string {
  const [least, most] = [Number(low), Number(high)];
  if (least < 1 || most <= least) return range;
  return most % least === 0 ? `${least}d${most / least}` : `1d${most - least + 1}+${least - 1}`;
}

const plain = (text: string): string =>
  inDigits(text).replace(/^(?:concentration|sustained)?[ ,(]*up to (.*?)\)?$/, "$1");

export const isInstant = (text: string): boolean => NO_TIME.test(plain(text));
export const needsLevel = (text: string): boolean => PER_LEVEL.test(plain(text));

/** Empty for one with no set end. Dice are left in, and what is not understood is left for the command to refuse. */
export function spellDuration(written: string, level: number): string {
  let text = plain(written);
  if (NO_END.test(text)) return "";
  text = text.replace(/\b(?<!d)(\d+) ?- ?(\d+)\b(?!\/)/g, asDice);
  for (let match = PER_LEVEL.exec(text); match; match = PER_LEVEL.exec(text)) {
    const [term, amount = "", die = "", given, levels = "1"] = match;
    const unit = given ?? /([a-z]{2,}\.?) ?(?:\+|plus) ?$/.exec(text.slice(0, match.index))?.[1] ?? "";
    const count = times(readFraction(amount), Math.max(1, Math.floor(level / (Number(levels) || 1))));
    text = text.replace(term, `${count}${die} ${unit}`.trim());
  }
  // "4 + 1 round/level" is all in rounds.
  text = text.replace(/^(\d+) ?\+ ?(\d+)(?= ?[a-z]{2})/, (_, a: string, b: string) => String(Number(a) + Number(b)));
  // A refusal should quote what was typed.
  return text === inDigits(written) ? written : text;
}
