// What the roster says of a row's sheet: a doubt about its blows, and a correction that could be kept on it.
import type { CreatureView, Stats } from "../../engine/index.ts";
import { say, setOwnStats, sheetDoubt, unsetOwnStat } from "../../foundry/index.ts";
import { isNewer, ownValues, statsFrom } from "../../systems/index.ts";
import { deepEqual, defined } from "../../util/index.ts";

export interface SheetNote {
  doubt?: string;
  prose?: string;
  /** The label of the button that keeps the correction. */
  keep?: string;
}

/** A speed is left out: this fight's is in the rules' units, where an actor's is a speed factor. */
const correctionOf = ({ ownStats }: CreatureView): Stats =>
  defined({ ...ownStats, speed: undefined, factor: undefined });

/** For an unlinked token, the actor that it was made from, so that a correction holds for all its tokens. */
const actorOf = (combatant: Combatant.Implementation | undefined): Actor.Implementation | undefined =>
  game.actors.get(combatant?.actorId ?? "");

export function sheetNote(combat: Combat.Implementation, creature: CreatureView): SheetNote | undefined {
  const combatant = combat.combatants.get(creature.id);
  const [actor, correction] = [actorOf(combatant), correctionOf(creature)];
  const onActor = statsFrom(ownValues(actor));
  const isNew = actor && !isNewer(actor) && !deepEqual({ ...onActor, ...correction }, onActor);
  const doubt = combatant && !correction.blows && !correction.routine ? sheetDoubt(combatant) : undefined;
  if (!doubt && !isNew) return undefined;
  return {
    doubt: doubt && say(`BLOW.setup.doubt.${doubt.kind === "guess" || doubt.prose ? doubt.kind : "nothing"}`),
    prose: doubt?.prose,
    keep: isNew ? say("BLOW.setup.keep", { name: actor.name }) : undefined,
  };
}

export async function keepCorrections(combat: Combat.Implementation, group: CreatureView[]): Promise<void> {
  const corrections = new Map(group.map((each) => [actorOf(combat.combatants.get(each.id)), correctionOf(each)]));
  for (const [actor, correction] of corrections) {
    if (!actor || isNewer(actor)) continue;
    await setOwnStats(actor, correction);
    // Blows that the actor had would overrule a new routine's.
    if (correction.routine && !correction.blows) await unsetOwnStat(actor, "blows");
  }
}
