// Lists of creatures to pick from.
import { findIn } from "../../util/index.ts";
import type { EventView, FightView, SideView } from "../../engine/index.ts";
import { words, type Timeline } from "../../foundry/index.ts";

/** The sides that have anybody on them, with this creature's enemies first. */
export function enemiesFirst({ sides, creatures }: FightView, who: string | null | undefined): SideView[] {
  const own = findIn(sides, findIn(creatures, who)?.side);
  const nearness = (side: SideView): number => (side === own ? 2 : Number(side.friendly === (own?.friendly ?? true)));
  return sides.filter(({ members }) => members.length > 0).sort((a, b) => nearness(a) - nearness(b));
}

/** The context of `templates/ruling/creature-options.hbs`. */
export function creatureOptions(view: FightView, who: string | null | undefined, chosen?: string): object[] {
  return enemiesFirst(view, who).map((side) => ({
    name: words.side(side),
    members: side.members.map(({ id, name, out }) => ({
      id,
      name: words.target({ name, out }),
      chosen: id === chosen,
    })),
  }));
}

/** An event of this round or an earlier one, with the number of the page that it is on. */
export function findEvent(timeline: Timeline, id: string): { event: EventView; page: number } | undefined {
  for (const page of timeline.view.pages.toReversed()) {
    const event = findIn(timeline.page(page)?.events ?? [], id);
    if (event) return { event, page };
  }
  return undefined;
}
