// Feet used against feet allowed, for a token that moves during its own movement. No move is ever blocked.
import { allowanceOf, type Allowance, type Say } from "../../engine/index.ts";
import type { Timeline } from "../../foundry/index.ts";
import type { Tag } from "./marks.ts";

const allowanceIn = ({ view, page }: Timeline, who: string): Allowance | undefined =>
  allowanceOf(view, who, () => page(view.page.number - 1));

type Place = TokenMovement["origin"];

/** One move, with the feet that had been used when it started and when it ended. */
interface Leg {
  origin: Place;
  destination: Place;
  before: number;
  after: number;
}

/** How far along a leg a place is, from 0 to 1. Undefined if it is not on it. */
function shareOf({ origin, destination }: Leg, place: Place): number | undefined {
  const axes = ["x", "y", "elevation"] as const;
  const along = axes.find((axis) => origin[axis] !== destination[axis]);
  const share = along ? (place[along] - origin[along]) / (destination[along] - origin[along]) : 0;
  const isOn = axes.every(
    (axis) => Math.abs(origin[axis] + share * (destination[axis] - origin[axis]) - place[axis]) < 1,
  );
  return isOn && share >= 0 && share <= 1 ? share : undefined;
}

/** A move that ends on the way already gone takes back the rest of that way. Foundry may measure an undo as no distance. */
export function withMove(way: readonly Leg[], feet: number, { method, origin, destination }: TokenMovement): Leg[] {
  for (const [i, leg] of way.entries()) {
    const share = shareOf(leg, destination);
    if (share !== undefined)
      return [
        ...way.slice(0, i),
        { ...leg, destination, after: Math.round(leg.before + share * (leg.after - leg.before)) },
      ];
  }
  const before = way.at(-1)?.after ?? 0;
  return method === "undo" ? [] : [...way, { origin, destination, before, after: before + feet }];
}

/** Foundry's own history of movement is cleared at every turn, so the way that each creature has gone is kept here. */
export class Moves {
  readonly #ways = new Map<string, { event: string; way: Leg[] }>();

  add(timeline: Timeline, who: string, feet: number, movement: TokenMovement): void {
    const event = allowanceIn(timeline, who)?.event;
    if (!event) return;
    const last = this.#ways.get(who);
    this.#ways.set(who, { event, way: withMove(last?.event === event ? last.way : [], feet, movement) });
  }

  tags(timeline: Timeline, say: Say): Map<string, Tag> {
    const tags = new Map<string, Tag>();
    for (const [who, { event, way }] of this.#ways) {
      const [used, allowed] = [way.at(-1)?.after ?? 0, allowanceIn(timeline, who)];
      if (allowed?.event !== event) this.#ways.delete(who);
      else
        tags.set(who, {
          text: say("BLOW.map.moved", { used, allowed: allowed.feet }),
          tone: used > allowed.feet ? "foe" : "mine",
        });
    }
    return tags;
  }
}
