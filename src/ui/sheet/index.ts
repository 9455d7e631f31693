import { registerMapping } from "../../foundry/adapters.ts";
import { MODULE_ID } from "../../foundry/module.ts";
import { watchOtherClocks } from "../../foundry/other-clocks.ts";
import { watchWounds } from "../../foundry/wounds.ts";
import { addHeaderButtons } from "./header-buttons.ts";

/** Foundry wants a menu's class at start-up. This one loads the real window when it is asked for. */
class MappingMenu extends foundry.applications.api.ApplicationV2 {
  override async render(): Promise<this> {
    await (await import("./mapping-window.ts")).show();
    return this;
  }
}

export function registerSheets(): void {
  registerMapping();
  game.settings.registerMenu(MODULE_ID, "mappingMenu", {
    name: "BLOW.sheet.mapping.title",
    label: "BLOW.sheet.mapping.open",
    hint: "BLOW.sheet.mapping.hint",
    icon: "fa-solid fa-route",
    type: MappingMenu,
    restricted: true,
  });
  addHeaderButtons();
  watchWounds(async (wound) => (await import("./wound-dialog.ts")).askIfSpoiled(wound));
  watchOtherClocks();
}
