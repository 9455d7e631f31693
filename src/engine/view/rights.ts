// Which parts of a declaration are a player's to choose.
import { deepEqual, findIn, own } from "../../util/index.ts";
import { isTimed, type Declaration } from "../model/index.ts";
import type { FightView } from "./types.ts";

/** Those of the declaration panel. Any other, and any that is added later, is the GM's. */
export const PLAYERS_FIELDS: readonly (keyof Declaration)[] = [
  "action",
  "label",
  "target",
  "time",
  "move",
  "distance",
  "measured",
  "defence",
  "secret",
  "item",
  "lookUp",
  "weapon",
  "blows",
  "routine",
  "speed",
  "factor",
  "movement",
];

/**
 * The fields that this viewer may not declare. A player may leave in what the GM put in the declaration that they are
 * changing, but cannot take it to another spell, or have it a second time.
 */
export function fieldsBeyond(
  view: FightView,
  who: string,
  given: Declaration,
  nextRound = false,
): (keyof Declaration)[] {
  if (view.gm) return [];
  const { ahead, afterwards, standing } = findIn(view.creatures, who) ?? {};
  const replaced = nextRound && view.phase === "play" ? ahead : (afterwards ?? own(view.page.declared, who));
  const earlier = [replaced, standing].filter(
    (each) => !isTimed(each?.action) || (each!.action === given.action && each!.label === given.label),
  );
  return (Object.keys(given) as (keyof Declaration)[]).filter(
    (key) => !PLAYERS_FIELDS.includes(key) && !earlier.some((each) => deepEqual(each?.[key], given[key])),
  );
}
