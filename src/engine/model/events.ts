import { traitsOf, type Action } from "./actions.ts";
import type { Amount, EventCondition, GivenCondition } from "./conditions.ts";
import { isPulse } from "./pulses.ts";
import type { Time } from "./time.ts";

/** One addend of a placement: ["die", 4], ["weapon", 0, "dagger"]. */
export type Term = [key: string, value: number, name?: string];
export type Note = [key: string, data?: Record<string, number | string>];

/** Why an event falls where it does. Keys are looked up in `lang/`. */
export interface Reason {
  sum?: Term[];
  notes?: Note[];
}

/** Orders the events of one time, lowest first. Equal ranks are simultaneous. */
export type Rank = readonly number[];

export interface Place {
  /** 0 is the surprise before round 1. */
  round: number;
  time: Time;
}

export interface Loss {
  /** An `idle` blow is one that its owner lets pass. It is kept so that it can come back, and is never shown. */
  cause: "out" | "spoiled" | "abandoned" | "cancelled" | "lapsed" | "idle";
  note?: string;
  /** The blow that spoiled it, or a wound that no blow accounts for. */
  by?: string;
  /** It was cancelled because its owner paid away the rest of its count. */
  paid?: true;
  /** It went when its owner left the fight, and comes back with them. */
  left?: true;
}

interface AnyEvent extends Place {
  id: string;
  /** Null for an event with no creature: a trap, a fuse. */
  who: string | null;
  rank: Rank;
  /** The round in which it was placed. */
  origin: number;
  why: Reason;
  /** What is done, from its owner's declaration. */
  action?: Action;
  label?: string;
  target?: string;
  secret?: boolean;
  item?: string;
  condition?: EventCondition;
  /** Where the casting, or the movement before a blow, started. */
  from?: Place;
  /** It is in a later round, and is placed again when a round opens. */
  provisional?: true;
  /** Added by the GM, so the rules never replace it. */
  extra?: true;
  /** On the begin of a spell or item that has been ruled on: only a new declaration may replace it. */
  pinned?: true;
  /** Where it stood before it was moved by hand. */
  was?: Place;
  held?: true;
  /** Its owner has ended it, but the GM has not come to it: it is a landing, or something is still ahead of it. */
  finished?: true;
  /** It was `finished` by a player, so it goes first in its moment. One finished by the GM does not, or old exports would play differently. */
  early?: true;
  lost?: Loss;
  /** Its result as a whole, from the GM or a `report`. What was rolled and wounded is among the round's observations. */
  hit?: boolean;
  /** The hit points that it took. */
  damage?: number;
  /** The saving throws that it called for. */
  saves?: { who: string; saved: boolean }[];
  /** It has been carried out in the game system, although the marker may still be on it. */
  made?: true;
  /** How many attack rolls were made for it. */
  rolls?: number;
  /** Its result came from the game system, and was not entered by the GM. */
  reported?: true;
  note?: string;
}

/** An event that is one of its owner's blows, or takes the place of one. */
interface UsesBlow {
  /** Which of its owner's blows in the round it is, and `of` how many. */
  nth?: number;
  of?: number;
  /** It stands on a spot: a time at which the rules give its owner a blow, to spend as declared. */
  spot?: true;
}

/** Each kind of event, with the fields that only it has. */
interface EventKinds {
  blow: UsesBlow & {
    /** How many blows it stands for, where the rules give a creature one event for them all. */
    strikes?: number;
    /** The weapons of a routine that is made as one event: claw, claw, bite. */
    parts?: string[];
    /** It answers a blow that met a defence. */
    counter?: true;
    /** It is struck at one who flees. */
    parting?: true;
    /** What its declaration says that a hit does. */
    onHit?: GivenCondition;
  };
  /** A held begin has no effect yet, so it keeps the time until one. */
  begin: UsesBlow & { lasts?: Time };
  effect: {
    /** The id of its begin, and the time between them. */
    begin?: string;
    lasts?: Time;
    /** The time until it comes again. */
    every?: Time;
    /** It falls after the last blow of its round, whenever that turns out to be. */
    closing?: true;
  };
  move: UsesBlow & { feet?: number };
  recovery: Record<never, never>;
  /** A condition runs out. One that another follows waits to be played, and has that other as its `condition`. */
  end: { source?: string };
  /** A condition, whose id is `source`, does its work. */
  ongoing: { source?: string; amount?: Amount };
}

export type EventKind = keyof EventKinds;
type KindField = { [K in EventKind]: keyof EventKinds[K] }[EventKind];

/** Another kind's field can be read, as undefined, but not set. */
export type EventOf<K extends EventKind> = AnyEvent & { kind: K } & EventKinds[K] & {
    [F in Exclude<KindField, keyof EventKinds[K]>]?: undefined;
  };
export type FightEvent = { [K in EventKind]: EventOf<K> }[EventKind];

/** A landing that its owner has to wait for. */
export const isOccupying = (event: FightEvent): boolean =>
  event.kind === "effect" && !!traitsOf(event.action).occupies && !event.lost;

/** It is a condition's doing, and not its creature's. */
export const isOfCondition = ({ kind }: Pick<FightEvent, "kind">): boolean => kind === "end" || kind === "ongoing";

/** A pulse, a landing, a recovery and a condition's work come when they are due. */
export const isHoldable = (event: Pick<FightEvent, "kind" | "feet">): boolean =>
  !isPulse(event) && event.kind !== "effect" && event.kind !== "recovery" && !isOfCondition(event);

/** A blow hits or misses, and so may a spell or an item as it lands. */
export const canHit = ({ kind }: Pick<FightEvent, "kind">): boolean => kind === "blow" || kind === "effect";

/** A name, where there is one, for each attack roll that an event takes. */
export function partsOf(event: { parts?: string[]; strikes?: number; label?: string }): (string | undefined)[] {
  return event.parts ?? Array.from({ length: event.strikes ?? 1 }, () => event.label);
}
