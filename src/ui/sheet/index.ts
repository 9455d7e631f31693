import { watchWounds } from "../../foundry/index.ts";
import { reportWound } from "../reports/index.ts";
import { registerMenu } from "../shared/index.ts";
import { addHeaderButtons } from "./header-buttons.ts";

export function registerSheets(): void {
  const words = { name: "BLOW.sheet.mapping.title", label: "BLOW.sheet.mapping.open", hint: "BLOW.sheet.mapping.hint" };
  registerMenu("mappingMenu", { ...words, icon: "fa-route" }, async () => (await import("./mapping-window.ts")).show());
  addHeaderButtons();
  watchWounds(async (wound) => (await import("./wound-dialog.ts")).askIfSpoiled(wound), reportWound);
}
