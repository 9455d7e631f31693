// How events are lost: to a hit on a caster, to going out, to moving away, and to a hold that lapses.
import { defined, findIn, own, positionIn } from "../../util/index.ts";
import {
  comparePlaces,
  isLive,
  isOfCondition,
  isPast,
  isPresent,
  isTimed,
  lastPlayed,
  mapEvents,
  restOf,
  traitsOf,
  withRound,
  type Fight,
  type FightEvent,
  type Loss,
  type Round,
} from "../model/index.ts";
import { rulesetOf } from "../rules/index.ts";
import { respend } from "./spending.ts";

/** A spell or item that has begun and not yet landed. One with no begin is under way from the round's start. */
export function isUnderWay(round: Round, event: FightEvent): boolean {
  if (event.kind !== "effect" || !isTimed(event.action) || event.lost || isPast(round, event.id)) return false;
  return !findIn(round.events, event.begin) || isPast(round, event.begin!);
}

/** Marks the declarations behind `events` as used, so that placing again does not repeat them. */
export function withSpent(fight: Fight, events: readonly FightEvent[]): Fight {
  let { declared } = fight.round;
  for (const { who, action, origin, begin, pinned } of events) {
    // A pinned one was spent when it was pinned, and its owner may have declared another since.
    const opens = who !== null && !begin && !pinned && origin === fight.round.number;
    const declaration = opens ? own(declared, who) : undefined;
    if (declaration && isTimed(action) && action === declaration.action && !declaration.spent) {
      declared = { ...declared, [who!]: { ...declaration, spent: true } };
    }
  }
  return declared === fight.round.declared ? fight : withRound(fight, { declared });
}

/** Keeps a spell or item as it was ruled on, whatever is placed again afterwards. Other events need no pin. */
export function pin(fight: Fight, event: FightEvent): Fight {
  const opener = findIn(fight.round.events, event.begin ?? event.id);
  if (!opener || opener.pinned || !isTimed(opener.action)) return fight;
  if (isPast(fight.round, opener.id) && !opener.held) return fight;
  return mapEvents(withSpent(fight, [opener]), (each) => (each === opener ? { ...each, pinned: true } : each));
}

export function lose(fight: Fight, events: readonly FightEvent[], loss: Loss): Fight {
  const ids = new Set(events.map((event) => event.id));
  const lost = defined(loss);
  return ids.size ? mapEvents(fight, (event) => (ids.has(event.id) ? { ...event, lost } : event)) : fight;
}

export function loseSpells(fight: Fight, spells: readonly FightEvent[], loss: Loss): Fight {
  return respend(
    withSpent(lose(fight, spells, loss), spells),
    spells.map((spell) => spell.who),
  );
}

/** The spells that these creatures have under way, less any that land in the present moment. */
export function spellsOf({ round }: Fight, who: readonly string[]): FightEvent[] {
  const casters = new Set<string | null>(who);
  return restOf(round).filter(
    (event) =>
      traitsOf(event.action).occupies && casters.has(event.who) && isUnderWay(round, event) && !isPresent(round, event),
  );
}

/** The spells that a hit on these creatures spoils. `blow` is the one that hit, with its round, which may be well past. */
export function spoiledByHit(
  fight: Fight,
  who: readonly string[],
  blow?: { event: FightEvent; round: Round },
): FightEvent[] {
  const { options } = rulesetOf(fight.round.rules);
  if (options.spoiledBy !== "hit") return [];
  const when = blow?.event ?? lastPlayed(fight.round);
  return spellsOf(fight, who).filter((spell) => {
    if (!traitsOf(spell.action).spoiledByHit) return false;
    if (options.spoiledAtBegin === false && when && spell.from && comparePlaces(when, spell.from) === 0) return false;
    if (!blow) return true;
    const { events } = blow.round;
    return !!findIn(events, spell.id) && positionIn(events, spell.begin) < positionIn(events, blow.event.id);
  });
}

/** Loses these creatures' coming events, except a triggered item and, unless they are `leaving`, those of the present moment. */
export function loseFuture(fight: Fight, who: readonly string[], note: string | undefined, leaving = false): Fight {
  const { round } = fight;
  const gone = new Set<string | null>(who);
  const theirs = restOf(round).filter(
    (event) => gone.has(event.who) && !isOfCondition(event) && (!event.lost || event.lost.cause === "idle"),
  );
  const later = theirs.filter((event) => leaving || event.held || !(event.made || isPresent(round, event)));
  const unbegun = new Set(later.map((event) => event.id));
  const begun = (event: FightEvent): boolean =>
    event.kind === "effect" && isTimed(event.action) && !(event.begin && unbegun.has(event.begin));
  const { triggerSurvives } = rulesetOf(round.rules).options;
  const spells = later.filter((event) => begun(event) && !(traitsOf(event.action).outlastsOwner && triggerSurvives));
  const held = round.events.filter((event) => gone.has(event.who) && event.held && !event.lost);
  const blows = later.filter((event) => !begun(event) && isLive(event));
  return lose(withSpent(lose(fight, spells, { cause: "spoiled", note }), spells), [...blows, ...held], {
    cause: "out",
    note,
  });
}

export const heldOf = (round: Round): FightEvent[] => round.events.filter((event) => event.held && !event.lost);

/** Under the option, a held blow lapses once its owner's next one is played. */
export function lapseAfter(fight: Fight, played: readonly FightEvent[]): Fight {
  if (rulesetOf(fight.round.rules).options.holdLapses !== "blow") return fight;
  const struck = new Set(played.filter((event) => event.kind === "blow" && !event.was).map((event) => event.who));
  return lose(
    fight,
    heldOf(fight.round).filter((event) => struck.has(event.who)),
    { cause: "lapsed" },
  );
}
