// A new fight, and how far one has got.
import {
  hasBegun,
  isIn,
  lastPlayed,
  markerOf,
  type Fight,
  type Preferences,
  type PreparedRound,
  type Round,
  type Variant,
} from "../model/index.ts";
import { rulesetOf } from "../rules/index.ts";
import { secondsAt } from "./calendar.ts";

export const TABLE_PREFERENCES: Preferences = { standing: true, ask: false, pause: false };

export function emptyRound(number: number, rules: Variant): Round {
  const { length } = rulesetOf(rules).clock;
  const blank = { dice: {}, declared: {}, events: [], played: null, playedCount: 0, marker: null, rulings: [] };
  return { number, rules, length, seconds: 0, units: 0, ...blank };
}

export function newFight(rules: Variant, preferences: Preferences = TABLE_PREFERENCES): Fight {
  return {
    phase: "setup",
    preferences,
    roster: [],
    sides: [],
    round: emptyRound(1, rules),
    history: [],
    standing: {},
    prepared: [],
    conditions: [],
  };
}

/** Foundry's round: 0 before the start, and 1 in surprise. */
export const roundNumber = (fight: Fight): number => (fight.phase === "setup" ? 0 : Math.max(1, fight.round.number));

/** Whole seconds since the fight began. */
export function secondsElapsed({ round }: Fight): number {
  const event = markerOf(round) ?? lastPlayed(round);
  return event ? secondsAt(round, event.time) : round.seconds;
}

export const preparedFor = (fight: Fight, round: number): PreparedRound | undefined =>
  fight.prepared.find((each) => each.round === round);

export function withPrepared(fight: Fight, round: number, more: Partial<PreparedRound>): Fight {
  const before = preparedFor(fight, round);
  const merged: PreparedRound = {
    ...before,
    ...more,
    round,
    declared: { ...before?.declared, ...more.declared },
    dice: { ...before?.dice, ...more.dice },
  };
  return { ...fight, prepared: [...fight.prepared.filter((each) => each !== before), merged] };
}

export const sidesIn = (fight: Fight): string[] => [...new Set(fight.roster.filter(isIn).map(({ side }) => side))];

/** Whether surprise can still be rolled. */
export const maySurprise = (fight: Fight): boolean => !hasBegun(fight) && !!rulesetOf(fight.round.rules).rules.surprise;
