import { loadSetup } from "../scripts.ts";
import { registerMenu } from "../shared/index.ts";
import { addHeaderButtons } from "./header-buttons.ts";

export function registerSheets(): void {
  const words = { name: "BLOW.sheet.mapping.title", label: "BLOW.sheet.mapping.open", hint: "BLOW.sheet.mapping.hint" };
  registerMenu("mappingMenu", { ...words, icon: "fa-route" }, async () => (await loadSetup()).showMapping());
  addHeaderButtons();
}
