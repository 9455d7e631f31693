// What a creature loses by leaving the fight, and gets back if it returns.
import { defined, findIn } from "../../util/index.ts";
import { cutOf, isPast, justAfter, mapEvents, type Fight, type FightEvent } from "../model/index.ts";
import { rulesetFor } from "./fighters.ts";
import { loseFuture } from "./losses.ts";
import { moveTo } from "./moving.ts";
import { place } from "./placing.ts";
import { respend } from "./spending.ts";

export function loseByLeaving(fight: Fight, ids: readonly string[]): Fight {
  return mapEvents(loseFuture(fight, ids, undefined, true), (event) =>
    event.lost && event.lost !== findIn(fight.round.events, event.id)?.lost
      ? { ...event, lost: { ...event.lost, left: true } }
      : event,
  );
}

/** For creatures that are in the roster again. A blow that the marker has passed is gone, and such a landing comes next. */
export function regainOnReturn(fight: Fight, ids: readonly string[]): Fight {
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
