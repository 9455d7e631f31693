// When a question is put to the GM, and for how long it stands.
import { findIn } from "../../util/index.ts";
import {
  isFallen,
  isIn,
  observationOf,
  roundKeeping,
  type Creature,
  type Fight,
  type Observation,
  type Question,
  type Wound,
} from "../model/index.ts";
import { spoiledByHit } from "../scheduling/index.ts";
import { eventsShowing } from "./outcomes.ts";

/** The dead count even if their tokens have been cleared away. */
export function lossesOf({ roster }: Fight, side: string | undefined): { lost: number; of: number } {
  const all = roster.filter((each) => each.side === side && (!each.left || each.out !== undefined));
  return { lost: all.filter((each) => !isIn(each)).length, of: all.length };
}

/** Whether its answer would still change anything. */
export function stands(fight: Fight, { kind, who, event, wound, figure = 0, side }: Question): boolean {
  const creatures = who.flatMap((id): Creature | [] => findIn(fight.roster, id) ?? []).filter(({ left }) => !left);
  if (kind === "morale") return creatures.some(isIn) && lossesOf(fight, side).lost >= figure;
  if (kind !== "spoiled") return creatures.some(({ out }) => isFallen(out) === (kind === "back"));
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

/** Dead, for one that is wounded to 0; and Back in, for a dead one that is healed above it. */
export function lifeQuestion(fight: Fight, { id, who, kind: change, left }: Observation<Wound>): Question | undefined {
  if (left === undefined) return undefined;
  const isAsked = openQuestions(fight).some((each) => each.kind === "dead" && each.who[0] === who);
  if (left > 0 ? change === "wound" : change === "healing" && !isAsked) return undefined;
  const kind = left > 0 ? "back" : "dead";
  const question: Question = { id: `${kind}.${id}`, kind, who: [who], figure: left };
  return stands(fight, question) ? question : undefined;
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
