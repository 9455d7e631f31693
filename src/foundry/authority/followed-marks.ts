// What follows when a defeated mark changes in Foundry. A GM's puts its creature out or brings it back in. A player may
// set or clear their own, and that is put to the GM as a question.
import { holdingOn, isFallen, viewOf, type Command, type Creature, type Fight } from "../../engine/index.ts";
import { findIn } from "../../util/index.ts";
import { isDefeated } from "../common/defeat.ts";
import { fightOf } from "../common/stored.ts";

const lastSeen = new WeakMap<Combatant.Implementation, { defeated: boolean; byGM: boolean }>();

/** Call this after any change that can set a mark. Unless `userId` is a GM's, a player may have made it. */
export function noteMarks(combat: Combat.Implementation, userId: string): void {
  const byGM = !!game.users.get(userId)?.isGM;
  for (const combatant of combat.combatants) {
    const defeated = isDefeated(combatant);
    if (lastSeen.get(combatant)?.defeated !== defeated) lastSeen.set(combatant, { defeated, byGM });
  }
}

/** Whether this tab saw a GM set or clear its mark, which the fight has yet to follow. */
export function isMarkedByGM(combat: Combat.Implementation, { id, defeated }: Creature): boolean {
  const combatant = combat.combatants.get(id);
  const seen = combatant && lastSeen.get(combatant);
  return !!seen?.byGM && seen.defeated !== !!defeated;
}

/** On going back, a mark that the present fight has taken up counts in the earlier one too. */
function isRuling(combat: Combat.Implementation, creature: Creature): boolean {
  const present = findIn(fightOf(combat)?.roster ?? [], creature.id);
  const isTakenUp = !!present && isFallen(present.out) === !creature.defeated;
  return !combat.combatants.get(creature.id)?.hasPlayerOwner || isMarkedByGM(combat, creature) || isTakenUp;
}

function fallingAndRising(fight: Fight, changed: readonly Creature[]): Command[] {
  const fallen = changed.flatMap(({ id, defeated }) => (defeated ? [] : id));
  // One who is raised may still have some time to sleep, and then only its death ends.
  const raised = changed
    .filter(({ defeated }) => defeated)
    .map(({ id }) => holdingOn(fight.conditions, id).filter(({ out }) => out));
  const risen = raised.flatMap((outs) => (outs.some(({ until }) => until) ? [] : outs[0]!.who!));
  const deaths = raised.flat().filter(({ who, label }) => isFallen(label) && !risen.includes(who!));
  const commands: Command[] = [];
  if (fallen.length > 0) commands.push({ type: "out", who: fallen, reason: "defeated", again: true });
  if (risen.length > 0) commands.push({ type: "in", who: risen });
  return [...commands, ...deaths.map(({ who, label }): Command => ({ type: "end", who: [who!], label }))];
}

/** A wound may have raised the same question already. */
function asking(fight: Fight, { id, defeated }: Creature): Command | [] {
  const kind = defeated ? "back" : "dead";
  const isAsked = viewOf(fight).questions?.some((each) => each.kind === kind && each.who[0] === id);
  return isAsked ? [] : { type: "ask", question: { id: `mark.${id}`, kind, who: [id] } };
}

/** For creatures whose mark is no longer as the fight last saw it. */
export function followingMarks(combat: Combat.Implementation, fight: Fight, changed: readonly Creature[]): Command[] {
  const withdrawn = changed.flatMap(({ id }) => findIn(fight.questions ?? [], `mark.${id}`) ?? []);
  const atOdds = changed.filter(({ out, defeated }) => isFallen(out) === !!defeated);
  const ruled = atOdds.filter((creature) => isRuling(combat, creature));
  return [
    ...withdrawn.map(({ id }): Command => ({ type: "answer", question: id })),
    ...fallingAndRising(fight, ruled),
    ...atOdds.filter((creature) => !ruled.includes(creature)).flatMap((creature) => asking(fight, creature)),
  ];
}
