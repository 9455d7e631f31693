import { MODULE_ID } from "../../foundry/index.ts";

/**
 * A button for the GM in Game Settings, whose words are under `BLOW.house`, by `key`. Foundry wants an application's class
 * at start-up, so this one only calls `open`.
 */
export function registerMenu(key: string, icon: string, open: () => Promise<unknown>): void {
  class MenuButton extends foundry.applications.api.ApplicationV2 {
    override async render(): Promise<this> {
      await open();
      return this;
    }
  }
  game.settings.registerMenu(MODULE_ID, key, {
    name: `BLOW.house.menuName.${key}`,
    label: `BLOW.house.menuLabel.${key}`,
    hint: `BLOW.house.menuHint.${key}`,
    icon: `fa-solid ${icon}`,
    type: MenuButton,
    restricted: true,
  });
}
