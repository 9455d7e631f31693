// Each user's own choices about the strip.
import { MODULE_ID, Signal } from "../../foundry/index.ts";

export type Dock = "top" | "bottom" | "off";

declare module "fvtt-types/configuration" {
  interface SettingConfig {
    "blow-by-blow.stripDock": Dock;
    "blow-by-blow.stripWidth": number;
    "blow-by-blow.stripCollapsed": boolean;
    "blow-by-blow.stripSounds": boolean;
  }
}

export const WIDTH = { least: 480, usual: 760, most: 1600, step: 20 };

export const choicesChanged = new Signal<[]>();

export const dock = (): Dock => game.settings.get(MODULE_ID, "stripDock");
export const isCollapsed = (): boolean => game.settings.get(MODULE_ID, "stripCollapsed");
export const wantsSounds = (): boolean => game.settings.get(MODULE_ID, "stripSounds");

export const allowedWidth = (width: number): number =>
  Number.isFinite(width)
    ? Math.min(WIDTH.most, Math.max(WIDTH.least, Math.round(width / WIDTH.step) * WIDTH.step))
    : WIDTH.usual;
export const chosenWidth = (): number => allowedWidth(game.settings.get(MODULE_ID, "stripWidth"));

/** Collapses or expands the strip. One that was turned off comes back. */
export async function toggleStrip(): Promise<void> {
  const off = dock() === "off";
  await game.settings.set(MODULE_ID, "stripCollapsed", !off && !isCollapsed());
  if (off) await game.settings.set(MODULE_ID, "stripDock", "top");
}

export function registerChoices(): void {
  const own = { scope: "user", config: true, onChange: () => choicesChanged.emit() } as const;
  const { settings } = game;
  settings.register(MODULE_ID, "stripDock", {
    ...own,
    name: "BLOW.strip.settings.dock",
    hint: "BLOW.strip.settings.dockHint",
    type: String,
    default: "top",
    choices: { top: "BLOW.strip.settings.top", bottom: "BLOW.strip.settings.bottom", off: "BLOW.strip.settings.off" },
  });
  settings.register(MODULE_ID, "stripWidth", {
    ...own,
    name: "BLOW.strip.settings.width",
    hint: "BLOW.strip.settings.widthHint",
    type: Number,
    default: WIDTH.usual,
    range: { min: WIDTH.least, max: WIDTH.most, step: WIDTH.step },
  });
  settings.register(MODULE_ID, "stripSounds", {
    ...own,
    name: "BLOW.strip.settings.sounds",
    hint: "BLOW.strip.settings.soundsHint",
    type: Boolean,
    default: false,
  });
  settings.register(MODULE_ID, "stripCollapsed", { ...own, config: false, type: Boolean, default: false });
}
