import { strictClass } from "./strict.ts";

const CHANNELS = [16, 8, 0];

/** A colour as one number, which prints as CSS. */
export class Color extends Number {
  /** Takes a number, or CSS of three or six hexadecimal digits. */
  static from(given: string | number | Color): Color {
    if (typeof given !== "string") return new Color(Number(given));
    const digits = given.replace("#", "");
    return new Color(parseInt(digits.length === 3 ? digits.replace(/./g, "$&$&") : digits, 16));
  }

  get css(): string {
    return `#${this.valueOf().toString(16).padStart(6, "0")}`;
  }

  override toString(): string {
    return this.css;
  }

  mix(other: Color, weight: number): Color {
    const blend = (shift: number): number =>
      Math.round(((this.valueOf() >> shift) & 255) * (1 - weight) + ((other.valueOf() >> shift) & 255) * weight) <<
      shift;
    return new Color(CHANNELS.reduce((sum, shift) => sum + blend(shift), 0));
  }
}
strictClass(Color);
