import Fraction from "fraction.js";
import { LIMITS } from "./limits.ts";

/** An exact time, as a whole number or a reduced fraction: "4", "10/3". Equal times are equal strings. */
export type Time = string;

export function exact(value: number | string): Time {
  return Number.isInteger(value) ? String(value) : new Fraction(value).toFraction();
}

export function approx(time: Time): number {
  const slash = time.indexOf("/");
  return slash < 0 ? Number(time) : Number(time.slice(0, slash)) / Number(time.slice(slash + 1));
}

/** As people type it: "7.5" where that is exact, and "20/3" where it is not. */
export function typedTime(time: Time): string {
  const decimal = String(Number(approx(time).toFixed(6)));
  return exact(decimal) === time ? decimal : time;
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
  /** The highest time is first, and `length` is where a round is taken to start. Such a clock is `open` too. */
  down?: boolean;
  /** On a clock that runs down: the round goes in passes, each counted down in turn. */
  passes?: boolean;
}

/** A time as the table says it. */
export interface SaidTime {
  time: Time;
  pass?: number;
}

/** More than any count, so that all of one pass comes before the next. */
const PASS_LENGTH = 10 * LIMITS.number;

/** Stored times always rise, so that one comparison orders every clock. On one that runs down, its first count is 1. */
export function storedTime({ down, length }: Clock, { time, pass = 1 }: SaidTime): Time {
  return down ? String((pass - 1) * PASS_LENGTH + length + 1 - approx(time)) : time;
}

/** The way back from `storedTime`. */
export function saidTime({ down, length, passes }: Clock, stored: Time): SaidTime {
  if (!down) return { time: stored };
  const earlier = Math.round(approx(stored) / PASS_LENGTH);
  const time = String(earlier * PASS_LENGTH + length + 1 - approx(stored));
  return passes ? { time, pass: earlier + 1 } : { time };
}

/** As commands and fight files write it: "17", or "pass 2, 22". */
export const writtenTime = ({ time, pass }: SaidTime): string => (pass ? `pass ${pass}, ${time}` : time);
