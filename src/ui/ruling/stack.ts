// The bar's part for a mob: which blows of a stack hit, and who has taken another target.
import type { EventView, FightView } from "../../engine/index.ts";
import { findIn, groupBy } from "../../util/index.ts";
import { say, timelineChanged, words, type Timeline } from "../../foundry/index.ts";
import { draftsOf, isTicked, MOST_TICKS } from "./drafts.ts";

const MOST_LINES = 2;

export function tick(timeline: Timeline, event: EventView): void {
  draftsOf(timeline).ticks.set(event.id, !isTicked(timeline, event));
  timelineChanged.emit(timeline.combat, "fight");
}

export interface TicksContext {
  id: string;
  blows: { id: string; text: string; whole: string; ticked: boolean }[];
  ruling: string;
}

export function ticksContext(timeline: Timeline, stack: readonly EventView[]): TicksContext | undefined {
  const { creatures } = timeline.view;
  if (stack.length < 2 || stack[0]!.kind !== "blow") return undefined;
  const blows = stack.slice(0, MOST_TICKS).map((event) => {
    const { name, like } = findIn(creatures, event.who)!;
    const target = findIn(creatures, event.target);
    const aimed = (deed: string): string =>
      target ? say("BLOW.words.aimed", { deed, target: words.target(target) }) : deed;
    const number = target && name.startsWith(like) && name.slice(like.length).trim();
    return { id: event.id, text: aimed(number || name), whole: aimed(name), ticked: isTicked(timeline, event) };
  });
  const hits = blows.filter(({ ticked }) => ticked).length;
  return { id: stack[0]!.id, blows, ruling: say("BLOW.ruling.ticked", { hits, misses: blows.length - hits }) };
}

/** "In place of Brunna: Orc 1 → Otho; Orc 4 → Hal" */
export function retargetedLines({ retargeted = [], creatures }: FightView): string[] {
  const nameOf = (id: string): string => findIn(creatures, id)!.name;
  return [...groupBy(retargeted, ({ from }) => from)].slice(-MOST_LINES).map(([from, changes]) => {
    const list = [...groupBy(changes, ({ to }) => to)].map(([to, those]) =>
      say("BLOW.words.aimed", { deed: those.map(({ who }) => nameOf(who)).join(", "), target: nameOf(to) }),
    );
    return say("BLOW.ruling.retargeted", { name: nameOf(from), list: list.join("; ") });
  });
}
