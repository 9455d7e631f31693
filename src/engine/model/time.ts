import Fraction from "fraction.js";

/** An exact time, as a whole number or a reduced fraction: "4", "10/3". Equal times are equal strings. */
export type Time = string;

export function exact(value: number | string): Time {
  return Number.isInteger(value) ? String(value) : new Fraction(value).toFraction();
}

export function approx(time: Time): number {
  const slash = time.indexOf("/");
  return slash < 0 ? Number(time) : Number(time.slice(0, slash)) / Number(time.slice(slash + 1));
}

export function compareTimes(a: Time, b: Time): number {
  return a === b ? 0 : approx(a) - approx(b) || new Fraction(a).compare(b);
}

export const plus = (a: Time, b: Time | number): Time => (b === 0 ? a : new Fraction(a).add(b).toFraction());
export const times = (a: Time, b: Time | number): Time => new Fraction(a).mul(b).toFraction();
export const over = (a: Time | number, b: Time | number): Time => new Fraction(a).div(b).toFraction();
export const ceiling = (time: Time): number => new Fraction(time).ceil().valueOf();

/** How many blows a rate gives in a round: 3/2 gives 2, 1, 2, 1. */
export function blowsInRound(rate: string, round: number): number {
  return rate.includes("/") ? ceiling(times(rate, round)) - ceiling(times(rate, round - 1)) : Number(rate);
}

export interface Clock {
  /** Units in a round. */
  length: number;
  /** Seconds in a round. */
  seconds: number;
  /** Units in a typed "segment". */
  segment: number;
  roundsPerTurn?: number;
  /** Time runs from 0 and takes fractions. Otherwise it is whole units, from 1. */
  continuous?: boolean;
  /** Times below 1 or past the length stay in their round. */
  open?: boolean;
  /** Times are shown counting on from the fight's start. */
  running?: boolean;
}
