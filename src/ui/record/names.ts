import type { FightView } from "../../engine/index.ts";
import { say } from "../../foundry/index.ts";
import { findIn } from "../../util/index.ts";

const MOST_NAMED = 2;

/** "Orc 1, Orc 2 and 3 more" */
export function namesOf({ creatures }: FightView, ids: readonly string[]): string {
  const list = ids
    .slice(0, MOST_NAMED)
    .map((id) => findIn(creatures, id)?.name)
    .join(", ");
  return ids.length > MOST_NAMED ? say("BLOW.ruling.andMore", { list, count: ids.length - MOST_NAMED }) : list;
}
