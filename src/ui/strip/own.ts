// What in a view is the viewer's own.
import { memoize } from "../../util/index.ts";
import type { CreatureView, EventView, FightView } from "../../engine/index.ts";

/** The viewer's event in the current moment, whether or not it is the first there. */
export const ownEventNow = ({ you, now }: FightView): EventView | undefined =>
  you && you.event.moment === now[0]?.moment ? you.event : undefined;

export const ownCreatures = memoize((creatures: readonly CreatureView[]) =>
  creatures.filter(({ mine, left }) => mine && !left),
);
