// What there is to rule on at the present stop, read from a view.
import { findIn } from "../../util/index.ts";
import { isHoldable, isIn, traitsOf } from "../model/index.ts";
import { momentsFrom } from "./stacks.ts";
import { isAwaited, type CreatureView, type EventView, type FightView } from "./types.ts";
import { offsetIn, presentOffset } from "./allowance.ts";

export const canHold = (event: EventView): boolean => isAwaited(event) && isHoldable(event);

/** What is still to be played of the current moment. */
export function restOfMoment({ now, page, position }: FightView): EventView[] {
  const [moment = []] = now.length ? momentsFrom(page.events, position) : [];
  return moment.filter(isAwaited);
}

/** What this user's Next ends. Within a moment, a player need not wait for the others. */
export function ownStop(view: FightView): readonly EventView[] {
  if (view.gm) return view.now;
  const mine = view.now.filter((event) => event.mine);
  if (mine.length) return mine;
  const later = restOfMoment(view).find((event) => event.mine);
  return later ? [later] : [];
}

function lastPlayedAt({ page, position, now }: FightView): number {
  let index = (now.length ? position : page.events.length) - 1;
  while (index >= 0 && page.events[index]!.state !== "played") index--;
  return index;
}

/** The last event played in this round. */
export const lastPlayedIn = (view: FightView): EventView | undefined => view.page.events[lastPlayedAt(view)];

/** A spell whose casting has begun, whether or not it has been lost since. */
export function isBegunSpell(event: EventView, events: readonly EventView[]): boolean {
  if (event.kind !== "effect" || !traitsOf(event.action).spoiledByHit) return false;
  return (findIn(events, event.begin)?.state ?? "played") === "played";
}

/** The spells that have just been spoiled, and then those still being cast. */
export function spellsUnderWay(view: FightView): EventView[] {
  const { events } = view.page;
  const spells = events.slice(lastPlayedAt(view) + 1).filter((event) => isBegunSpell(event, events));
  const spoiled = spells.filter(({ lost, who }) => {
    const caster = findIn(view.creatures, who);
    return lost?.cause === "spoiled" && !!caster && isIn(caster);
  });
  return [...spoiled, ...spells.filter(isAwaited)];
}

/** Whether an event may give a condition. */
export const mayLast = ({ kind, action }: EventView): boolean =>
  kind === "effect" || (kind === "blow" && !!traitsOf(action).timeOptional);

/** The defender that a blow meets or has just met, until it has its counter-blow or is out. */
export function mayCounter({ creatures, page }: FightView, blow: EventView): CreatureView | undefined {
  const defender = blow.defence ? findIn(creatures, blow.target) : undefined;
  const answers = (event: EventView): boolean =>
    !!event.counter && isAwaited(event) && event.who === blow.target && event.target === blow.who;
  const isAnswered = blow.state === "played" && (blow.counter || page.events.some(answers));
  return defender && isIn(defender) && !isAnswered ? defender : undefined;
}

/** By caster: how much of the casting is done, from 0 to 1. */
export function castings(view: FightView): Map<string, number> {
  const { events } = view.page;
  const done = new Map<string, number>();
  for (const event of events.slice(view.position)) {
    const { who, from, kind, begin } = event;
    if (kind !== "effect" || who === null || !from || !isAwaited(event) || done.has(who)) continue;
    if (!["played", "now"].includes(findIn(events, begin)?.state ?? "played")) continue;
    const [start, end] = [offsetIn(view, from), offsetIn(view, event)];
    done.set(who, end > start ? Math.max(0, Math.min(1, (presentOffset(view) - start) / (end - start))) : 1);
  }
  return done;
}
