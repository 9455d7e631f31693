// Feet used against feet allowed, for a token that moves during its own movement. No move is ever blocked.
import { allowanceOf, type Allowance, type Say } from "../../engine/index.ts";
import type { Timeline } from "../../foundry/index.ts";
import type { Tag } from "./marks.ts";

const allowanceIn = ({ view, page }: Timeline, who: string): Allowance | undefined =>
  allowanceOf(view, who, () => page(view.page.number - 1));

const placeOf = ({ x, y, elevation }: TokenMovement["origin"]): string => [x, y, elevation].join();

/** Foundry's own history of movement is cleared at every turn, so the totals are kept here. */
export class Moves {
  /** `left` has the feet used by the time that it left each place. */
  readonly #used = new Map<string, Allowance & { left: Map<string, number> }>();

  /** Foundry may measure an undo as no distance, so one goes back to the total at the place where it ends. */
  add(timeline: Timeline, who: string, feet: number, { method, origin, destination }: TokenMovement): void {
    const event = allowanceIn(timeline, who)?.event;
    if (!event) return;
    const last = this.#used.get(who);
    const { feet: before, left } = last?.event === event ? last : { feet: 0, left: new Map<string, number>() };
    if (method !== "undo") left.set(placeOf(origin), before);
    const used = method === "undo" ? (left.get(placeOf(destination)) ?? 0) : before + feet;
    this.#used.set(who, { event, feet: used, left });
  }

  tags(timeline: Timeline, say: Say): Map<string, Tag> {
    const tags = new Map<string, Tag>();
    for (const [who, { event, feet: used }] of this.#used) {
      const allowed = allowanceIn(timeline, who);
      if (allowed?.event !== event) this.#used.delete(who);
      else
        tags.set(who, {
          text: say("BLOW.map.moved", { used, allowed: allowed.feet }),
          tone: used > allowed.feet ? "foe" : "mine",
        });
    }
    return tags;
  }
}
