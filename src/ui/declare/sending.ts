// Sending a choice, and what follows it.
import { declarers, durationText, isTimed, type CreatureView, type FightView } from "../../engine/index.ts";
import type { Typed } from "../../foundry/index.ts";
import { idsOf } from "../../util/index.ts";
import { combatantsOf } from "../shared/index.ts";
import { declarationFor, draftFor, picksOf, type Choosing } from "./choosing.ts";
import { chosenPick } from "./quick-picks.ts";
import { savePick } from "./saved-picks.ts";
import { restOfGroup, squadCommands } from "./squads.ts";

/** Gives a creature another declaration than the one that is chosen, as "Last round" does. */
export type Instead = (who: CreatureView) => object | undefined;

export function declareCommands(choosing: Choosing, instead?: Instead): Typed[] {
  const { group, nextRound } = choosing;
  const declare = Object.fromEntries(group.map((who) => [who.id, instead?.(who) ?? declarationFor(choosing, who)]));
  return [{ type: "declare", declare, ...(nextRound && { nextRound }) }, ...squadCommands(choosing)];
}

export const combatantsIn = ({ timeline, group }: Choosing): Combatant.Implementation[] =>
  combatantsOf(timeline.combat, idsOf(group));

/** A weapon or spell that was typed becomes a card. */
export async function saveIfTyped(choosing: Choosing): Promise<void> {
  const { weapon, routine, spell, time, speed } = choosing.changes;
  if ((weapon ?? routine ?? spell ?? time ?? speed) === undefined) return;
  const [who] = choosing.group;
  const draft = draftFor(choosing, who);
  const known = chosenPick(picksOf(choosing, who), draft, who.stats ?? {});
  if (!known || known.typed || (isTimed(draft.action) && draft.time !== durationText(known.choice.time)))
    await savePick(combatantsIn(choosing), declarationFor(choosing, who));
}

/** While a round is being declared: a player's next creature that has not. `view` is the one after `declared` was sent. */
export function nextOwnCreature(declared: Choosing, view: FightView): CreatureView | undefined {
  if (declared.nextRound || (view.phase === "play" && view.page.number > 0)) return undefined;
  return declarers(view).find(
    ({ id, mine, ready }) => mine && !ready && !declared.group.some((each) => each.id === id),
  );
}

/** After the GM has declared for part of a group: those of the rest that have not declared. */
export const restToDeclare = (declared: Choosing): CreatureView[] =>
  restOfGroup(declared).filter(({ ahead, ready }) => !(declared.nextRound ? ahead : ready));
