// Movement as stat blocks print it. Of several rates, the first counts.
//
//   line = mode? number unit? "a round"? mode? (other rates and notes)
import { LIMITS, quoted, refuse } from "../model/index.ts";
import { Cursor } from "./cursor.ts";
import { readFeet, readGround } from "./lengths.ts";
import { plainDigits } from "./numbers.ts";

const MODE =
  /^(?:fl(?:y|ying|ies|ight)?|sw(?:im(?:ming|s)?)?|br|burrow(?:ing)?|cl(?:imb(?:ing)?)?|walk(?:ing)?|land|ground|base|crawl(?:ing)?|hop|jp|jump(?:ing)?|leap(?:ing)?|glid(?:e|ing)|hover(?:ing)?|float(?:ing)?|levitat(?:e|ing)|wb|web|(?:un)?(?:mounted|armou?red)|speed|move(?:ment)?|mv|(?:in|on) [a-z]+|see [a-z]+|special)\b[.:]?/;
/** Only halves and quarters are fractions: 6/18 is two rates. */
const NUMBER = /^(?:(?:\d+[ -])?(?:1\/[24]|3\/4)(?!\d)|\d*[.,]\d+|\d+)/;
const UNIT = /(?:''|["']|(?:ft|feet|foot|in(?! [a-z])|inch|inches|yds?|yards?|m|met(?:re|er)s?)\b\.?)/;
const FIRST_UNIT = new RegExp(`^${UNIT.source}`);
const LATER_UNIT = new RegExp(`^(?:/+ ?\\d+ ?|or \\d+ ?)+(${UNIT.source})`);
const A_ROUND = /^(?:\/|per|a|each) ?(?:melee |combat )?r(?:(?:ou)?n?d)?\b\.?/;
const STILL = /^(?:nil|none|no move(?:ment)?|n\/a|-+|immobile|stationary|can(?:no|')t move)(?: ?\([^\d()]*\))?\.?$/;
/** Before the next rate, these would change the first: another span of time, a sum, a range or a unit. */
const CHANGES =
  /^(?:[-x×]|\+.|to\b|\* ?\d+$)|^[^\d]*?\b(?:per|each|every|plus|minus|times|doubled?|half|halved|turns?|seg(?:ment)?s?|sec(?:ond)?s?|min(?:ute)?s?|h(?:ou)?rs?|days?|levels?|yards?|met(?:re|er)s?|squares?|hexes|miles?)\b|^\( ?[+x×] ?\d|^(?:\/|in) ?\d+ ?(?:r(?:(?:ou)?n?d)?|turn|seg(?:ment)?|s(?:ec(?:ond)?)?|min(?:ute)?|h(?:ou)?r|day)s?\b/;

/** AD&D prints 12 for 120 feet. Its rates come in threes, and feet in fives. Undefined where it could be either. */
function unitOfBare(line: string): string | undefined {
  const rates = line.match(/\d+/g)!.map(Number);
  const [first = 0, fastest] = [rates[0], Math.max(...rates)];
  if (first % 5 === 0 && (first === 0 || first >= 30 || fastest > 60)) return "'";
  if (rates.some((rate) => rate % 5 !== 0)) return fastest <= 60 ? '"' : undefined;
  return rates.every((rate) => rate % 3 === 0) && fastest < 50 ? undefined : "'";
}

/** The first rate and its unit, if nothing after it could change it. */
function firstRate(line: string): string | undefined {
  if (STILL.test(line)) return "0";
  const text = new Cursor(line);
  const mode = text.take(MODE);
  const number = text.take(NUMBER)?.[0];
  if (!number) return undefined;
  const unit = text.take(FIRST_UNIT)?.[0] ?? LATER_UNIT.exec(text.rest)?.[1];
  const isFeet = text.take(A_ROUND) ?? (!mode && !text.rest);
  // With no unit, 1/4 could be two rates.
  if (CHANGES.test(text.rest) || (!unit && /^\d\/\d$/.test(number))) return undefined;
  // An unknown word after a slash could be a span of time, and after a bare number it could be a unit.
  const word =
    /^\/ ?(?=[a-z])/.test(text.rest) || (!unit && /^\(?(?!or |[a-e]\)|[a-z]{3,} [a-z ]*\d)[a-z]/.test(text.rest));
  if (word && !MODE.test(text.rest.replace(/^[/(] ?/, ""))) return undefined;
  if (!unit && /^[\d.]./.test(text.rest)) return undefined;
  const scale = unit ?? (isFeet ? "'" : unitOfBare(line));
  return scale && `${number} ${scale}`;
}

/** Feet a round: 12", 120' (40'), "30 ft., fly 60 ft.", 6"/18", "Nil". */
export function readMovement(input: unknown): number {
  if (typeof input !== "string" || input.length > LIMITS.text) return readFeet(input);
  const line = plainDigits(input.replace(/″/g, '"')).toLowerCase().replace(/[‘’′]/g, "'").replace(/[“”]/g, '"');
  // A plain number out of range has its own refusal.
  if (/^[+-][\d.]+$/.test(line)) return readGround(input);
  return readGround(input, firstRate(line) ?? refuse("notADistance", { value: quoted(input) }));
}
