// What is running outside any fight: the conditions and events that an encounter left behind, timed by the world's clock.
// It is one world setting, which players cannot write, and only this file reads or writes it.
import {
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
import { journalOf } from "./stored.ts";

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
  /** Players may not know when it ends. */
  endHidden?: true;
  /** The first time of an ongoing effect that has been neither applied nor skipped. */
  next?: number;
  /** It is kept only for the times of its ongoing effect up to `until`. */
  over?: true;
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
  !each.over && (each.until ?? Infinity) > game.time.worldTime && takenAt(each) === undefined;

/** How many times of its ongoing effect have passed with no fight to stop for them. */
export function timesOwed(each: Running): number {
  const { next, every, until = Infinity } = each;
  if (next === undefined || !every) return 0;
  return Math.max(0, Math.floor((Math.min(game.time.worldTime, until, takenAt(each) ?? Infinity) - next) / every) + 1);
}

/** Whether it has run out, and the GM has yet to say if what follows it begins. */
export const awaitsOutcome = (each: Running): boolean =>
  !!each.then && !each.over && (each.until ?? Infinity) <= game.time.worldTime && takenAt(each) === undefined;

/** Whether it is being down or dying, for an actor that has hit points again. */
export const isHealed = ({ terms }: Running, actor: Actor.Implementation): boolean =>
  ["dying", "down"].includes(reasonCode(terms.label) ?? "") &&
  (creatureFigures(actor, activeAdapter()).hitPoints ?? 0) > 0;

export const isWorthListing = (each: Running): boolean => isRunning(each) || awaitsOutcome(each) || timesOwed(each) > 0;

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
