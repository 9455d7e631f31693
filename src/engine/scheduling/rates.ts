// Haste and slow: what a creature's conditions make of its rate.
import {
  comparePlaces,
  compareTimes,
  conditionsOn,
  fold,
  LIMITS,
  times,
  type Condition,
  type Fight,
  type Time,
} from "../model/index.ts";
import { rulesetOf } from "../rules/index.ts";
import { endsWithRound, firstTime } from "./calendar.ts";

/** A cost is divided while the condition holds. Blows are multiplied for the whole of a round that was placed under it. */
export function conditionRate({ conditions, round }: Fight, who: string): Time {
  const counts = ({ rateFrom = 0, ended, early, opening, until, byHand }: Condition): boolean => {
    if (rulesetOf(round.rules).scheduling.chained) return !ended;
    const start = { round: round.number, time: firstTime(round) };
    // One given before the dice for three rounds ends as the fourth begins, and does not count in that round.
    if (opening && until && !endsWithRound(round) && comparePlaces(until, start) <= 0) return false;
    const endsNow = until?.round === round.number && !(opening && endsWithRound(round));
    if (byHand && endsNow && round.number > Math.max(1, rateFrom)) return false;
    return rateFrom <= round.number && (!ended || (!early && ended.round === round.number));
  };
  const rates = conditionsOn(conditions, who).flatMap((each) =>
    each.rate && counts(each) ? [[each.label ? fold(each.label) : each.id, each.rate] as const] : [],
  );
  const product = [...new Map(rates).values()].reduce(times, "1");
  // Together they stay within the limits of one.
  return [`1/${LIMITS.blows}`, product, `${LIMITS.blows}`].sort(compareTimes)[1]!;
}
