import type { Combatant } from "../../documents/combatant.ts";
import { game, runtime } from "../../runtime.ts";
import { DialogV2 } from "../api/dialog.ts";
import { fieldFor } from "../fields.ts";
import { renderTemplate } from "../handlebars.ts";
import { menuEntry, type MenuEntry } from "../ux/context-menu.ts";
import type { CombatTracker } from "./combat-tracker.ts";

/** Each entry finds its combatant by the row's `data-combatant-id`. */
export function combatantEntries(tracker: CombatTracker): MenuEntry[] {
  const of = (row: HTMLElement): Combatant | undefined => tracker.viewed?.combatants.get(row.dataset.combatantId);
  const isGM = (): boolean => game.user.isGM;
  const hasRolled = (row: HTMLElement): boolean => isGM() && Number.isFinite(of(row)?.initiative);
  const prefix =
    runtime.generation >= 14 && runtime.switches.menuLabelsRenamed ? "COMBATANT.ACTIONS." : "COMBAT.Combatant";
  return [
    menuEntry(`${prefix}Clear`, "fa-rotate-left", hasRolled, (row) => of(row)?.update({ initiative: null })),
    menuEntry(`${prefix}Reroll`, "fa-dice-d20", isGM, (row) =>
      tracker.viewed?.rollInitiative([row.dataset.combatantId ?? ""]),
    ),
    menuEntry("COMBAT.CombatantRemove", "fa-trash", isGM, (row) => of(row)?.delete()),
  ];
}

/** Generation 14's `editName` action. */
export async function renameEncounter(this: CombatTracker): Promise<void> {
  const { viewed } = this;
  const field = fieldFor(this.id, "name", game.i18n.localize("COMBAT.Name"), viewed?.toObject().name);
  const content = await renderTemplate("templates/ui/field.hbs", field);
  const answer = await DialogV2.input({ window: { title: "COMBAT.Name" }, content });
  if (answer) await viewed?.update({ ...answer });
}

export function encounterEntries(tracker: CombatTracker): MenuEntry[] {
  const mayEdit = (): boolean => game.user.isGM && Boolean(tracker.viewed);
  return [
    menuEntry("COMBAT.InitiativeReset", "fa-rotate-left", mayEdit, () => tracker.viewed?.resetAll()),
    menuEntry("COMBAT.Delete", "fa-trash", mayEdit, () => tracker.viewed?.endCombat()),
  ];
}
