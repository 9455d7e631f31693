import type { Data } from "../../common/objects.ts";
import { runtime } from "../runtime.ts";
import { ChatMessage, modeOption } from "./chat-message.ts";
import type { Combat } from "./combat.ts";
import type { Combatant } from "./combatant.ts";

export interface InitiativeOptions {
  formula?: string | null;
  updateTurn?: boolean;
  messageMode?: string;
  messageOptions?: Data;
}

/** Rolls for the combatants that the user owns, stores the results in one write, and posts a card for each. */
export async function rollInitiative(combat: Combat, ids: string[], options: InitiativeOptions): Promise<void> {
  const { formula, updateTurn = true, messageMode, messageOptions: { rollMode, ...messageData } = {} } = options;
  const chosenMode = rollMode ? { rollMode } : messageMode ? { messageMode } : undefined;
  const results = new Map<Combatant, number>();
  const messages: Data[] = [];
  for (const id of ids) {
    const combatant = combat.combatants.get(id);
    if (!combatant?.isOwner) continue;
    const roll = await combatant.getInitiativeRoll(formula).evaluate();
    results.set(combatant, roll.total as number);
    const { actor, token, name, hidden } = combatant;
    const card = {
      speaker: ChatMessage.getSpeaker({ actor, token, alias: name }),
      flavor: "Initiative",
      flags: { core: { initiativeRoll: true } },
      ...messageData,
    };
    const mode = chosenMode ?? (hidden ? modeOption(runtime.generation >= 14 ? "gm" : "gmroll") : {});
    messages.push((await roll.toMessage(card, { ...mode, create: false })) as Data);
  }
  if (!results.size) return;
  const updates = [...results].map(([{ id }, initiative]) => ({ _id: id, initiative }));
  const pointer = updateTurn && combat.combatant ? { combatTurn: placeAfter(combat, combat.combatant, results) } : {};
  await combat.updateEmbeddedDocuments("Combatant", updates, { turnEvents: false, ...pointer });
  await ChatMessage.createDocuments(messages);
}

/** The index that a combatant will have once the results are stored. */
function placeAfter(combat: Combat, acting: Combatant, results: Map<Combatant, number>): number {
  for (const [combatant, initiative] of results) combatant.initiative = initiative;
  const place = combat.combatants.contents.sort(combat._sortCombatants).indexOf(acting);
  for (const combatant of results.keys()) combatant._initialize();
  return place;
}
