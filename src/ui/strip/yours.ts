// What in a view is the viewer's own.
import { remembered } from "../../engine/records.ts";
import type { CreatureView, EventView, FightView } from "../../engine/view/types.ts";

/** The viewer's event in the present moment, whether or not it is the first there. */
export const yoursNow = ({ you, now }: FightView): EventView | undefined =>
  you && you.event.moment === now[0]?.moment ? you.event : undefined;

export const ownCreatures = remembered((creatures: readonly CreatureView[]) =>
  creatures.filter(({ mine, left }) => mine && !left),
);
