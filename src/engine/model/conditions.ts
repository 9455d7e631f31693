// Conditions: labels that hold on a creature, or on none, for a time.
import { groupBy, memoize } from "../../util/index.ts";
import type { Place, Rank } from "./events.ts";
import { fold } from "./text.ts";
import type { Time } from "./time.ts";

/** What a declaration or a command says of a condition. */
export interface ConditionTerms {
  /** A duration. Without it, until the GM ends it. */
  lasts?: string;
  /** The creature is out while it holds. */
  out?: boolean;
  /** Multiplies blows, or divides their cost: "2", "1/2". */
  rate?: Time;
  secret?: boolean;
  /** A duration: it does its work this often. */
  every?: string;
  amount?: Amount;
  /** Starts on the same creature when this one runs out. */
  then?: GivenCondition;
  /** It ends when its caster goes out. */
  sustained?: boolean;
  /** Its creature withdraws each round, unless something else is declared. */
  withdraws?: boolean;
  /** Its length was rolled by the GM, so players are not told it. */
  rolled?: boolean;
}

/** Hit points that are given, or with a minus taken: 3, "-1d6". The minus is for the whole roll. */
export type Amount = number | string;
export type GivenCondition = ConditionTerms & { label?: string };

/** A condition that an event gives when it is played. By default it has the event's label, and is on its target or owner. */
export type EventCondition = GivenCondition & { who?: string[] };

/** One condition on one creature. It is kept after it has ended, for the pages of earlier rounds. */
export interface Condition {
  id: string;
  /** Null for one that is on nobody: a wall of fire. */
  who: string | null;
  label?: string;
  out?: true;
  rate?: Time;
  /** The first round whose blows `rate` multiplies. */
  rateFrom?: number;
  secret?: true;
  every?: string;
  amount?: Amount;
  /** Where it next does its work, and how often it has. */
  next?: Place;
  times?: number;
  then?: GivenCondition;
  sustained?: true;
  /** Who sustains it, or what follows it. */
  caster?: string;
  withdraws?: true;
  rolled?: true;
  /** It was given by hand at the table, so its `rate` does not count in the round in which it ends. */
  byHand?: true;
  from: Place;
  /** The event that caused it, which may be earlier than `from`. */
  by?: string;
  /** It was given before its round was placed. */
  opening?: true;
  /** Where it runs out. */
  until?: Place;
  ended?: Place;
  /** It was ended by hand. */
  early?: true;
  /** It went with its creature's death or with its caster, and nothing is said of its end. */
  silent?: true;
  /** It ended because its creature left the fight. */
  left?: true;
}

/** A file leaves blank values out, so being out for no reason needs a word. */
export const NO_REASON = "out";

/** Reasons for being out that are stored as codes, and shown in each user's language. Any other is the GM's own words. */
export const REASON_CODES = ["dead", "defeated", "asleep", "fled", "surrendered", "dying", "down"] as const;
export const reasonCode = (reason: string | undefined): (typeof REASON_CODES)[number] | undefined =>
  reason ? REASON_CODES.find((code) => code === fold(reason)) : undefined;

export const isDead = (reason: string | undefined): boolean => reasonCode(reason) === "dead";
/** Dead, or marked as defeated in Foundry. */
export const isFallen = (reason: string | undefined): boolean => isDead(reason) || reasonCode(reason) === "defeated";

/** Out for want of hit points. */
export const isFelled = (reason: string | undefined): boolean =>
  isFallen(reason) || reasonCode(reason) === "dying" || reasonCode(reason) === "down";

export const DYING = { label: "dying", out: true, every: "1 round", amount: -1 } as const;

/** The rank of ends: before all else of their time. */
export const ENDS: Rank = [-1000];
/** Ongoing effects are just ahead of them. */
export const ONGOING: Rank = [-1001];

export const isDeath = ({ out, label }: GivenCondition): boolean => !!out && isDead(label);
export const takesPoints = (amount: Amount): boolean => String(amount).startsWith("-");

/** The conditions that have not ended. */
export const holding = memoize((all: readonly Condition[]) => all.filter((condition) => !condition.ended));
const byCreature = memoize((all: readonly Condition[]) => groupBy(all, (condition) => condition.who));

/** A creature's conditions, including those that have ended. */
export const conditionsOn = (all: readonly Condition[], who: string | null): Condition[] =>
  byCreature(all).get(who) ?? [];
export const holdingOn = (all: readonly Condition[], who: string | null): Condition[] =>
  conditionsOn(all, who).filter((condition) => !condition.ended);

export const isOutForGood = (all: readonly Condition[], who: string): boolean =>
  holdingOn(all, who).some(({ out, until, sustained }) => out && !until && !sustained);

export const regenerates = (all: readonly Condition[], who: string): boolean =>
  holdingOn(all, who).some(({ next, amount = -1 }) => !!next && !takesPoints(amount));

export const sameLabel = (a: string | undefined, b: string | undefined): boolean => fold(a ?? "") === fold(b ?? "");

/** Counted for each creature and label, so that a gap in the numbers cannot give a secret condition away. A secret one's has no label. */
export function conditionId(all: readonly Condition[], who: string | null, label?: string, secret?: boolean): string {
  const stem = `${who ?? ""}.s`;
  if (secret) return stem + (conditionsOn(all, who).filter(({ id }) => id.startsWith(stem)).length + 1);
  const earlier = conditionsOn(all, who).filter((each) => sameLabel(each.label, label));
  return `${who ?? ""}.${earlier.length + 1}.${label ?? ""}`;
}

/** The public reason that a creature is out. A condition with no end, such as death, is preferred to a timed one. */
export function reasonOut(all: readonly Condition[], who: string): string | undefined {
  const outs = holdingOn(all, who).filter((condition) => condition.out);
  const known = outs.filter((condition) => !condition.secret);
  return outs.length ? ((known.findLast(({ until }) => !until) ?? known.at(-1))?.label ?? "") : undefined;
}

/** The round in which a creature that is out comes back by itself. Infinite if it does not. */
export function returnRound(all: readonly Condition[], who: string): number {
  const rounds = holdingOn(all, who).flatMap(({ out, until }) => (out ? (until?.round ?? Infinity) : []));
  return rounds.length ? Math.max(...rounds) : Infinity;
}

/** Adds an endless condition for each creature that joins while it is out. */
export function withOuts(
  all: readonly Condition[],
  creatures: readonly { id: string; out?: string; left?: true }[],
  from: Place,
): readonly Condition[] {
  const outs = creatures.flatMap(({ id: who, out: label, left }): Condition | [] =>
    label === undefined || left
      ? []
      : { id: conditionId(all, who, label), who, ...(label && { label }), out: true, from },
  );
  return outs.length ? [...all, ...outs] : all;
}
