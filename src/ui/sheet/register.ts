import { loadSetup } from "../scripts.ts";
import { registerMenu } from "../shared/index.ts";
import { addHeaderButtons } from "./header-buttons.ts";

export function registerSheets(): void {
  registerMenu("mappingMenu", "fa-route", async () => (await loadSetup()).showMapping());
  addHeaderButtons();
}
