import { isIn, type FightView } from "../../engine/index.ts";
import { findIn } from "../../util/index.ts";
import type { Timeline } from "../../foundry/index.ts";

/** The context of `templates/parts/portrait.hbs`. Its size is the CSS variable `--blow-size`. */
export interface Portrait {
  img?: string;
  /** Shown where there is no image, or it does not load. */
  initial: string;
  /** The party has smooth rims, foes have spiked ones, and an event with no creature is square. */
  shape: Shape;
  out: boolean;
  /** It stands for several like creatures. */
  stack: boolean;
}

export function portraitOf({ combat, view }: Timeline, who: string | null, count = 1): Portrait {
  const creature = findIn(view.creatures, who);
  if (!creature) return { initial: "!", shape: "thing", out: false, stack: false };
  const img = combat.combatants.get(creature.id)?.img ?? undefined;
  return {
    // A token can be a video, which an image cannot show.
    img: img && !/\.(webm|mp4|m4v|ogv)(\?|$)/i.test(img) ? img : undefined,
    initial: [...creature.name][0]?.toUpperCase() ?? "?",
    shape: shapeOf(view, who),
    out: !isIn(creature),
    stack: count > 1,
  };
}

export type Shape = "friend" | "foe" | "thing";

export function shapeOf({ creatures, sides }: FightView, who: string | null): Shape {
  const creature = findIn(creatures, who);
  if (!creature) return "thing";
  return findIn(sides, creature.side)?.friendly ? "friend" : "foe";
}
