// A creature's rate: its blows in a round, or its speed under rules that count no blows.
import { findIn, own } from "../../util/index.ts";
import { exact } from "../model/index.ts";
import { layered } from "../scheduling/index.ts";
import type { FightView } from "./types.ts";

export interface Rate {
  stat: "blows" | "speed";
  /** Undefined where the rules have not said. */
  value?: string;
}

export function rateOf({ page, creatures }: FightView, who: string): Rate | undefined {
  const stat = (["blows", "speed"] as const).find((each) => page.rules.uses.includes(each));
  if (!stat) return undefined;
  const stats = layered(findIn(creatures, who)?.stats, own(page.declared, who));
  const events = page.events.filter((event) => event.who === who);
  if (stat === "blows") return { stat, value: stats.blows ?? String(events.findLast(({ of }) => of)?.of ?? 1) };
  // A weapon's speed is known here only from the sums that placed its blows.
  const speed =
    stats.speed ??
    (page.rules.options.cost as number | undefined) ??
    events.flatMap(({ why }) => why?.sum ?? []).findLast(([key]) => key === "speed")?.[1];
  return { stat, value: speed === undefined ? undefined : exact(speed) };
}
