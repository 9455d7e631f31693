// Coming back in, and keeping a place for one who will.
import { defined, findIn } from "../../util/index.ts";
import { isPresent, mapEvents, restOf, returnRound, type Fight, type FightEvent } from "../model/index.ts";
import { rulesetFor } from "./fighters.ts";
import { loseFuture } from "./losses.ts";
import { place } from "./placing.ts";
import { respend } from "./spending.ts";

/**
 * For creatures that are in again: gives back what going out took from later moments. One who was out when the round was
 * placed joins it late, and with `onTime` goes without what would have fallen earlier, or was declared in an earlier round.
 */
export function comeBack(fight: Fight, ids: readonly string[], onTime = false): Fight {
  if (ids.length === 0) return fight;
  const back = new Set<string | null>(ids);
  const { round } = fight;
  const { chained } = rulesetFor(round).scheduling;
  const isOwed = (event: FightEvent): boolean => !onTime || chained || event.origin === round.number;
  const lost = restOf(round).filter(
    (event) => back.has(event.who) && event.lost?.cause === "out" && !isPresent(round, event) && isOwed(event),
  );
  const openers = new Set(lost.filter((event) => !event.begin).map((event) => event.id));
  const restored = mapEvents(fight, (event) =>
    openers.has(event.begin ?? event.id) ? defined({ ...event, lost: undefined }) : event,
  );
  const placed = new Set(
    round.events.flatMap(({ who, origin, extra }) => (origin === round.number && !extra ? who : [])),
  );
  // A running clock always has to be counted on from the blow that has come back.
  const late = ids.filter((id) => chained || !placed.has(id));
  return place(respend(restored, back), late, onTime ? { sincePlayed: true, returning: true } : {});
}

/** Does `work` as if these creatures, which are out, were in. What it places for them is lost until they come back. */
export function asIfIn(fight: Fight, ids: readonly string[], work: (fight: Fight) => Fight): Fight {
  if (ids.length === 0) return work(fight);
  const roster = fight.roster.map((each) => (ids.includes(each.id) ? defined({ ...each, out: undefined }) : each));
  const done = { ...work(comeBack({ ...fight, roster }, ids)), roster: fight.roster };
  return ids.reduce((next, id) => loseFuture(next, [id], findIn(fight.roster, id)!.out || undefined, true), done);
}

/** On a running clock, the blows of one who will come back go on being counted, and lost, from round to round. */
export function withAbsentPlaced(fight: Fight): Fight {
  const { round, conditions } = fight;
  const carried = round.events.flatMap(
    ({ who, provisional, lost }) => (provisional && lost?.cause === "out" && who) || [],
  );
  const waiting = [...new Set(carried)].filter((id) => returnRound(conditions, id) < Infinity);
  return asIfIn(fight, waiting, (placed) => placed);
}
