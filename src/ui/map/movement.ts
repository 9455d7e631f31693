// Feet used against feet allowed, for a token that moves during its own movement. No move is ever blocked.
import {
  DEFAULT_STATS,
  invitationOf,
  isAwaited,
  layered,
  runOf,
  traitsOf,
  withFeetOf,
  type Say,
} from "../../engine/index.ts";
import type { Timeline } from "../../foundry/index.ts";
import { findIn, own } from "../../util/index.ts";
import { offsetIn, presentOffset, type Tag } from "./marks.ts";

interface Allowance {
  /** Names the movement that it is for. */
  event: string;
  feet: number;
}

/** How far a creature may go in the movement that it is making, if it is making one. */
function allowanceOf({ view, page: pageOf }: Timeline, who: string): Allowance | undefined {
  const { page, now } = view;
  if (view.phase !== "play") return undefined;
  const run = runOf(view);
  const [pulse] = withFeetOf(
    run,
    run.filter((event) => event.who === who),
  );
  const invited = pulse ?? invitationOf(view, () => pageOf(page.number - 1))?.movers.find((each) => each.who === who);
  // The stop is named by its end, which stays the same while players finish their own parts of it.
  if (invited) return { event: `at ${page.number} ${(run.at(-1) ?? now[0]!).time}`, feet: invited.feet! };

  const { movement = DEFAULT_STATS.movement } = layered(findIn(view.creatures, who)?.stats, own(page.declared, who));
  const present = presentOffset(view);
  for (const event of page.events) {
    const { id, kind, from, action, feet, state } = event;
    if (event.who !== who || state === "lost" || state === "held") continue;
    if (kind === "move" && feet === undefined && offsetIn(view, event) <= present) return { event: id, feet: movement };
    if (kind !== "blow" || !from || !isAwaited(event) || offsetIn(view, from) > present) continue;
    const share = (offsetIn(view, event) - offsetIn(view, from)) / page.rules.clock.length;
    return { event: id, feet: Math.round(share * movement * (traitsOf(action).charges ? 2 : 1)) };
  }
  return undefined;
}

const placeOf = ({ x, y, elevation }: TokenMovement["origin"]): string => [x, y, elevation].join();

/** Foundry's own history of movement is cleared at every turn, so the totals are kept here. */
export class Moves {
  /** `left` has the feet used by the time that it left each place. */
  readonly #used = new Map<string, Allowance & { left: Map<string, number> }>();

  /** Foundry may measure an undo as no distance, so one goes back to the total at the place where it ends. */
  add(timeline: Timeline, who: string, feet: number, { method, origin, destination }: TokenMovement): void {
    const event = allowanceOf(timeline, who)?.event;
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
      const allowed = allowanceOf(timeline, who);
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
