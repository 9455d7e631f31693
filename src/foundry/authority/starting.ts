// Begin Combat, under rules that go straight into the first round.
import {
  candidatesFor,
  gapAt,
  isIn,
  NEAREST,
  perform,
  performAll,
  rulesetOf,
  type Creature,
  type Fight,
} from "../../engine/index.ts";
import { own } from "../../util/index.ts";
import { measuredFeet } from "../common/distances.ts";

/** It has declared nothing, and the map puts every enemy out of its reach. */
function isAfar(combat: Combat.Implementation, fight: Fight, who: Creature): boolean {
  const { options } = rulesetOf(fight.round.rules);
  const enemies = own(fight.round.declared, who.id) ? [] : candidatesFor(fight, who, NEAREST);
  return enemies.length > 0 && enemies.every(({ id }) => gapAt(measuredFeet(combat, who.id, id), options) > 0);
}

/** Starts the fight. It stops for declarations if somebody would otherwise strike from afar at the first instant. */
export function started(combat: Combat.Implementation, fight: Fight): Fight {
  const { scheduling, options } = rulesetOf(fight.round.rules);
  const mayStop =
    fight.phase === "setup" && scheduling.spendsBlows && "meleeRange" in options && !fight.preferences.ask;
  if (!mayStop || !fight.roster.some((who) => isIn(who) && isAfar(combat, fight, who)))
    return perform(fight, { type: "start" });
  return performAll(fight, [{ type: "habits", ask: true }, { type: "start" }, { type: "habits", ask: false }]);
}
