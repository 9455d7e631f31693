import { findIn } from "../engine/records.ts";
import type { Timeline } from "../foundry/timeline.ts";

/** The context of `templates/parts/portrait.hbs`. Its size is the CSS variable `--blow-size`. */
export interface Portrait {
  img?: string;
  /** Shown where there is no image, or it does not load. */
  initial: string;
  /** The party has smooth rims, foes have spiked ones, and an event with no creature is square. */
  shape: "friend" | "foe" | "thing";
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
    shape: findIn(view.sides, creature.side)?.friendly ? "friend" : "foe",
    out: creature.out !== undefined || creature.left,
    stack: count > 1,
  };
}
