// The one place that decides what a viewer may know. The rest of `view/` arranges what this lets through.
import { defined, findIn, memoize, own, shared } from "../../util/index.ts";
import {
  approx,
  isAtOnce,
  isIn,
  isLive,
  isOfCondition,
  isPast,
  isRoll,
  isTimed,
  partsOf,
  placedAs,
  sameLabel,
  traitsOf,
  type Condition,
  type Creature,
  type Declaration,
  type Declared,
  type Dice,
  type Fight,
  type FightEvent,
  type Observation,
  type Place,
  type Round,
  type Side,
} from "../model/index.ts";
import { appliedAt, isHalfRolled, outcomesOf, rollsAt, type EventOutcome } from "../record/index.ts";
import { rulesetOf } from "../rules/index.ts";
import { saidAt } from "../scheduling/index.ts";
import { nameOf } from "./named-times.ts";
import type { EventState, EventView, ObservationView, OutcomeView, PlaceView, Viewer } from "./types.ts";

export interface Sight {
  viewer: Viewer;
  roster: readonly Creature[];
  sides: readonly Side[];
  /** The players' sides. */
  friendly: ReadonlySet<string>;
  isHidden(creature: Creature): boolean;
  sees(id: string | undefined): boolean;
  /** The GM, or the creature's owner. */
  knows(id: string | null): boolean;
  isEnemy(id: string | null): boolean;
}

const sightsOf = memoize((viewer: Viewer) =>
  memoize((sides: readonly Side[]) =>
    memoize((roster: readonly Creature[]) => {
      const sidesOf = (ids: ReadonlySet<string> | undefined): Set<string> =>
        new Set(roster.filter(({ id }) => ids?.has(id)).map(({ side }) => side));
      const friendly = sidesOf(viewer.players ?? viewer.owns);
      const own = sidesOf(viewer.owns);
      const allied = own.size ? own : friendly;
      const knows = (id: string | null): boolean => viewer.gm || (id !== null && !!viewer.owns?.has(id));
      const isHidden = (creature: Creature): boolean => !!creature.hidden || !!viewer.hidden?.has(creature.id);
      const isEnemy = (id: string | null): boolean =>
        !knows(id) && id !== null && !allied.has(findIn(roster, id)?.side ?? "");
      const sight = (started: boolean): Sight => ({
        viewer,
        roster,
        sides,
        friendly,
        isHidden,
        knows,
        isEnemy,
        sees(id) {
          const creature = findIn(roster, id);
          return !!creature && (knows(creature.id) || (!isHidden(creature) && (started || !isEnemy(creature.id))));
        },
      });
      return { before: sight(false), started: sight(true) };
    }),
  ),
);

export function sightOf(fight: Fight, viewer: Viewer): Sight {
  return sightsOf(viewer)(fight.sides)(fight.roster)[fight.phase === "setup" ? "before" : "started"];
}

/** Whether the event can ever be shown to this viewer. */
export function isVisible(sight: Sight, event: FightEvent): boolean {
  // A page shows ends through its conditions, and not as events. One that another condition follows is the GM's stop.
  if (event.kind === "end") return sight.viewer.gm && !!event.condition;
  if (event.kind === "ongoing" && event.secret) return sight.knows(event.who);
  if (event.lost?.cause === "idle" || (event.lost && event.provisional)) return false;
  return event.who === null ? sight.viewer.gm || !event.secret : sight.sees(event.who);
}

export function knowsCondition(sight: Sight, { who, secret }: Condition): boolean {
  return secret ? sight.knows(who) : who === null || sight.sees(who);
}

/** Where an enemy's condition will end is part of the enemy's future. A length that the GM has rolled is the GM's. */
export const foreseesEnd = (sight: Sight, { who, rolled }: Condition): boolean =>
  rolled ? sight.viewer.gm : sight.viewer.foresight !== "present" || !sight.isEnemy(who);

/** Whether the event is somebody else's secret action. */
export const isSecretFrom = (sight: Sight, event: FightEvent): boolean => !!event.secret && !sight.knows(event.who);

/** To players, an event that its owner has ended is over at once. The GM has yet to come to it. */
export const hasEnded = ({ viewer }: Sight, event: FightEvent): boolean => !viewer.gm && !!event.finished;

const secretsOf = memoize((events: readonly FightEvent[]) =>
  events.filter((event) => event.secret && event.who !== null && !isOfCondition(event)),
);

/**
 * A secret action is revealed once it has been played, and a begin once its landing has. Being the present event is not
 * enough: to a player it is that already while a hidden creature acts before it.
 */
export function isRevealed(round: Round, event: FightEvent): boolean {
  if (!event.secret || event.who === null || isOfCondition(event) || !isLive(event)) return false;
  const deciding = event.kind === "begin" ? secretsOf(round.events).find(({ begin }) => begin === event.id) : event;
  return (
    !!deciding &&
    isLive(deciding) &&
    (isPast(round, deciding.id) || (!!deciding.finished && deciding.kind !== "effect"))
  );
}

/** Whether an open action has been rolled in its turn, or is the landing of a spell or an item that has been begun. */
export function isPlainlyBegun(round: Round, event: FightEvent): boolean {
  const { begin, secret, made } = event;
  if (secret) return false;
  if (made || (round.observations && rollsAt(round, event).some(({ early }) => !early))) return true;
  if (!begin) return false;
  const start = findIn(round.events, begin);
  return !start || (isLive(start) && (isPast(round, begin) || !!start.finished));
}

/** Whether the event that landed came from this declaration, and not from one that it has since replaced. */
function reveals(event: FightEvent | undefined, declared: Declared | undefined): boolean {
  if (!event || !declared || event.target !== declared.target) return false;
  if (isTimed(declared.action))
    return !!declared.spent && event.action === declared.action && event.label === declared.label;
  const name = declared.label ?? declared.weapon;
  const named = name === undefined || name === event.label || !!declared.routine?.includes(event.label ?? "");
  return named && event.action === placedAs(declared.action);
}

/** The creatures whose hidden declaration has come to pass, and who have no hidden spell or item still to land. */
export function revealedDeclarers(round: Round): Set<string> {
  const last = new Map<string, FightEvent | undefined>();
  for (const event of secretsOf(round.events)) {
    if (event.extra || event.origin !== round.number) continue;
    const revealed = isRevealed(round, event);
    if (revealed || isTimed(event.action)) last.set(event.who!, revealed ? event : undefined);
  }
  return new Set([...last].flatMap(([id, event]) => (reveals(event, own(round.declared, id)) ? id : [])));
}

export function placeView(sight: Sight, round: Round, place: Place): PlaceView {
  const named = nameOf(sight, round, place);
  return { round: place.round, ...saidAt(round, place), at: approx(place.time), ...(named && { named }) };
}

/** What an event's view takes from the marker and from its neighbours. */
export interface EventStatus {
  state: EventState;
  moment: string;
  /** Whether a hidden event has been revealed, or an open one is under way. */
  landed: boolean;
}

/** Foundry keeps an enemy's hit points from the players. */
export const knowsPoints = (sight: Sight, who: string | undefined): boolean =>
  sight.viewer.gm || (sight.sees(who) && !sight.isEnemy(who!));

/** A note often gives the damage, so it is read by those who would be told that. */
export function knowsNote(sight: Sight, round: Round, event: FightEvent): boolean {
  const struck = outcomesOf(round, event).map(({ target }) => target);
  return (struck.length > 0 ? struck : [event.target]).every((target) => knowsPoints(sight, target));
}

function outcomeView(sight: Sight, owner: string | null, outcome: EventOutcome): OutcomeView | [] {
  const { roll, wounds = [], part, weapon, early, secret } = outcome;
  const { gm } = sight.viewer;
  const target = sight.sees(outcome.target) ? outcome.target : undefined;
  // A hidden creature among a spell's victims must not show even as one more.
  if (
    (early && !sight.knows(owner)) ||
    (!roll && wounds.length > 0 && !(outcome.hit ? target : knowsPoints(sight, target)))
  )
    return [];
  if (!gm && outcome.saved !== undefined && outcome.hit === undefined) return [];
  const observations = [roll ?? [], wounds].flat();
  return defined({
    observations: gm && observations.length ? observations : undefined,
    ...{ part, weapon, target },
    hit: gm || !secret ? outcome.hit : undefined,
    saved: gm ? outcome.saved : undefined,
    damage: knowsPoints(sight, target) ? outcome.damage : undefined,
  });
}

/** What came of an event, as far as this viewer may know it. */
function resultView(sight: Sight, round: Round, event: FightEvent): Partial<EventView> {
  const rolls = rollsAt(round, event).filter(({ early }) => !early || sight.knows(event.who));
  const outcomes = outcomesOf(round, event).flatMap((each) => outcomeView(sight, event.who, each));
  const attacks = rolls.filter(({ kind }) => kind === "attack");
  const rolled = new Set(attacks.map(({ part }) => part)).size + (event.rolls ?? 0);
  const hits = outcomes.filter(({ hit }) => hit);
  const hit =
    hits.length > 0 || (outcomes.length > 0 && outcomes.every((each) => each.hit === false) ? false : undefined);
  const isOver = rolled === 0 || rolled >= partsOf(event).length || isPast(round, event.id);
  const aim = sight.sees(event.target) ? event.target : undefined;
  const targets = (hits.length ? hits : outcomes).map((each) => each.target);
  // A routine that has missed so far is shown at its next target.
  const target = outcomes.length === 0 || (!isOver && !hit) ? aim : shared(targets, undefined);
  const [first] = attacks;
  // A blow that was declared as no weapon in particular stays so, and so stays in its stack.
  const namesWeapon = !event.parts && (!!event.label || !!traitsOf(event.action).shoots);
  const isOther = namesWeapon && attacks.length > 0 && (!first!.item || first!.item !== event.item);
  const total = outcomes.reduce((sum, { damage = 0 }) => sum + damage, 0);
  return {
    outcomes: outcomes.length ? outcomes : undefined,
    hit,
    damage: (sight.viewer.gm && event.damage) || total || undefined,
    target,
    ...(isOther && first!.weapon && !sameLabel(first!.weapon, event.label) && { label: first!.weapon }),
    made: event.made || rolls.length > 0 || undefined,
    rolls: rolled || undefined,
    early: rolls.some(({ early }) => early) || undefined,
    reported: event.reported ?? ((event.hit === undefined && hit !== undefined) || undefined),
  };
}

/** Only the GM and a roll's owner see a roll that belongs to nothing. */
export function observationView(sight: Sight, round: Round, seen: Observation): ObservationView | undefined {
  const { id, kind, who, to } = seen;
  const { gm } = sight.viewer;
  const base = { id, kind, who: [who], takenBack: to?.takenBack || undefined };
  if (to?.takenBack && !gm) return undefined;
  if (!isRoll(seen)) {
    // After Back, an ongoing effect may not come to its stop again.
    if (findIn(round.events, seen.ongoing?.event)) return undefined;
    // The healing that takes a wound back is told with that wound.
    const isTold = kind === "wound" || (!to?.takenBack && !seen.temporary);
    return isTold && knowsPoints(sight, who) ? defined({ ...base, amount: seen.amount }) : undefined;
  }
  const { others = [], weapon, target, hit, secret } = seen;
  if (!sight.knows(who)) return undefined;
  return defined({
    ...base,
    who: [who, ...others.filter((each) => sight.knows(each))],
    weapon,
    target: sight.sees(target) ? target : undefined,
    hit: gm || !secret ? hit : undefined,
    early: to?.waits !== undefined || undefined,
  });
}

function amountView(sight: Sight, round: Round, { id, who, amount }: FightEvent): Partial<EventView> {
  if (!knowsPoints(sight, who ?? undefined)) return {};
  const seen = appliedAt(round, id);
  const applied = seen && (seen.kind === "wound" ? 0 - seen.amount : seen.amount);
  return { amount, applied, unwritten: (sight.viewer.gm && seen && !seen.ongoing!.written) || undefined };
}

export function eventView(
  sight: Sight,
  round: Round,
  event: FightEvent,
  { state, moment, landed }: EventStatus,
): EventView | undefined {
  const { id, who, kind } = event;
  const { gm, foresight = "all" } = sight.viewer;
  const happened = state === "played" || state === "now";
  const secret = isSecretFrom(sight, event) && !landed;
  const foreseen = !happened && foresight !== "all" && !(landed && foresight === "who") && sight.isEnemy(who);
  if (foreseen && foresight === "present") return undefined;
  const mine = !gm && sight.knows(who) && !isOfCondition(event);
  const lost = event.lost && defined({ cause: event.lost.cause, note: event.lost.note, paid: event.lost.paid });
  const base = { id, who, ...placeView(sight, round, event), state, moment, mine };
  if (secret || foreseen) {
    // Ahead of its time, a landing or a pulse would itself say what was declared.
    const revealing = (secret && kind === "effect" && !!event.begin) || event.feet !== undefined;
    if (revealing && !happened) return undefined;
    // Only a spell can be spoiled or abandoned.
    const unsaid = lost?.cause === "spoiled" || lost?.cause === "abandoned" ? ({ cause: "cancelled" } as const) : lost;
    return defined<EventView>({ kind: kind === "recovery" ? kind : "blow", ...base, veiled: true, lost: unsaid });
  }

  const { action, label, item, nth, of, strikes, parts, counter, parting, feet, begin, lasts, every } = event;
  const note = event.note !== undefined && knowsNote(sight, round, event) ? event.note : undefined;
  const result = resultView(sight, round, event);
  const target = sight.sees(event.target) ? findIn(sight.roster, event.target) : undefined;
  // A blow that has been made needs no other target, even if it has just felled this one.
  const isMade = result.made && !result.early && !isHalfRolled(round, event);
  // V8 is many times slower to add keys to an object that begins with a spread.
  return defined<EventView>({
    kind,
    ...base,
    ...{ action, label, item, nth, of, strikes, parts, counter, parting, feet, begin, lasts, every, note, lost },
    ...(kind === "ongoing" && amountView(sight, round, event)),
    ...result,
    condition: gm ? event.condition : undefined,
    targetOut: (target && !isIn(target) && !isMade && state !== "played" && state !== "lost") || undefined,
    secret: (event.secret && !landed) || undefined,
    from: event.from && placeView(sight, round, event.from),
    byHand: event.was && true,
    done: (gm && event.finished && state !== "played" && state !== "lost") || undefined,
    costs: (event.spot && rulesetOf(round.rules).scheduling.chained) || undefined,
    why: foresight === "all" || !sight.isEnemy(who) ? event.why : undefined,
  });
}

/** `landed` is whether a hidden declaration has come to pass. */
export function declarationView(
  sight: Sight,
  id: string,
  declared: Declared | undefined,
  landed = false,
): Declaration | undefined {
  if (!declared || !sight.sees(id)) return undefined;
  const { spent: _spent, ...declaration } = declared;
  const target = sight.sees(declaration.target) ? declaration.target : undefined;
  const { distance, measured }: Partial<Declaration> = target === declaration.target ? declaration : {};
  // A rule may name those whom only the GM sees.
  if (!sight.viewer.gm) delete declaration.targets;
  if (!sight.viewer.gm && declaration.condition?.rolled)
    declaration.condition = { ...declaration.condition, lasts: undefined };
  if (sight.knows(id)) return defined({ ...declaration, target, distance, measured });
  const foreseen = sight.isEnemy(id) && (sight.viewer.foresight ?? "all") !== "all";
  if ((declaration.secret && !landed) || foreseen) return undefined;
  const { action, label, weapon, time, move, blows, routine } = declaration;
  return defined({ action, label, weapon, time, move, blows, routine, target, distance, measured });
}

const diceFor = memoize((sight: Sight) =>
  memoize((dice: Dice): Dice => {
    if (sight.viewer.gm) return dice;
    const seen = sight.roster.filter(({ id }) => sight.sees(id));
    const keys = new Set(seen.flatMap(({ id, side }) => [id, side]));
    // With only the present to see, an enemy's own die would say when it comes.
    const revealing = (key: string): boolean =>
      sight.viewer.foresight === "present" && !!findIn(sight.roster, key) && sight.isEnemy(key);
    return Object.fromEntries(Object.entries(dice).filter(([key]) => keys.has(key) && !revealing(key)));
  }),
);
export const diceView = (sight: Sight, dice: Dice): Dice => diceFor(sight)(dice);

/** For the GM alone: the defence that a blow's target chose. One who has a spell or an item still to use has none. */
export function defenceAgainst(sight: Sight, round: Round, { kind, target }: EventView): string | undefined {
  const declared = sight.viewer.gm && kind === "blow" && target ? own(round.declared, target) : undefined;
  return declared && (!isTimed(declared.action) || isAtOnce(declared) || declared.spent) ? declared.defence : undefined;
}
