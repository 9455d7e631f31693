// Being hit, going out and coming back.
import { defined } from "../../util/index.ts";
import { fields, ids, maybe, text } from "../input/index.ts";
import { isIn, isPresent, mapEvents, restOf, type Fight } from "../model/index.ts";
import { creatureOf, hit, loseFuture, place, respend, rulesetFor } from "../scheduling/index.ts";
import { handler } from "./handler.ts";
import { withChanged } from "./roster.ts";

function goOut(fight: Fight, ids: readonly string[], reason = ""): Fight {
  const going = ids.filter((id) => isIn(creatureOf(fight, id)));
  if (going.length === 0) return fight;
  return withChanged(loseFuture(fight, going, reason || undefined), going, (creature) => ({
    ...creature,
    out: reason,
  }));
}

/** Gives back what going out took from later moments. One who was out when the round was placed joins it late. */
function comeBack(fight: Fight, ids: readonly string[]): Fight {
  const back = new Set<string | null>(ids.filter((id) => !isIn(creatureOf(fight, id))));
  if (back.size === 0) return fight;
  const { round } = fight;
  const lost = restOf(round).filter(
    (event) => back.has(event.who) && event.lost?.cause === "out" && !isPresent(round, event),
  );
  const openers = new Set(lost.filter((event) => !event.begin).map((event) => event.id));
  const restored = mapEvents(
    withChanged(fight, ids, (creature) => ({ ...creature, out: undefined })),
    (event) => (openers.has(event.begin ?? event.id) ? defined({ ...event, lost: undefined }) : event),
  );
  const placed = new Set(
    round.events.flatMap(({ who, origin, extra }) => (origin === round.number && !extra ? who : [])),
  );
  // A running clock always has to be counted on from the blow that has come back.
  const late = ids.filter((id) => back.has(id) && (rulesetFor(round).scheduling.chained || !placed.has(id)));
  return place(respend(restored, back), late);
}

function takeHit(fight: Fight, ids: readonly string[]): Fight {
  const who = ids.filter((id) => isIn(creatureOf(fight, id)));
  // A hit that spoils nothing is a new state all the same, so that the round's history keeps it.
  return who.length ? { ...hit(fight, who) } : fight;
}

export const CASUALTY_COMMANDS = {
  hit: handler({ shape: fields({ who: ids }), run: (fight, { who }) => takeHit(fight, who) }),
  out: handler({
    shape: fields({ who: ids, reason: maybe(text) }),
    run: (fight, { who, reason }) => goOut(fight, who, reason),
  }),
  in: handler({ shape: fields({ who: ids }), run: (fight, { who }) => comeBack(fight, who) }),
};
