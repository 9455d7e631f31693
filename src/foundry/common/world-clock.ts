// One world has one clock. Each fight notes where it began on a count of the seconds that fights have taken, and only the
// one that is furthest along that count moves the world's time. The rest of the world's time has passed outside fights.
import { endsWithRound, secondsElapsed, secondsUntil, type Fight, type Place } from "../../engine/index.ts";
import type { Snapshot } from "../../history/index.ts";
import { MODULE_ID } from "./module.ts";
import { isSample } from "./sample.ts";
import { setting } from "./settings.ts";
import { journalOf } from "./stored.ts";

const reachedBy = (value?: Pick<Snapshot, "fight" | "clock">): number =>
  value?.clock ? value.clock.start + secondsElapsed(value.fight) : -Infinity;

const valueOf = (combat: Combat.Implementation): Snapshot | undefined => journalOf(combat)?.head.value;

/** How far the other fights have got, including those that have ended. */
const reachedByOthers = (combat: Combat.Implementation): number =>
  Math.max(
    setting("secondsFought") || -Infinity,
    ...game.combats.map((each) => (each === combat ? -Infinity : reachedBy(valueOf(each)))),
  );

function secondsFought(combat: Combat.Implementation): number {
  const furthest = Math.max(reachedByOthers(combat), reachedBy(valueOf(combat)));
  return Number.isFinite(furthest) ? furthest : 0;
}

const secondsOutside = (combat: Combat.Implementation): number => game.time.worldTime - secondsFought(combat);

/** Time that has passed outside fights, and that this one has not yet taken off what is running in it. */
export function secondsOwed(combat: Combat.Implementation): number {
  const clock = setting("worldTime") ? valueOf(combat)?.clock : undefined;
  return clock ? Math.max(0, secondsOutside(combat) - clock.outside) : 0;
}

/** The world time of a place in an encounter's fight. */
export const worldTimeAt = (combat: Combat.Implementation, fight: Fight, place: Place): number =>
  game.time.worldTime - secondsOwed(combat) + secondsUntil(fight, place);

/** The world time at which a condition with this `until` ends. */
export const worldTimeOfEnd = (combat: Combat.Implementation, fight: Fight, until: Place): number =>
  worldTimeAt(combat, fight, endsWithRound(fight.round) ? { ...until, time: "end" } : until);

interface Move {
  /** The version that `fight` was made from. */
  from: Snapshot;
  fight: Fight;
  /** No time passes on the way to `fight`, as for an import. */
  jumps: boolean;
  /** How many of the seconds that it owed have been taken off. */
  paid?: number;
}

/** The clock to store with a change, and how far that moves the world's time. */
export function clockAfter(combat: Combat.Implementation, move: Move): Pick<Snapshot, "clock"> & { delta: number } {
  if (!setting("worldTime") || isSample(combat)) return { delta: 0 };
  const { from, fight, jumps, paid = 0 } = move;
  const head = valueOf(combat)!;
  const before = head.clock ? reachedBy(head) : secondsFought(combat);
  const start = before - secondsElapsed(jumps ? fight : head.fight);
  const others = reachedByOthers(combat);
  const delta = Math.max(others, start + secondsElapsed(fight)) - Math.max(others, before);
  if (fight.phase === "setup") return { delta };
  // A clock that is set back gives no time back.
  const outside = Math.min(secondsOutside(combat), jumps || !from.clock ? Infinity : from.clock.outside + paid);
  return { delta, clock: { start, outside } };
}

/** For an encounter that has ended: the time that it took still counts for the fights that ran beside it. */
export async function keepSecondsFought(ended: Combat.Implementation): Promise<void> {
  const seconds = game.combats.some((each) => !!valueOf(each)?.clock) ? secondsFought(ended) : 0;
  if (seconds !== setting("secondsFought")) await game.settings.set(MODULE_ID, "secondsFought", seconds);
}
