// Refuses early a fight file that is on its way to pass the limit of events.
import { own } from "../../util/index.ts";
import { approx, at, eventsIn, LIMITS, refuse, type Fight } from "../model/index.ts";
import type { FightFile, FileRound } from "./read.ts";

function refuseEvents(count: number): void {
  if (count > LIMITS.events) refuse("tooManyEvents", { most: LIMITS.events });
}

/** Before anything is played: the blows that its combatants have, on their sheets or by declaration. */
export function refuseBlows({ combatants, rounds }: FightFile): void {
  let count = 0;
  for (const { declare } of rounds) {
    for (const each of combatants) {
      const { blows, routine } = { ...each.sheet, ...each, ...own(declare, each.id) };
      count += blows ? approx(blows) : (routine?.length ?? 1);
    }
    at("rounds", () => refuseEvents(count));
  }
}

const isPlain = ({ declare, rulings, stop }: FileRound): boolean => !declare && !rulings && stop === undefined;

/** So many events are made in a few seconds. */
const SAMPLE = 100_000;

/** The events in a round, among the latest rounds that have `SAMPLE` between them. A smaller fight has no pace. */
function paceOf({ round, history }: Fight): number {
  let count = 0;
  for (const [i, { events }] of [...history, round].reverse().entries()) {
    count += events.length;
    if (count >= SAMPLE) return count / (i + 1);
  }
  return 0;
}

/**
 * After `played`, the first of `rounds`. In the plain rounds that follow a plain one, nobody goes out and nothing is cancelled,
 * so each has about as many events. Half is counted, since a fraction of a blow makes rounds differ. A fight that is
 * large already is taken to keep its pace, whatever it goes on to declare or rule.
 */
export function refuseEventsToCome(fight: Fight, [played, ...later]: FileRound[]): void {
  if (played?.stop !== undefined) return;
  const { round, history } = fight;
  const end = later.findIndex((each) => !isPlain(each));
  const plain = played && isPlain(played) ? (round.playedCount * (end < 0 ? later.length : end)) / 2 : 0;
  refuseEvents(eventsIn(history) + round.events.length + Math.max(plain, paceOf(fight) * later.length));
}
