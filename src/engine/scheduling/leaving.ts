// What a creature loses by leaving the fight, and gets back if it returns.
import { defined, findIn } from "../../util/index.ts";
import {
  comparePlaces,
  cutOf,
  isPast,
  justAfter,
  mapEvents,
  type Condition,
  type Fight,
  type FightEvent,
} from "../model/index.ts";
import { withCastersFollowed, withConditions, withoutStaleStops } from "./conditions.ts";
import { rulesetFor } from "./fighters.ts";
import { loseFuture } from "./losses.ts";
import { moveTo } from "./moving.ts";
import { place } from "./placing.ts";
import { respend } from "./spending.ts";
import { presentPlace } from "./when.ts";

export function loseByLeaving(fight: Fight, ids: readonly string[]): Fight {
  const ended = presentPlace(fight.round);
  const conditions = fight.conditions.map((each): Condition =>
    !each.ended && ids.includes(each.who ?? "") ? { ...each, ended, early: true, left: true } : each,
  );
  const without = withoutStaleStops({ ...fight, conditions }, fight.conditions);
  const lost = mapEvents(loseFuture(without, ids, undefined, true), (event) =>
    event.lost && event.lost !== findIn(fight.round.events, event.id)?.lost
      ? { ...event, lost: { ...event.lost, left: true } }
      : event,
  );
  return withCastersFollowed(lost);
}

/** The conditions that leaving ended hold again, unless they would have run out since. */
function regainConditions(fight: Fight, ids: readonly string[]): Fight {
  const now = presentPlace(fight.round);
  const conditions = fight.conditions.map((each) => {
    if (!each.left || !ids.includes(each.who!)) return each;
    const holds = !each.until || comparePlaces(each.until, now) > 0;
    return defined({ ...each, left: undefined, ...(holds && { ended: undefined, early: undefined }) });
  });
  return withConditions(fight, conditions, { byHand: true });
}

/** For creatures that are in the roster again. A blow that the marker has passed is gone, and such a landing comes next. */
export const regainOnReturn = (fight: Fight, ids: readonly string[]): Fight =>
  regainConditions(regainEvents(fight, ids), ids);

function regainEvents(fight: Fight, ids: readonly string[]): Fight {
  const { round } = fight;
  const who = new Set<string | null>(ids);
  const theirs = round.events.filter((event) => who.has(event.who));
  const isMissed = (event: FightEvent): boolean => isPast(round, event.id) && !event.held;
  const missed = new Set(theirs.filter((event) => event.lost?.left && isMissed(event)).map(({ id }) => id));
  const owed = theirs.filter(({ lost, begin }) => lost?.left && !missed.has(begin ?? ""));
  let next = mapEvents(fight, (event) =>
    owed.includes(event) && !missed.has(event.id) ? defined({ ...event, lost: undefined }) : event,
  );
  for (const event of owed) {
    if (event.kind === "effect" && missed.has(event.id)) next = moveTo(next, event, justAfter(cutOf(round, true)!));
  }
  const { chained } = rulesetFor(round).scheduling;
  const hasPlace = (id: string): boolean =>
    chained
      ? owed.some((event) => event.who === id && event.spot && !missed.has(event.id))
      : theirs.some((event) => event.who === id && event.origin === round.number && !event.extra);
  return place(
    respend(next, who),
    ids.filter((id) => !hasPlace(id)),
  );
}
