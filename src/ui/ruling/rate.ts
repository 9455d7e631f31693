// A creature's rate, for haste and slow: its blows in a round, or its speed under rules that count no blows.
import { allowedRate, ceiling, exact, layered, over, times, type FightView } from "../../engine/index.ts";
import { findIn, own } from "../../util/index.ts";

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

/** The value that makes a creature `factor` times as quick, as far as the rules allow. */
export function quickened({ page }: FightView, { stat, value = "1" }: Rate, factor: string): string {
  if (stat === "speed") return String(Math.max(1, ceiling(over(value, factor))));
  return allowedRate(times(value, factor), page.rules);
}
