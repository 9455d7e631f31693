import { MODULE_ID } from "../../foundry/index.ts";

interface Menu {
  /** `lang` keys. */
  name: string;
  label: string;
  hint: string;
  icon: string;
}

/** A button for the GM in Game Settings. Foundry wants an application's class at start-up, so this one only calls `open`. */
export function registerMenu(key: string, { icon, ...words }: Menu, open: () => Promise<unknown>): void {
  class MenuButton extends foundry.applications.api.ApplicationV2 {
    override async render(): Promise<this> {
      await open();
      return this;
    }
  }
  game.settings.registerMenu(MODULE_ID, key, {
    ...words,
    icon: `fa-solid ${icon}`,
    type: MenuButton,
    restricted: true,
  });
}

/** A button that opens a window. Its words are under `BLOW.house`, by `key`. */
export function registerWindow(key: string, icon: string, open: () => Promise<unknown>): void {
  const words = {
    name: `BLOW.house.menuName.${key}`,
    label: `BLOW.house.menuLabel.${key}`,
    hint: `BLOW.house.menuHint.${key}`,
  };
  registerMenu(key, { ...words, icon }, open);
}
