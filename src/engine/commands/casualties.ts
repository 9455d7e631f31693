// Being hit.
import { fields, ids } from "../input/index.ts";
import { isIn, type Fight } from "../model/index.ts";
import { creatureOf, hit } from "../scheduling/index.ts";
import { handler } from "./handler.ts";

function takeHit(fight: Fight, ids: readonly string[]): Fight {
  const who = ids.filter((id) => isIn(creatureOf(fight, id)));
  // A hit that spoils nothing is a new state all the same, so that the round's history keeps it.
  return who.length ? { ...hit(fight, who) } : fight;
}

export const CASUALTY_COMMANDS = {
  hit: handler({ shape: fields({ who: ids }), run: (fight, { who }) => takeHit(fight, who) }),
};
