// Which event a roll or a wound belongs to, judged from the GM's view.
import { isAwaited, momentsFrom, type EventView, type FightView, type Page } from "../../engine/index.ts";

/** The events just before and at the marker. */
export interface Recent {
  /** What is still to be played of the present moment. */
  present: EventView[];
  /** The blows and landings played in the moment of the last one, which comes last. */
  played: EventView[];
}

/** Either the one event that is meant, or those that could be. */
export type Verdict = { sure: EventView; unsure?: undefined } | { sure?: undefined; unsure: EventView[] };

const MOST_CHOICES = 3;
const unsure = (events: (EventView | undefined)[]): Verdict => ({
  unsure: [...new Set(events)].filter((event) => !!event).slice(0, MOST_CHOICES),
});
const oneOf = (events: EventView[]): Verdict => (events.length === 1 ? { sure: events[0]! } : unsure(events));

const strikes = ({ kind }: EventView): boolean => kind === "blow" || kind === "effect";
const ruledByHand = ({ hit, reported }: EventView): boolean => hit !== undefined && !reported;

/** Some rules make one blow of a whole routine, "claw/claw/bite", which takes a roll for each part. */
export const rollsFor = ({ kind, label = "" }: EventView): number =>
  kind === "blow" ? label.split(/\/(?=\p{L})/u).length : 1;

export function recentIn(view: FightView, pageOf: (number: number) => Page | undefined): Recent {
  const isPlayed = (event: EventView): boolean => event.state === "played" && strikes(event);
  // Damage is often applied after its blow has closed the round.
  const before = view.page.events.some(isPlayed) ? undefined : view.pages.at(-2);
  const { events } = (before !== undefined && pageOf(before)) || view.page;
  const last = events.findLast(isPlayed);
  const [moment = []] = view.now.length ? momentsFrom(view.page.events, view.position) : [];
  return {
    present: moment.filter(isAwaited),
    played: events.filter((event) => isPlayed(event) && event.moment === last?.moment),
  };
}

/** The moments between the marker and a coming event, if nothing in them waits for a ruling. */
export function wayTo(view: FightView, event: EventView): EventView[][] | undefined {
  if (!isAwaited(event) || event.round !== view.page.number) return undefined;
  const way: EventView[][] = [];
  for (const moment of momentsFrom(view.page.events, view.position)) {
    if (moment[0]!.moment === event.moment) break;
    const awaited = moment.filter(isAwaited);
    if (awaited.some((each) => strikes(each) && !each.made)) return undefined;
    if (awaited.length) way.push(awaited);
  }
  return way;
}

export interface ItemUse {
  /** Whether an event is of the right creature, and for the right weapon or spell. */
  fits(event: EventView): boolean;
  attack?: boolean;
  /** It replaces the roll before. */
  again?: boolean;
}

/** With `movesOn`, a roll may take the marker to its event. */
export function eventForItemUse(
  view: FightView,
  recent: Recent,
  { fits, attack, again }: ItemUse,
  movesOn: boolean,
): Verdict {
  const isOpen = (event: EventView): boolean =>
    attack ? (event.rolls ?? 0) < rollsFor(event) && !ruledByHand(event) : !event.made;
  const [present, played] = [recent.present.filter(fits), recent.played.filter(fits)];
  const rolled = [...played, ...present].findLast((event) => event.rolls && !ruledByHand(event));
  if (again && rolled) return { sure: rolled };

  const [first, ...others] = present.filter(isOpen);
  // One sheet may stand for several creatures.
  if (first)
    return first.state === "now" || others.every(({ who }) => who === first.who)
      ? { sure: first }
      : unsure([first, ...others]);

  const ended = attack ? played.findLast(isOpen) : undefined;
  const isToCome = (event: EventView): boolean => (isAwaited(event) || event.state === "held") && view.phase === "play";
  const next = view.page.events.find((event) => fits(event) && isToCome(event) && isOpen(event));
  const reached = movesOn && next && wayTo(view, next) ? next : undefined;
  if (!ended !== !reached) return { sure: (ended ?? reached)! };
  return unsure(attack ? [ended, next, rolled] : []);
}

export function blowForWound({ present, played }: Recent, victim: string): Verdict {
  const couldBe = (event: EventView | undefined): event is EventView =>
    !!event && strikes(event) && event.who !== victim && !(ruledByHand(event) && !event.hit);
  const aimed = (events: (EventView | undefined)[]): EventView[] =>
    events.filter(couldBe).filter(({ target, hit }) => target === victim && hit !== false);
  const [now, last] = [present.find(({ state }) => state === "now"), played.at(-1)];

  // From the surest sign to the weakest.
  const signs = [
    aimed([...played, ...present]).filter(({ hit, damage }) => hit && !damage),
    aimed(present).filter(({ made }) => made),
    aimed([last]).filter(({ made, damage }) => made && !damage),
    // Where the system reports no rolls, a blow that already has damage is unlikely to be this one's.
    aimed([now, last]).filter((event) => !event.damage || event.rolls || rollsFor(event) > 1),
    aimed([last]),
  ];
  const likely = signs.find((events) => events.length > 0);
  if (likely) return oneOf(likely);

  const others = [now, ...played.toReversed(), ...present].filter(couldBe);
  const free = others.filter(({ kind, hit, target }) => kind === "effect" || !hit || !target || target === victim);
  return unsure([...free.filter(({ target }) => target === victim), ...free]);
}
