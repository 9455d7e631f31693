// What was seen at the table, and the questions that it raised. What was seen never changes; what it belongs `to` may.
import { findIn } from "../../util/index.ts";
import type { GivenCondition } from "./conditions.ts";
import type { Fight, Round } from "./fight.ts";

/** An attack roll, or a spell or an item being used. */
export interface Roll {
  kind: "attack" | "use";
  /** Other creatures with the same sheet, any of whom may have made it. */
  others?: string[];
  /** Left out where the game system does not say. */
  hit?: boolean;
  target?: string;
  /** Whom its user had targeted, which may be left over from an earlier blow. */
  targeted?: string;
  /** The name of the weapon or spell, and the game system's id for it. */
  weapon?: string;
  item?: string;
  /** The chat card that it was rolled from. */
  card?: string;
  /** It replaces the roll before. */
  again?: boolean;
  /** Players may not learn `hit`, or which spell or item was used. */
  secret?: boolean;
  /** The spell is known to wound nobody. */
  harmless?: boolean;
}

/** One change of one creature's hit points. */
export interface Wound {
  kind: "wound" | "healing";
  amount: number;
  /** The hit points that it has now. */
  left?: number;
  /** Only temporary points changed. */
  temporary?: boolean;
  /** Where the game system says that it came from: a roll's id or card, or else a creature and its item. */
  source?: { roll?: string; who?: string; item?: string };
  /** The game system spoils a spell at this wound, whatever our own rules say. */
  spoils?: boolean;
  /** It is an ongoing effect's doing, and so no blow's. `event` is that effect's stop, if it had one. */
  ongoing?: { event?: string; written?: PointsChange };
}

/** What is added to a sheet's hit points, and to its temporary ones. */
export interface PointsChange {
  points: number;
  temporary?: number;
}

/** What has been concluded of an observation. With nothing concluded it stands alone. */
export interface Conclusion {
  event?: string;
  /** A roll's place in its event's routine, from 0. */
  part?: number;
  /** The roll that a wound came from. */
  roll?: string;
  /** Whom the blow was aimed at when a roll that names nobody was made. */
  aimed?: string;
  /** Whom the GM says that a roll was at. */
  target?: string;
  /** It came early, when this many of the round's events had been played. A roll waits for its creature's next blow, and a wound for `event`. */
  waits?: number;
  /** The rolls and events that a wound may have come from. */
  among?: string[];
  /** A roll that was made again, or a mistaken wound and the healing that put it back. */
  takenBack?: boolean;
}

/** `id` is the same on every client, so that it counts once. */
export type Sighting<T = Roll | Wound> = T & { id: string; who: string };

export type Observation<T = Roll | Wound> = Sighting<T> & {
  /** Its place among all of the fight's observations. */
  serial: number;
  /** The round in which it was seen, and how many of that round's events had been played. */
  round: number;
  played: number;
  to?: Conclusion;
};

export const isRoll = (seen: Observation): seen is Observation<Roll> => !("amount" in seen);
export const isWound = (seen: Observation): seen is Observation<Wound> => seen.kind === "wound";

const NONE: readonly Observation[] = [];
export const observationsIn = (round: Round): readonly Observation[] => round.observations ?? NONE;

/** An observation is kept in the round of its event, which need not be the one in which it was seen. */
export function roundKeeping({ round, history }: Fight, id: string | undefined): Round | undefined {
  const keeps = (each: Round): boolean => !!findIn(observationsIn(each), id);
  return keeps(round) ? round : history.findLast(keeps);
}

export function observationOf(fight: Fight, id: string | undefined): Observation | undefined {
  const round = roundKeeping(fight, id);
  return round && findIn(observationsIn(round), id);
}

/** This round and the last, oldest first. Nothing older is joined to anything unasked. */
export const recentRounds = ({ round, history }: Fight): Round[] => [...history.slice(-1), round];

export const bySerial = (a: Observation, b: Observation): number => a.serial - b.serial;
export const recentObservations = (fight: Fight): Observation[] =>
  recentRounds(fight).flatMap(observationsIn).sort(bySerial);

export const ANSWERS = {
  /** Does a wound that no blow accounts for spoil the spell? */
  spoiled: ["yes", "no"],
  /** Is a creature at 0 hit points dead? */
  dead: ["yes", "no"],
  /** Is a character at 0 dying, and is one that regenerates down? */
  dying: ["yes", "dead", "no"],
  down: ["yes", "dead", "no"],
  /** Does one who is hit get what the blow carries? "no" is a save. */
  save: ["yes", "no"],
  /** Is one who is dead, dying or down, and has been healed, back in? */
  back: ["yes", "no"],
  morale: ["no", "flee", "surrender"],
} as const;

export interface Question {
  id: string;
  kind: keyof typeof ANSWERS;
  who: string[];
  /** The spell's landing, or for a save the blow; and the wound. */
  event?: string;
  wound?: string;
  /** The hit points lost, for a spell; those that are left; or for morale the losses at which it is tested. */
  figure?: number;
  side?: string;
  /** What is saved against. Its lengths may be dice. */
  condition?: GivenCondition;
}
