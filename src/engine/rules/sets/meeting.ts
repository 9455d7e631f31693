// Under the two sets with segments: what creatures' blows do to each other's. A charge is met, and a tie gives further blows.
import { findIn, groupBy } from "../../../util/index.ts";
import { compareRanks, isPlainStrike, isStrike, traitsOf, type Note, type Rank } from "../../model/index.ts";
import type { Fighter, RoundFacts } from "../types.ts";
import {
  afterLanding,
  closed,
  LEADING,
  noted,
  rankInSegment,
  shifted,
  type InSegment,
  type SegmentOptions,
} from "./by-segment.ts";

/** Everybody's placements, changed where they stand. */
class Order {
  readonly fighters: readonly Fighter[];
  readonly options: SegmentOptions;
  readonly placed: Map<string, InSegment[]>;

  constructor(fighters: readonly Fighter[], placements: InSegment[], options: SegmentOptions) {
    this.fighters = fighters;
    this.options = options;
    this.placed = groupBy(placements, ({ who }) => who);
  }

  targetOf(fighter: Fighter): Fighter | undefined {
    return fighter.target === fighter.id ? undefined : findIn(this.fighters, fighter.target);
  }

  /** A creature's first blow, or its first in the segment of another blow. */
  blowOf({ id, action }: Fighter, beside?: InSegment): InSegment | undefined {
    const segment = ({ time }: InSegment): number =>
      this.options.carryOver ? time : Math.min(time, this.options.segments);
    const fits = (each: InSegment): boolean => each.kind === "blow" && (!beside || segment(each) === segment(beside));
    return isStrike(action) ? this.placed.get(id)?.find(fits) : undefined;
  }

  rankOf({ who, kind, time, rank }: InSegment): Rank {
    return rank ?? rankInSegment(kind, findIn(this.fighters, who)!, time, this.options);
  }

  replace(old: InSegment, ...blows: InSegment[]): void {
    this.placed.set(
      old.who,
      this.placed.get(old.who)!.flatMap((each) => (each === old ? blows : each)),
    );
  }

  /** Each charge at somebody, the earliest first. On a tie, the one whom its target aims at, and then by the roster. */
  charges(): { charger: Fighter; target: Fighter }[] {
    const all = this.fighters.flatMap((charger) => {
      const [target, blow] = [this.targetOf(charger), this.blowOf(charger)];
      return traitsOf(charger.action).charges && target && blow ? { charger, target, time: blow.time } : [];
    });
    const awaited = ({ charger, target }: (typeof all)[number]): number => Number(target.target === charger.id);
    return all.sort((a, b) => a.time - b.time || awaited(b) - awaited(a));
  }
}

const isInMelee = ({ action }: Fighter): boolean => isPlainStrike(action) && !traitsOf(action).shoots;

/** Those who would cross a gap to attack a creature that is charging at them. */
function awaitingChargers(fighters: readonly Fighter[], options: SegmentOptions): Fighter[] {
  return fighters.filter((fighter) => {
    const charger = isInMelee(fighter) && fighter.gap ? findIn(fighters, fighter.target) : undefined;
    if (charger?.target !== fighter.id || !traitsOf(charger.action).charges) return false;
    return charger.landing !== Infinity && closed(charger, options).move !== Infinity;
  });
}

/** The charger covers the ground, so they stand, and their blows wait until it is there. */
function awaitChargers(order: Order, waiting: readonly Fighter[]): void {
  for (const fighter of waiting) {
    const [arrival, first] = [order.blowOf(order.targetOf(fighter)!), order.blowOf(fighter)];
    if (!arrival || !first || first.time >= arrival.time) continue;
    const last = Math.max(arrival.time, order.options.segments);
    const later = (blow: InSegment): number =>
      Math.max(blow.time, Math.min(last, blow.time + arrival.time - first.time));
    order.placed.set(
      fighter.id,
      order.placed.get(fighter.id)!.map((blow) => shifted(blow, later(blow), ["awaitsCharge"])),
    );
  }
}

/** One who is set strikes as the first charge arrives. So does an attacker with the longer weapon, if it has not yet. */
function meetCharges(order: Order): void {
  for (const { charger, target } of order.charges()) {
    const { time } = order.blowOf(charger)!;
    const first = order.blowOf(target);
    if (traitsOf(target.action).awaitsCharge && !first && target.landing !== Infinity) {
      const why = { notes: [["setAgainst"] satisfies Note] };
      const blow: InSegment = { who: target.id, kind: "blow", time, nth: 1, of: 1, target: charger.id, why };
      order.placed.set(target.id, afterLanding([blow], [target]));
    } else if (isInMelee(target) && target.weaponLength > charger.weaponLength && first) {
      const segment = Math.max(time, target.landing ?? 0);
      if (segment >= first.time) continue;
      // It does not set off if the charge gets there first.
      const from = (first.from ?? segment) < segment ? first.from : undefined;
      order.replace(first, { ...shifted(first, segment, ["meetsCharge"]), from });
    }
  }
}

const hasNote = ({ why }: InSegment, key: string): boolean => !!why.notes?.some(([each]) => each === key);

/** Where a charger and its target strike in one segment, the longer weapon leads, and equal ones strike together. */
function leadByLength(order: Order): void {
  const clashes = order.charges().filter(({ charger, target }) => order.blowOf(target, order.blowOf(charger)));
  const blowsOf = ({ charger, target }: (typeof clashes)[number]): [InSegment, InSegment] => {
    const charge = order.blowOf(charger)!;
    return [charge, order.blowOf(target, charge)!];
  };
  const equals = clashes.filter(({ charger, target }) => charger.weaponLength === target.weaponLength);
  for (const clash of clashes.filter((each) => !equals.includes(each))) {
    const longer = blowsOf(clash)[clash.charger.weaponLength > clash.target.weaponLength ? 0 : 1];
    if (!hasNote(longer, "longerLeads")) order.replace(longer, { ...noted(longer, ["longerLeads"]), rank: LEADING });
  }

  // A lead, or the option `ties`, may have parted equals. Joining one pair can part another.
  for (let parted = true; parted;) {
    parted = false;
    for (const clash of equals) {
      const [early, late] = blowsOf(clash).sort((a, b) => compareRanks(order.rankOf(a), order.rankOf(b)));
      if (compareRanks(order.rankOf(early), order.rankOf(late)) === 0 || hasNote(early, "goesFirst")) continue;
      order.replace(late, { ...late, rank: order.rankOf(early) });
      parted = true;
    }
  }
}

/** Between two who fight each other on tied dice, a much faster weapon strikes again. */
function addTieBlows(order: Order, baseOf: (fighter: Fighter) => number): void {
  const duels = (fighter: Fighter): boolean =>
    isInMelee(fighter) && fighter.blows === 1 && fighter.factor !== undefined;
  for (const fast of order.fighters.filter(duels)) {
    const slow = order.targetOf(fast);
    if (!slow || !duels(slow) || slow.target !== fast.id) continue;
    if (slow.side === fast.side || baseOf(slow) !== baseOf(fast)) continue;
    const [first, answer] = [order.blowOf(fast), order.blowOf(slow)];
    const difference = slow.factor! - fast.factor!;
    if (!first || !answer || difference <= 0 || difference < Math.min(2 * fast.factor!, 5)) continue;
    // One that has to move first may not get there before the other strikes.
    if ((first.time - answer.time || compareRanks(order.rankOf(first), order.rankOf(answer))) >= 0) continue;
    const why = { notes: [["tieBlow", { fast: fast.factor!, slow: slow.factor! }] satisfies Note] };
    const further = { who: fast.id, kind: "blow", why } as const;
    const blows: InSegment[] = [first, { ...further, time: first.time, rank: [...order.rankOf(first), 0] }];
    if (difference >= 10) blows.push({ ...further, time: answer.time, rank: order.rankOf(answer) });
    order.replace(first, ...blows.map((blow, i) => ({ ...blow, nth: i + 1, of: blows.length })));
  }
}

/**
 * Places `fighters` by `place`, and then lets their blows meet the others'.
 * That is settled with the round: what is declared once play has begun is placed by itself.
 */
export function withMeetings(
  fighters: readonly Fighter[],
  { everyone, options, anew, now, edition = 1 }: RoundFacts<SegmentOptions>,
  baseOf: (fighter: Fighter) => number,
  place: (fighters: readonly Fighter[]) => InSegment[],
): InSegment[] {
  const all = anew && now !== undefined ? [] : everyone();
  const tieBlows = options.tieBlows && options.ties.includes("speed");
  if (!all.some(({ action }) => tieBlows || traitsOf(action).charges)) return place(fighters);
  const waiting = edition > 1 ? awaitingChargers(all, options) : [];
  const standing = all.map((fighter) => (findIn(waiting, fighter.id) ? { ...fighter, gap: 0 } : fighter));
  const order = new Order(standing, place(standing), options);
  awaitChargers(order, waiting);
  meetCharges(order);
  leadByLength(order);
  if (tieBlows) addTieBlows(order, baseOf);
  return fighters.flatMap(({ id }) => order.placed.get(id) ?? []);
}
