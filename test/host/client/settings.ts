import { type Data, deepClone } from "../common/objects.ts";
import { classFor, type Options } from "./documents/document.ts";
import { WorldSettings } from "./documents/world-collections.ts";
import { Hooks } from "./hooks.ts";
import { game } from "./runtime.ts";
import { strictClass } from "./strict.ts";

export interface SettingOptions {
  name?: string;
  hint?: string;
  scope?: "world" | "user" | "client";
  config?: boolean;
  type?: unknown;
  default?: unknown;
  choices?: Record<string, string>;
  range?: { min: number; max: number; step?: number };
  requiresReload?: boolean;
  onChange?(value: unknown, options: Options, userId: string): void;
}

export interface MenuOptions {
  name?: string;
  label?: string;
  hint?: string;
  icon?: string;
  type: new () => { render(options: Data): unknown };
  restricted?: boolean;
}

interface Named {
  id: string;
  namespace: string;
  key: string;
}

export type SettingConfig = SettingOptions & Named;
export type MenuConfig = MenuOptions & Named;

// By name, because a test may pass these from another realm.
const CASTS = ["String", "Number", "Boolean"];

function cast({ type }: SettingConfig, value: unknown): unknown {
  return value !== null && typeof type === "function" && CASTS.includes(type.name) ? type(value) : value;
}

export class ClientSettings {
  readonly settings = new Map<string, SettingConfig>();
  readonly menus = new Map<string, MenuConfig>();
  readonly #stored = new WorldSettings("Setting");
  readonly storage = new Map<string, Storage | WorldSettings>([
    ["client", localStorage],
    ["world", this.#stored],
    ["user", this.#stored],
  ]);

  register(namespace: string, key: string, options: SettingOptions): void {
    if (!namespace || !key) throw new Error("A setting needs both a namespace and a key.");
    const { scope = "client" } = options;
    if (!this.storage.has(scope)) throw new Error(`The setting ${namespace}.${key} has the unknown scope "${scope}".`);
    const id = `${namespace}.${key}`;
    this.settings.set(id, { ...options, scope, id, namespace, key });
  }

  registerMenu(namespace: string, key: string, options: MenuOptions): void {
    const id = `${namespace}.${key}`;
    if (typeof options.type !== "function") throw new Error(`The menu ${id} needs an application class as its type.`);
    this.menus.set(id, { ...options, id, namespace, key });
  }

  #config(namespace: string, key: string): SettingConfig {
    const config = this.settings.get(`${namespace}.${key}`);
    if (!config) throw new Error(`"${namespace}.${key}" is not a registered game setting.`);
    return config;
  }

  get(namespace: string, key: string): unknown {
    const config = this.#config(namespace, key);
    if (config.scope === "client") {
      const json = localStorage.getItem(config.id);
      if (json !== null) return cast(config, JSON.parse(json));
    } else {
      const setting = this.#stored.getSetting(config.id, config.scope === "user" ? game.userId : null);
      if (setting) return cast(config, setting.value);
    }
    return deepClone(config.default ?? null);
  }

  async set(namespace: string, key: string, given: unknown, options: Options = {}): Promise<unknown> {
    const config = this.#config(namespace, key);
    const value = JSON.stringify(cast(config, given === undefined ? (config.default ?? null) : given));
    if (config.scope === "client") {
      if (localStorage.getItem(config.id) === value) return this.get(namespace, key);
      localStorage.setItem(config.id, value);
      config.onChange?.(JSON.parse(value), options, game.userId);
      Hooks.callAll("clientSettingChanged", config.id, JSON.parse(value), options);
    } else {
      if (!game.ready) throw new Error(`${config.id} was set before the game was ready.`);
      const user = config.scope === "user" ? game.userId : null;
      const setting = this.#stored.getSetting(config.id, user);
      await (setting
        ? setting.update({ value }, options)
        : classFor("Setting").create({ key: config.id, user, value }, options));
    }
    return this.get(namespace, key);
  }
}
strictClass(ClientSettings);
