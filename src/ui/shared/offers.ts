// Lines by the ruling bar and the strip that say what a roll, a wound or a target was recorded as, or ask a one-click question
// about it. Some are read from the fight, and the others are this tab's own.
import { send, timelineChanged, type Timeline, type Typed } from "../../foundry/index.ts";
import { memoize } from "../../util/index.ts";

export interface Offer {
  text: string;
  /** One click sends a choice's commands. Without any, the line asks nothing. */
  choices?: { label: string; commands: Typed[] }[];
  /** What putting a stored question away sends. */
  dismiss?: Typed[];
}

export type KeyedOffer = Offer & { key: string };

/** Called at each redraw. Gives the line, or nothing while it does not apply to the fight as it stands. */
export type Offering = (timeline: Timeline) => Offer | false | undefined;

const MOST_KEPT = 8;
const offeringsOf = memoize((_combat: Combat.Implementation) => new Map<string, Offering>());

/** Takes the place of the line with the same key. Without an `offering`, takes that line away. */
export function offer(combat: Combat.Implementation, key: string, offering?: Offering): void {
  const offerings = offeringsOf(combat);
  offerings.delete(key);
  if (offering) offerings.set(key, offering);
  if (offerings.size > MOST_KEPT) offerings.delete(offerings.keys().next().value!);
  timelineChanged.emit(combat, "looks");
}

let readFromFight: (timeline: Timeline) => KeyedOffer[] = () => [];

/** The keys of lines that were dismissed without a command. They are kept by view, so until the fight changes. */
const dropped = new WeakMap<object, string[]>();

/** Sets where the lines that follow from the fight itself come from. */
export function alwaysOffer(source: typeof readFromFight): void {
  readFromFight = source;
}

export function currentOffers(timeline: Timeline): KeyedOffer[] {
  const own = [...offeringsOf(timeline.combat)].flatMap(([key, offering]) => {
    const current = offering(timeline);
    return current ? { ...current, key } : [];
  });
  return [...readFromFight(timeline).filter((each) => !dropped.get(timeline.view)?.includes(each.key)), ...own];
}

const currentOffer = (timeline: Timeline, key: string): Offer | undefined =>
  currentOffers(timeline).find((each) => each.key === key);

export async function takeOffer(timeline: Timeline, key: string, index: number): Promise<void> {
  const choice = currentOffer(timeline, key)?.choices?.[index];
  const offering = offeringsOf(timeline.combat).get(key);
  if (!choice) return;
  // It goes at once, so that no second click sends it again, and comes back if it is refused.
  offer(timeline.combat, key);
  if (!(await send(timeline.combat, choice.commands)).ok) offer(timeline.combat, key, offering);
}

export function dropOffer(timeline: Timeline, key: string): unknown {
  const commands = currentOffer(timeline, key)?.dismiss;
  if (commands) return send(timeline.combat, commands);
  dropped.set(timeline.view, [...(dropped.get(timeline.view) ?? []), key]);
  return offer(timeline.combat, key);
}
