// Groups a view's events as the table sees them: by moment, and like creatures within a moment.
import { findIn, groupBy, memoize } from "../../util/index.ts";
import type { CreatureView, EventView, FightView } from "./types.ts";

/** The moments from the one that holds `events[from]` onwards, or backwards. Lazy, so that a short view stays cheap. */
export function* momentsFrom(
  events: readonly EventView[],
  from = 0,
  direction: 1 | -1 = 1,
): Generator<EventView[], void> {
  for (let at = from; at >= 0 && at < events.length;) {
    const { moment } = events[at]!;
    let [first, last] = [at, at];
    while (events[first - 1]?.moment === moment) first--;
    while (events[last + 1]?.moment === moment) last++;
    yield events.slice(first, last + 1);
    at = direction > 0 ? last + 1 : first - 1;
  }
}

/** A moment's events, with like creatures that do the same thing together. Lost and held events stack apart. */
export function stacksOf(moment: readonly EventView[], creatures: readonly CreatureView[]): EventView[][] {
  const keyOf = ({ id, who, kind, action, label, strikes, feet, state, mine }: EventView): string => {
    const creature = findIn(creatures, who);
    if (!creature || mine) return id;
    return [
      creature.side,
      creature.squad,
      creature.squad ?? creature.like,
      creature.hidden,
      kind,
      kind === "move" && feet === undefined ? action : "",
      label,
      strikes,
      feet,
      state === "lost" || state === "held" ? state : "",
    ].join("\n");
  };
  return [...groupBy(moment, keyOf).values()];
}

/** The stack that the marker is in, with those of it that have been played. Each landing is a stop of its own. */
export const presentStack = memoize(({ now, page, position, creatures }: FightView): EventView[] => {
  const [present] = now;
  if (!present || now.length > 1 || present.kind === "effect" || present.kind === "end") return [...now];
  const [moment = []] = momentsFrom(page.events, position);
  return stacksOf(moment, creatures).find((stack) => findIn(stack, present.id)) ?? [present];
});
