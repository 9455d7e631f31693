// Turns a placement into events: what is done at that time, and the landing that follows a begin.
import { defined, own } from "../../util/index.ts";
import {
  approx,
  comparePlaces,
  DEFAULT_ACTION,
  isStrike,
  isTimed,
  placeOf,
  plus,
  type EventKind,
  type Fight,
  type FightEvent,
  type Place,
  type Round,
} from "../model/index.ts";
import { EFFECTS, rulesetOf } from "../rules/index.ts";
import { offsetOf, placeAfter, placeAt } from "./calendar.ts";
import type { DeclaredFighter } from "./fighters.ts";

/** Ids count each creature's own events, so that a gap in the numbers cannot give a hidden creature away. */
export function idMaker(round: Round, who: string | null, events: readonly FightEvent[]): () => string {
  const prefix = `${round.number}.`;
  let serial = 0;
  for (const { id, who: owner } of events) {
    if (owner === who && id.startsWith(prefix)) serial = Math.max(serial, parseInt(id.slice(prefix.length)));
  }
  return () => `${prefix}${++serial}.${who ?? ""}`;
}

/** An event of another kind at the same place, with nothing done at it yet. */
export function asKind(event: FightEvent, kind: EventKind): FightEvent {
  const { action: _action, label: _label, target: _target, secret: _secret, item: _item, ...rest } = event;
  const { condition: _condition, parts: _parts, onHit: _onHit, ...bare } = rest;
  // Only an event on a spot changes its kind, and those kinds share the fields that it has.
  return { ...bare, kind } as FightEvent;
}

/** The event, as `kind`, under its owner's present declaration. */
export function withAction(fight: Fight, event: FightEvent, fighter: DeclaredFighter, kind: EventKind): FightEvent {
  const bare = asKind(event, kind);
  if (kind === "recovery") return bare;
  const { declared, routine, weapon } = fighter;
  const { action, label, target, item, condition, onHit } = declared;
  const secret = declared.secret || undefined;
  if (kind !== "blow" || (fighter.atOnce && !event.extra))
    return defined({
      ...bare,
      action,
      label,
      target,
      secret,
      item,
      condition,
      ...(kind === "blow" && { onHit }),
    }) as FightEvent;

  const whole = rulesetOf(fight.round.rules).rules.routineIsOneBlow || !event.nth;
  const named = routine?.length ? (whole ? routine.join("/") : routine[(event.nth! - 1) % routine.length]) : undefined;
  const blow = { ...bare, parts: whole && routine && routine.length > 1 ? routine : undefined } as FightEvent;
  if (isTimed(action)) {
    const usual = own(fight.standing, fighter.id);
    return defined({ ...blow, action: DEFAULT_ACTION, label: named ?? weapon, target: usual?.target });
  }
  const strike = isStrike(action) ? action : DEFAULT_ACTION;
  return defined({
    ...blow,
    action: strike,
    label: named ?? label ?? weapon,
    target,
    secret,
    item,
    onHit,
  }) as FightEvent;
}

/** Without carry-over, what could have fitted in a round is squeezed into its end. */
export function carriedPlace(round: Round, offset: string, lasts = "0"): Pick<FightEvent, "round" | "time"> {
  const squeeze =
    rulesetOf(round.rules).options.carryOver === false && round.number > 0 && approx(lasts) < round.length;
  return placeAt(round, squeeze && approx(offset) > round.length ? String(round.length) : offset);
}

function landingPlace(round: Round, begin: FightEvent, lasts: string): Place {
  if (rulesetOf(round.rules).clock.down) return placeAfter(round, begin, lasts);
  const offset = plus(offsetOf(round, begin), lasts);
  return begin.round === round.number ? carriedPlace(round, offset, lasts) : placeAt(round, offset);
}

export function effectOf(round: Round, begin: FightEvent, lasts: string): FightEvent {
  const { who, origin, action, label, target, secret, item, condition, provisional } = begin;
  const place = landingPlace(round, begin, lasts);
  return defined({
    id: begin.id.replace(/^\d+\.\d+/, "$&e"),
    who,
    kind: "effect",
    ...place,
    rank: comparePlaces(place, begin) === 0 ? [...begin.rank, 0] : EFFECTS,
    origin,
    why: { notes: [["lands", { time: lasts }]] },
    action,
    label,
    target,
    secret,
    item,
    condition,
    from: placeOf(begin),
    begin: begin.id,
    lasts,
    provisional,
  });
}
