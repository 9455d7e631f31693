// What is running outside any fight: the conditions and events that an encounter left behind, timed by the world's clock.
// It is one world setting, which players cannot write, and only this file reads or writes it.
import {
  DYING,
  isCharacter,
  isFallen,
  NO_REASON,
  reasonCode,
  type Condition,
  type Fight,
  secondsIn,
  unitsOf,
  rulesetOf,
  type GivenCondition,
} from "../../engine/index.ts";
import { Sealer } from "../../history/index.ts";
import { defined } from "../../util/index.ts";
import { creatureFigures } from "../../systems/index.ts";
import { activeAdapter } from "./adapters.ts";
import type { Keys } from "./cipher.ts";
import { cipher, heldKeys, withKey } from "./keys.ts";
import { MODULE_ID } from "./module.ts";
import { setting } from "./settings.ts";
import { actorAt } from "./statuses.ts";
import { journalOf } from "./stored.ts";
import { viewerOf } from "./viewer.ts";

/** A condition whose lengths are in seconds, since no rules are at hand to say how long a round is. */
export interface Timed {
  terms: Omit<GivenCondition, "lasts" | "every" | "then">;
  lasts?: number;
  /** The time between an ongoing effect's turns, or an event's repeats. */
  every?: number;
  then?: Timed;
}

/** Times are the world's. */
export interface Running extends Omit<Timed, "lasts"> {
  id: string;
  kind: "condition" | "event";
  /** Its creature's name, and the UUIDs of that creature's actor and of the one that sustains it. */
  name?: string;
  actor?: string;
  caster?: string;
  /** When a condition ends, or an event is due. */
  until?: number;
  /** When an event that repeats was first due, in case the clock is set back. */
  first?: number;
  /** Players may not know when it ends. */
  endHidden?: true;
  /** The first time of an ongoing effect that has been neither applied nor skipped. */
  next?: number;
  /** It is kept only for the times of its ongoing effect up to `until`, or for Undo. */
  over?: true;
  /** It is only a question, of whether `then` starts: after a hit, or for want of hit points. */
  asks?: "save" | "fall";
  /** For a character: the hit points at which it dies, and the seconds between a dying one's losses. */
  dying?: { deadAt: number; every: number };
  /** Its creature's hit points below 0, where the sheet stops at 0. */
  left?: number;
  /** The GM has been told of all that came due up to this time. */
  told: number;
}

/** What follows a secret condition is stored among its terms, to be sealed with them. */
type StoredRunning = Omit<Running, "terms"> & { terms: Running["terms"] & Pick<Running, "then"> };

const toStored = ({ then, ...each }: Running): StoredRunning =>
  then && each.terms.secret ? { ...each, terms: { ...each.terms, then } } : defined({ ...each, then });

function fromStored(each: StoredRunning): Running {
  const { then, ...terms } = each.terms;
  return then ? { ...each, terms, then } : each;
}

let known: { text: string; keys: Keys; sealer: Sealer; list: readonly Running[] } | undefined;

function read(): NonNullable<typeof known> {
  const [text, keys] = [setting("running"), heldKeys()];
  if (known?.text === text && known.keys === keys) return known;
  const sealer = known?.keys === keys ? known.sealer : new Sealer(cipher);
  return (known = { text, keys, sealer, list: sealer.open(JSON.parse(text) as StoredRunning[]).map(fromStored) });
}

export const storedRunning = (): readonly Running[] => read().list;

export async function storeRunning(list: readonly Running[]): Promise<void> {
  const { sealer } = read();
  const text = await withKey(() => JSON.stringify(sealer.seal(list.map(toStored))));
  if (text !== setting("running")) await game.settings.set(MODULE_ID, "running", text);
}

/** When a fight took it up. It stays in the list until that fight ends, because Undo can give it back. */
export function takenAt({ id }: Running): number | undefined {
  for (const combat of game.combats) {
    const time = journalOf(combat)?.head.value.takenUp?.[id];
    if (time !== undefined) return time;
  }
  return undefined;
}

/** Whether it holds, or has yet to come, and no fight is timing it. */
export const isRunning = (each: Running): boolean =>
  !each.over && !each.asks && (each.until ?? Infinity) > game.time.worldTime && takenAt(each) === undefined;

/** Its creature's hit points. */
export function pointsOf({ actor, left }: Running): number | undefined {
  const its = actorAt(actor);
  const onSheet = its && creatureFigures(its, activeAdapter()).hitPoints;
  return onSheet === 0 ? (left ?? 0) : onSheet;
}

/** Whether it is being down or dying. */
export const isDown = ({ terms }: Running): boolean => ["dying", "down"].includes(reasonCode(terms.label) ?? "");

export const isHealed = (each: Running): boolean => isDown(each) && (pointsOf(each) ?? 0) > 0;

export const isDying = ({ terms, every }: Running): boolean => !!every && reasonCode(terms.label) === DYING.label;

/** How many more hit points its creature can lose and live. */
export const pointsToDeath = (each: Running): number => (pointsOf(each) ?? Infinity) - (each.dying?.deadAt ?? 0);

/** How many times of its ongoing effect have passed with no fight to stop for them. */
export function timesPassed(each: Running): number {
  const { next, every, until = Infinity } = each;
  if (next === undefined || !every) return 0;
  return Math.max(0, Math.floor((Math.min(game.time.worldTime, until, takenAt(each) ?? Infinity) - next) / every) + 1);
}

/** Those of them that count. The dying lose nothing past the threshold, or once they are healed. */
export function timesOwed(each: Running): number {
  const [passed, { amount }] = [timesPassed(each), each.terms];
  if (passed === 0 || !isDying(each) || typeof amount !== "number" || amount >= 0) return passed;
  return isHealed(each) ? 0 : Math.max(0, Math.min(passed, Math.ceil(pointsToDeath(each) / -amount)));
}

/** Whether the GM has yet to say if what follows it begins. */
export function awaitsOutcome(each: Running): boolean {
  if (!each.then || each.over || takenAt(each) !== undefined) return false;
  return each.asks ? !isHealed(each) : (each.until ?? Infinity) <= game.time.worldTime;
}

export const isWorthListing = (each: Running): boolean => isRunning(each) || awaitsOutcome(each) || timesOwed(each) > 0;

/** What is new in the list. */
export const freshRunning = (): Pick<Running, "id" | "told"> => ({
  id: foundry.utils.randomID(8),
  told: game.time.worldTime - 1,
});

/** Only a character can be dying. */
export function dyingIn(combat: Combat.Implementation, fight: Fight, who: string | null): Running["dying"] {
  const { options, clock } = rulesetOf(fight.round.rules);
  return isCharacter(fight, who, viewerOf(combat).players)
    ? { deadAt: Number(options.deadAt), every: clock.seconds }
    : undefined;
}

/** The question for a creature that has fallen to `left` hit points: Dying, or Dead. */
export function fallOf({ name, actor, dying }: Pick<Running, "name" | "actor" | "dying">, left: number): Running {
  const { label, out, amount } = DYING;
  const then: Timed =
    dying && left > dying.deadAt
      ? { terms: { label, out, amount }, every: dying.every }
      : { terms: { label: "dead", out } };
  return defined({
    ...{ ...freshRunning(), kind: "condition" as const, asks: "fall" as const, terms: { label: "down" } },
    ...{ name, actor, dying, left, then, until: game.time.worldTime },
  });
}

/** Whether a condition is the creature's own. Having fled, say, is true of one fight only, and death has its mark. */
export function goesWithCreature({ label, until }: Condition): boolean {
  if (isFallen(label) || reasonCode(label) === "fled" || reasonCode(label) === "surrendered") return false;
  return !!until || (!!label && label !== NO_REASON);
}

export function timedOf(fight: Fight, condition: GivenCondition): Timed {
  const { label, out, rate, secret, amount, sustained, withdraws, rolled, lasts, every, then } = condition;
  const seconds = (span: string | undefined): number | undefined =>
    span === undefined ? undefined : secondsIn(fight.round, unitsOf(span, rulesetOf(fight.round.rules).clock));
  return defined({
    terms: defined({ label, out, rate, secret, amount, sustained, withdraws, rolled }),
    lasts: seconds(lasts),
    every: seconds(every),
    then: then && timedOf(fight, then),
  });
}
