import { game, runtime } from "../../runtime.ts";
import { ApplicationV2 } from "../api/application.ts";
import { DialogV2 } from "../api/dialog.ts";
import { HandlebarsApplicationMixin, type Part } from "../api/handlebars-application.ts";
import type { Context, GivenOptions } from "../api/types.ts";
import { fieldFor } from "../fields.ts";
import { keybindings } from "../keybindings.ts";
import { AbstractSidebarTab } from "./sidebar-tab.ts";

const words = (key: string | undefined): string => game.i18n.localize(key ?? "");
const mayChangeWorld = (): boolean => game.user.hasPermission("SETTINGS_MODIFY");

async function saveSettings(values: Record<string, unknown>): Promise<void> {
  let reload = false;
  for (const [id, value] of Object.entries(values)) {
    const setting = game.settings.settings.get(id);
    if (!setting || game.settings.get(setting.namespace, setting.key) === value) continue;
    await game.settings.set(setting.namespace, setting.key, value);
    reload ||= Boolean(setting.requiresReload);
  }
  const question = { window: { title: "SETTINGS.Reload" }, content: words("SETTINGS.ReloadQuestion") };
  if (reload) void DialogV2.confirm(question).then((yes) => yes && location.reload());
}

export class SettingsConfig extends HandlebarsApplicationMixin(ApplicationV2) {
  static override DEFAULT_OPTIONS: GivenOptions = {
    id: "settings-config",
    tag: "form",
    position: { width: 600 },
    window: { title: "SETTINGS.Configure", resizable: true },
    form: { closeOnSubmit: true, handler: (_event, _form, data) => saveSettings(data.object) },
    actions: {
      openSubmenu(_event, target) {
        const Menu = game.settings.menus.get(target.dataset.key ?? "")?.type as typeof ApplicationV2;
        return new Menu().render({ force: true });
      },
    },
  };
  static override PARTS: Record<string, Part> = {
    main: { template: "templates/settings/config.hbs", templates: ["templates/ui/field.hbs"] },
  };

  override async _prepareContext(): Promise<Context> {
    const menus = [...game.settings.menus]
      .filter(([, menu]) => !menu.restricted || mayChangeWorld())
      .map(([key, { namespace, icon, name, label, hint }]) => {
        return { key, namespace, icon, name: words(name), label: words(label), hint: words(hint) };
      });
    const fields = [...game.settings.settings]
      .filter(([, setting]) => setting.config && (setting.scope !== "world" || mayChangeWorld()))
      .map(([id, { namespace, key, name, hint, range, choices }]) => ({
        ...fieldFor(this.id, id, words(name), game.settings.get(namespace, key)),
        ...{ namespace, range, hint: words(hint) },
        choices: choices && Object.fromEntries(Object.entries(choices).map(([value, label]) => [value, words(label)])),
      }));
    const categories = [...new Set([...menus, ...fields].map(({ namespace }) => namespace))].map((id) => ({
      id,
      title: game.modules.get(id)?.title ?? id,
      menus: menus.filter(({ namespace }) => namespace === id),
      fields: fields.filter(({ namespace }) => namespace === id),
    }));
    return { categories };
  }
}

/** Lists the keybindings. It cannot change them. */
export class ControlsConfig extends HandlebarsApplicationMixin(ApplicationV2) {
  static override DEFAULT_OPTIONS: GivenOptions = {
    id: "controls-config",
    position: { width: 480 },
    window: { title: "SETTINGS.Controls" },
  };
  static override PARTS: Record<string, Part> = { main: { template: "templates/settings/controls.hbs" } };

  override async _prepareContext(): Promise<Context> {
    const actions = [...keybindings.actions]
      .filter(([, { restricted }]) => !restricted || game.user.isGM)
      .map(([id, { name, hint }]) => ({
        ...{ id, name: words(name), hint: words(hint) },
        keys: keybindings.bindings?.get(id)?.map(({ key, modifiers }) => [...modifiers, key].join(" + ")),
      }));
    return { actions };
  }
}

export class Settings extends HandlebarsApplicationMixin(AbstractSidebarTab) {
  static override tabName = "settings";
  static override DEFAULT_OPTIONS: GivenOptions = {
    window: { title: "SIDEBAR.TabSettings" },
    actions: {
      openApp(_event, target) {
        const app = target.dataset.app === "controls" ? new ControlsConfig() : settingsSheet();
        return app.render({ force: true });
      },
    },
  };
  static override PARTS: Record<string, Part> = { settings: { template: "templates/sidebar/tabs/settings.hbs" } };

  override async _prepareContext(): Promise<Context> {
    return { generation: runtime.generation };
  }
}

let sheet: SettingsConfig | undefined;

/** `game.settings.sheet`. */
export const settingsSheet = (): SettingsConfig => (sheet ??= new SettingsConfig());
