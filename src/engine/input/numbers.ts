import { approx, exact, LIMITS, over, plus, quoted, refuse, tidy, times, type Time } from "../model/index.ts";

/** "1½" becomes "1 1/2", and full-width digits and typographic signs become plain ones. */
export function plainDigits(text: string): string {
  return tidy(text.replace(/[¼-¾⅐-⅞]/g, " $&").normalize("NFKC"))
    .replace(/[⁄∕]/g, "/")
    .replace(/[−–—]/g, "-");
}

const DECIMAL = /^(\d{0,9})(?:[.,](\d{0,17}))?$/;
const FRACTION = /^(?:(\d{1,9})[ -]+)?(\d{1,9}) ?\/ ?(\d{1,9})$/;

function readUnsigned(text: string, value: string): Time {
  const fraction = FRACTION.exec(text);
  if (fraction) {
    const [, whole = "0", above, below] = fraction;
    if (Number(below) === 0) refuse("dividedByZero", { value });
    return plus(over(Number(above), Number(below)), Number(whole));
  }
  if (!DECIMAL.test(text) || !/\d/.test(text)) refuse("notANumber", { value });
  if (/^[1-9]\d{0,2},\d{3}$/.test(text)) refuse("ambiguousNumber", { value });
  return exact(Number(text.replace(",", ".")));
}

/** A number as people type it, exactly: 3, "3 / 2", "1 1/2", "1½", "1,5". */
export function readFraction(input: unknown): Time {
  const value = quoted(input);
  if (typeof input === "number" && Math.abs(input) > LIMITS.number) refuse("tooBig", { value, most: LIMITS.number });
  if ((typeof input !== "string" && typeof input !== "number") || String(input).length > LIMITS.text) {
    refuse("notANumber", { value });
  }
  const [, sign, digits = ""] = /^([+-]?) ?(.*)$/.exec(plainDigits(String(input))) ?? [];
  const size = readUnsigned(digits, value);
  if (approx(size) > LIMITS.number) refuse("tooBig", { value, most: LIMITS.number });
  return sign === "-" ? times(size, -1) : size;
}

export function readNumber(input: unknown, least: number = -LIMITS.number, most: number = LIMITS.number): number {
  const number = approx(readFraction(input));
  return number < least || number > most ? refuse("outOfRange", { value: quoted(input), least, most }) : number;
}

export function readWhole(input: unknown, least?: number, most?: number): number {
  const number = readNumber(input, least, most);
  return Number.isInteger(number) ? number : refuse("notWhole", { value: quoted(input) });
}

export function readBlows(input: unknown): string {
  const rate = readFraction(input);
  const number = approx(rate);
  return number <= 0 || number > LIMITS.blows ? refuse("badBlows", { value: quoted(input), most: LIMITS.blows }) : rate;
}

/** A length in feet, with or without its unit: 6, "6'", "3.5 ft". */
export function readFeet(input: unknown): number {
  return readNumber(typeof input === "string" ? tidy(input).replace(/ ?(['’′]|ft\.?|feet|foot)$/i, "") : input, 0);
}
