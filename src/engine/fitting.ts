// Fits a creature's new placements to the part of the round that is left. `cut` is where that part begins.
import { defined } from "../util/index.ts";
import { traitsOf } from "./actions.ts";
import { rulesetFor } from "./actors.ts";
import { effectOf } from "./deeds.ts";
import type { Fight, FightEvent, Note, Round } from "./fight.ts";
import { comparePlaces, isLate, justAfter, type Cut } from "./order.ts";
import type { Plan } from "./plans.ts";
import { isOpenSpot, spend } from "./spots.ts";

type Fit = (fight: Fight, plan: Plan, placed: FightEvent[], cut: Cut | undefined) => FightEvent[];

/** A blow that stays where it is, to be made under the present declaration. */
function stayed(round: Round, { pinned: _pinned, ...spot }: FightEvent): FightEvent {
  return defined({
    ...spot,
    origin: round.number,
    provisional: (spot.provisional && spot.round > round.number) || undefined,
  });
}

const oldSpots = ({ replaced }: Plan): FightEvent[] =>
  replaced.filter((event) => (event.pinned ? event.spot : isOpenSpot(event)));

/** Where blows are spent: the spots later than the cut, and any that it still has at this very time. */
const ontoSpots: Fit = (fight, plan, placed, cut) => {
  const { round } = fight;
  const { fighter, past, kept, replaced } = plan;
  const isLater = (event: FightEvent): boolean => !cut || comparePlaces(event, cut) > 0;
  const isNow = (event: FightEvent): boolean => !!cut && comparePlaces(event, cut) === 0;
  const { moves, idle } = traitsOf(fighter.action);
  const engaged = placed.some((event) => event.spot) || !(moves || idle);

  const staying = oldSpots(plan)
    .filter((spot) => engaged && (spot.was || isNow(spot)))
    .map((spot) => stayed(round, spot));
  const used = [...past, ...kept, ...staying].filter(
    (event) => event.spot && event.origin === round.number && event.lost?.cause !== "out",
  );
  const isUsed = (spot: FightEvent): boolean => used.some((event) => comparePlaces(event.was ?? event, spot) === 0);
  const spots = placed.filter((event) => event.spot && isLater(event) && !isUsed(event));

  // Pulses and recoveries. One at this very time stays, and nobody misses a recovery that is still to come.
  const others = placed.flatMap((event) => {
    const same = (each: FightEvent): boolean =>
      each.kind === event.kind && comparePlaces(each.was ?? each, event) === 0;
    if (event.spot || [...past, ...kept].some((each) => same(each) && each.lost?.cause !== "out")) return [];
    const old = replaced.find(same);
    if (old && (old.was || isNow(old))) return [old];
    return isLater(event) || (event.kind === "recovery" && !isLate(event, cut!)) ? [event] : [];
  });
  return [...spend(fight, fighter, [...staying, ...spots], kept), ...others];
};

/** On a running clock: its next blow stays where it stands, and the rules count on from there. */
const ontoClock: Fit = (fight, plan, placed) => {
  const { round } = fight;
  const { fighter, kept } = plan;
  const staying = fighter.next === undefined ? [] : [stayed(round, oldSpots(plan)[0]!)];
  const cancelled = kept.filter((event) => event.lost?.cause === "cancelled" && event.round === round.number);
  const isTaken = (spot: FightEvent): boolean =>
    [...staying, ...cancelled].some((each) => comparePlaces(each, spot) === 0);
  return spend(fight, fighter, [...staying, ...placed.filter((spot) => !isTaken(spot))], kept);
};

/** Where dice place everything: blows already made count, and what would fall before the cut comes next. */
const fromDice: Fit = ({ round }, { fighter, past, kept }, placed, cut) => {
  const made = [...past, ...kept].filter(
    (event) => event.origin === round.number && event.nth && event.lost?.cause !== "out",
  );
  return placed
    .filter((event) => !made.some(({ nth, kind }) => nth === event.nth && kind === event.kind))
    .map((event, i): FightEvent => {
      if (!cut || !isLate(event, cut)) return event;
      const notes: Note[] = [...(event.why.notes ?? []), ["late"]];
      return { ...event, ...justAfter(cut, i), why: { ...event.why, notes } };
    })
    .flatMap((event) => (event.kind === "begin" ? [event, effectOf(round, event, fighter.lasts)] : [event]));
};

export const fit: Fit = (fight, plan, placed, cut) => {
  const { rules, clock } = rulesetFor(fight.round);
  return (!rules.spendsBlows ? fromDice : clock.running ? ontoClock : ontoSpots)(fight, plan, placed, cut);
};
