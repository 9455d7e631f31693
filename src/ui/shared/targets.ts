// The list of creatures to aim at, in the same order in the panel, the tracker and the menus.
import { isIn, type FightView, type SideView } from "../../engine/index.ts";
import { findIn } from "../../util/index.ts";
import { words } from "../../foundry/index.ts";

/** The sides that have anybody on them, with this creature's enemies first and its own side last. */
export function enemiesFirst({ sides, creatures }: FightView, who: string | null | undefined): SideView[] {
  const own = findIn(sides, findIn(creatures, who)?.side);
  const nearness = (side: SideView): number => (side === own ? 2 : Number(side.friendly === (own?.friendly ?? true)));
  return sides.filter(({ members }) => members.length > 0).sort((a, b) => nearness(a) - nearness(b));
}

/** A side, in the context of `templates/parts/targets.hbs`. */
export interface TargetGroup {
  id: string;
  name: string;
  members: { id: string; name: string; out: string; label: string; selected: boolean }[];
}

/** Those who are out are listed last on their side, since a sleeper can be struck too. */
export function targetsFor(view: FightView, who: string | null | undefined, chosen?: string): TargetGroup[] {
  return enemiesFirst(view, who).map((side) => ({
    id: side.id,
    name: words.side(side),
    members: side.members
      .toSorted((a, b) => Number(isIn(b)) - Number(isIn(a)))
      .map(({ id, name, out }) => ({
        id,
        name,
        out: words.out(out),
        label: words.target({ name, out }),
        selected: id === chosen,
      })),
  }));
}
