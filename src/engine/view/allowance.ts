// How far a creature may move at the present stop.
import { findIn, own } from "../../util/index.ts";
import { traitsOf } from "../model/index.ts";
import { defaultStats, layered } from "../scheduling/index.ts";
import { invitationOf, runOf, withFeetOf } from "./movement.ts";
import { isAwaited, type FightView, type Page, type PlaceView } from "./types.ts";

/** Units since the present round began. */
export const offsetIn = ({ page }: FightView, { round, at }: PlaceView): number =>
  (round - page.number) * page.length + at;

export function presentOffset(view: FightView): number {
  if (view.now[0]) return offsetIn(view, view.now[0]);
  return view.phase === "play" ? view.page.length : 0;
}

export interface Allowance {
  /** Names the movement that it is for. */
  event: string;
  feet: number;
}

/** How far a creature may go in the movement that it is making, if it is making one. `earlier` gives the round before. */
export function allowanceOf(view: FightView, who: string, earlier: () => Page | undefined): Allowance | undefined {
  const { page, now } = view;
  if (view.phase !== "play") return undefined;
  const run = runOf(view);
  const [pulse] = withFeetOf(
    run,
    run.filter((event) => event.who === who),
  );
  const invited = pulse ?? invitationOf(view, earlier)?.movers.find((each) => each.who === who);
  // The stop is named by its end, which stays the same while players finish their own parts of it.
  if (invited) return { event: `at ${page.number} ${(run.at(-1) ?? now[0]!).time}`, feet: invited.feet! };

  const { movement = defaultStats(page.rules).movement } = layered(
    findIn(view.creatures, who)?.stats,
    own(page.declared, who),
  );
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
