// When a question is put to the GM, and for how long it stands.
import { findIn, groupBy, positionIn } from "../../util/index.ts";
import {
  holdingOn,
  isCharacter,
  isFallen,
  isFelled,
  isIn,
  observationOf,
  reasonCode,
  recentRounds,
  regenerates,
  roundKeeping,
  roundWith,
  sameLabel,
  type Condition,
  type Creature,
  type Fight,
  type GivenCondition,
  type Observation,
  type Question,
  type Wound,
} from "../model/index.ts";
import { riderOf, rulesetFor, spoiledByHit } from "../scheduling/index.ts";
import { eventsShowing, outcomesOf } from "./outcomes.ts";

/** The dead count even if their tokens have been cleared away. */
export function lossesOf({ roster }: Fight, side: string | undefined): { lost: number; of: number } {
  const all = roster.filter((each) => each.side === side && (!each.left || each.out !== undefined));
  return { lost: all.filter((each) => !isIn(each)).length, of: all.length };
}

/** Whether its answer would still change anything. */
export function stands(fight: Fight, { kind, who, event, wound, figure = 0, side, condition }: Question): boolean {
  const creatures = who.flatMap((id): Creature | [] => findIn(fight.roster, id) ?? []).filter(({ left }) => !left);
  if (kind === "morale") return creatures.some(isIn) && lossesOf(fight, side).lost >= figure;
  const has = (test: (each: Condition) => boolean): boolean => holdingOn(fight.conditions, who[0] ?? "").some(test);
  if (kind === "back") return creatures.length > 0 && has(({ out, label }) => !!out && isFelled(label));
  if (kind !== "spoiled") {
    if (!creatures.some(({ out }) => !isFallen(out))) return false;
    if (kind !== "save") return kind === "dead" || !has(({ label }) => reasonCode(label) === kind);
    // One who is paralysed already need not save again.
    const hasIt = has(({ label, out, by }) => sameLabel(label, condition?.label) && (!!out || by === event));
    return !hasIt && hitsWithRiders(fight, event ?? "").some((each) => each.who === who[0]);
  }
  const round = roundKeeping(fight, wound);
  const standsAlone = !!round && !observationOf(fight, wound)!.to?.takenBack && !eventsShowing(round).has(wound!);
  return standsAlone && !!findIn(spoiledByHit(fight, who), event);
}

export const openQuestions = (fight: Fight): Question[] => fight.questions?.filter((each) => stands(fight, each)) ?? [];

export function spellQuestion(fight: Fight, { id, who, amount }: Observation<Wound>): Question | undefined {
  const event = spoiledByHit(fight, [who])[0]?.id;
  const question: Question = { id: `spoiled.${id}`, kind: "spoiled", who: [who], event, wound: id, figure: amount };
  const isAsked = openQuestions(fight).some((each) => each.event === event);
  return event && !isAsked && stands(fight, question) ? question : undefined;
}

/** The questions about one who has fallen to 0. A creature is asked one of them at a time. */
export const isAboutFall = ({ kind }: Pick<Question, "kind">): boolean =>
  kind === "dead" || kind === "dying" || kind === "down";

function fallOf(fight: Fight, who: string, left: number, players: ReadonlySet<string>): "dead" | "dying" | "down" {
  if (regenerates(fight.conditions, who)) return "down";
  return isCharacter(fight, who, players) && left > Number(rulesetFor(fight.round).options.deadAt) ? "dying" : "dead";
}

/** Dead, Dying or Down, for one that is wounded to 0; and Back in, for such a one that is healed above it. */
export function lifeQuestion(
  fight: Fight,
  { id, who, kind: change, left }: Observation<Wound>,
  players: ReadonlySet<string> = new Set(),
): Question | undefined {
  if (left === undefined) return undefined;
  const isAsked = openQuestions(fight).some((each) => isAboutFall(each) && each.who[0] === who);
  if (left > 0 ? change === "wound" : change === "healing" && !isAsked) return undefined;
  const kind = left > 0 ? "back" : fallOf(fight, who, left, players);
  const question: Question = { id: `${kind}.${id}`, kind, who: [who], figure: left };
  return stands(fight, question) ? question : undefined;
}

/** A blow's hits that carry something. */
function hitsWithRiders(fight: Fight, id: string): { who: string; condition: GivenCondition }[] {
  const round = roundWith(fight, id);
  const blow = round && findIn(round.events, id)!;
  return (blow ? outcomesOf(round, blow) : []).flatMap(({ hit, early, target: who, weapon, part }) => {
    const condition = hit && !early && riderOf(fight, blow!, blow!.parts?.[part ?? -1] ?? weapon);
    return condition && who ? { who, condition } : [];
  });
}

/** One for each new hit that carries something. */
export function saveQuestions(before: Fight, fight: Fight): Question[] {
  return recentRounds(fight).flatMap((round) => {
    const was = recentRounds(before).find(({ number }) => number === round.number);
    if (was?.events === round.events && was.observations === round.observations) return [];
    const blows = round.events.filter(({ kind, hit, made }) => kind === "blow" && (hit || made));
    return blows.flatMap((blow) => {
      const hits = groupBy(hitsWithRiders(fight, blow.id), ({ who }) => who);
      const earlier = hits.size > 0 ? hitsWithRiders(before, blow.id) : [];
      return [...hits].flatMap(([who, theirs]) => {
        const known = earlier.filter((each) => each.who === who).length;
        return theirs
          .map(({ condition }, i): Question => ({
            id: `save.${round.rulings.length}.${i}.${blow.id}.${positionIn(fight.roster, who)}`,
            kind: "save",
            who: [who],
            event: blow.id,
            condition,
          }))
          .slice(known)
          .filter((question) => stands(fight, question));
      });
    });
  });
}

/** Those who may go out by the answer to an open question. */
export function inDoubt(fight: Fight): string[] {
  const mayPutOut = (each: Question): boolean =>
    isAboutFall(each) || !!(each.condition?.out ?? each.condition?.withdraws);
  return openQuestions(fight)
    .filter(mayPutOut)
    .flatMap(({ who }) => who);
}

export interface MoraleRule {
  /** A side is tested at this many losses, and at this percentage of its number. */
  losses: number;
  share: number;
  /** Players decide for their own characters. */
  players: ReadonlySet<string>;
}

/** One for each side whose losses have just reached a figure at which it is tested. */
export function moraleQuestions(before: Fight, fight: Fight, rule: MoraleRule): Question[] {
  if (fight.roster === before.roster) return [];
  return fight.sides.flatMap(({ id: side }): Question | [] => {
    const [was, { lost, of }] = [lossesOf(before, side).lost, lossesOf(fight, side)];
    const reached = [rule.losses, Math.ceil((of * rule.share) / 100)].filter((count) => was < count && count <= lost);
    const who = fight.roster.filter((each) => each.side === side && isIn(each) && !rule.players.has(each.id));
    if (reached.length === 0 || who.length === 0) return [];
    return { id: `morale.${side}`, kind: "morale", who: who.map(({ id }) => id), side, figure: Math.min(...reached) };
  });
}
