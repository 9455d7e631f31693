// What the two sets with ten segments and a die for each side have in common.
import {
  isTimed,
  traitsOf,
  type Clock,
  type EventKind,
  type Note,
  type Rank,
  type Reason,
  type Term,
} from "../../model/index.ts";
import { CHARGE_ROUNDS, meleeRangeOption, stepsOver } from "../closing.ts";
import { dieOptions, numberOption, surpriseOptions, switchOption, tieOption, tieRank } from "../options.ts";
import { delayTerm, moveTerms, tenMinutes, total } from "../sums.ts";
import { EFFECTS, type Fighter, type OptionSpec, type PlacedKind, type Placement } from "../types.ts";

export type SegmentOptions = {
  roundSeconds: number;
  segments: number;
  die: number;
  wins: string;
  ties: string;
  weaponSpeed: boolean;
  spacing: number;
  carryOver: boolean;
  tieBlows: boolean;
};

export type InSegment = Placement & { time: number };

export const segmentOptions = (wins: "low" | "high", weaponSpeed: boolean, spacing: number): OptionSpec[] => [
  numberOption("roundSeconds", 60, 1, 600),
  numberOption("segments", 10, 2, 60),
  ...dieOptions(6, wins),
  tieOption("none", "speed", "dexterity"),
  switchOption("tieBlows", false),
  switchOption("weaponSpeed", weaponSpeed),
  numberOption("spacing", spacing, 1, 10),
  switchOption("carryOver", true),
  ...surpriseOptions(),
  switchOption("spoiledAtBegin", true),
  meleeRangeOption(10),
  switchOption("partingBlows", true),
  numberOption("deadAt", -10, -100, 0),
];

export const SEGMENT_USES = [
  "blows",
  "weapon",
  "speed",
  "reaction",
  "dexterity",
  "routine",
  "move",
  "weaponLength",
  "movement",
  "charge",
  "set",
];

/** Between the begins and the other blows of a segment. */
export const LEADING = [1];

export const segmentClock = (options: SegmentOptions): Clock => ({
  length: options.segments,
  seconds: options.roundSeconds,
  segment: 1,
  roundsPerTurn: tenMinutes(options.roundSeconds),
});

/** A blow can be moved by the other side's blows and dice. */
export const placesAlone = ({ action }: Fighter): boolean => isTimed(action) || !!traitsOf(action).charges;

export const speedOfFactor = (factor: number): number => Math.max(0, Math.floor((factor - 1) / 3));

function weaponDelay({ speed, factor = 0 }: Fighter): number {
  return speed === undefined ? speedOfFactor(factor) : Math.ceil(speed);
}

/** With no weapon to give a factor, it is the lowest one that has the creature's delay. */
function factorOf({ factor, speed = 0 }: Fighter): number {
  return factor ?? (speed > 0 ? 3 * Math.ceil(speed) + 1 : Math.ceil(speed));
}

/** The creature, with the segments that it takes to close as its `move`. A charge goes twice as fast. */
export function closed(fighter: Fighter, { segments }: SegmentOptions): Fighter {
  const feet = ((traitsOf(fighter.action).charges ? 2 : 1) * fighter.movement) / segments;
  return fighter.gap ? { ...fighter, move: stepsOver(fighter.gap, feet) } : fighter;
}

export function speedTerms(fighter: Fighter, options: SegmentOptions): Term[] {
  if (!traitsOf(fighter.action).weaponSpeed || !options.weaponSpeed) return [];
  return fighter.weapon || (fighter.speed ?? fighter.factor) ? [delayTerm(weaponDelay(fighter), fighter.weapon)] : [];
}

export function rankInSegment(kind: EventKind, fighter: Fighter, _time: number, { ties }: SegmentOptions): Rank {
  if (kind === "effect") return EFFECTS;
  return kind === "begin" ? [0] : [2, ...tieRank(ties, { speed: factorOf(fighter), dexterity: -fighter.dexterity })];
}

export function noted({ why, ...placement }: InSegment, note: Note): InSegment {
  return { ...placement, why: { ...why, notes: [...(why.notes ?? []), note] } };
}

export function shifted({ rank: _rank, ...placement }: InSegment, time: number, note: Note): InSegment {
  return { ...noted(placement, note), time };
}

/** Places one creature from its base segment. `blows` gives the sum behind each blow. */
export function placeFromBase(
  fighter: Fighter,
  base: Term,
  options: SegmentOptions,
  blows: () => Term[][],
): InSegment[] {
  const placed = (kind: PlacedKind, sum: Term[]): InSegment => {
    const why: Reason = { sum };
    return { who: fighter.id, kind, time: total(sum), why };
  };
  const { idle, moves, timed, charges, awaitsCharge } = traitsOf(fighter.action);
  if (idle || awaitsCharge || fighter.landing === Infinity || fighter.move === Infinity) return [];
  if (moves) return [{ ...placed("move", [base]), nth: 1 }];
  if (timed) return [placed("begin", [base, ...moveTerms(fighter)])];
  if (charges) {
    const run = fighter.move ? { from: base[1] } : {};
    const blow = { ...placed("blow", [base, ["charge", fighter.move]]), nth: 1, of: 1, ...run };
    return [fighter.chargedLately ? noted(blow, ["chargedAgain", { rounds: CHARGE_ROUNDS }]) : blow];
  }
  const last = options.segments;
  const all = blows().map((sum, i) => ({ ...placed("blow", sum), nth: i + 1, of: fighter.blows }));
  const [first, ...others] = all;
  if (!first) return [];
  const opener: InSegment = fighter.move ? { ...first, from: base[1] } : first;
  if (first.time > last) return [opener];
  return [opener, ...others.map((blow) => (blow.time > last ? shifted(blow, last, ["lastSegment"]) : blow))];
}

/** Nothing new happens before a spell from an earlier round has landed. */
export function afterLanding(placements: InSegment[], fighters: readonly Fighter[]): InSegment[] {
  const landings = new Map(fighters.map((fighter) => [fighter.id, fighter.landing ?? 0]));
  return placements.map((placement) => {
    const landing = landings.get(placement.who) ?? 0;
    return placement.time < landing ? shifted(placement, landing, ["afterLanding"]) : placement;
  });
}
