// Each user's own choices about the strip.
import { MODULE_ID, setting, STRIP_WIDTH, type Settings } from "../../foundry/index.ts";

export type Dock = Settings["stripDock"];

export const WIDTH = {
  least: STRIP_WIDTH.min,
  usual: STRIP_WIDTH.default,
  most: STRIP_WIDTH.max,
  step: STRIP_WIDTH.step,
};

export const dock = (): Dock => setting("stripDock");
export const isCollapsed = (): boolean => setting("stripCollapsed");
export const wantsSounds = (): boolean => setting("stripSounds");

export const allowedWidth = (width: number): number =>
  Number.isFinite(width)
    ? Math.min(WIDTH.most, Math.max(WIDTH.least, Math.round(width / WIDTH.step) * WIDTH.step))
    : WIDTH.usual;
export const chosenWidth = (): number => allowedWidth(setting("stripWidth"));

/** Collapses or expands the strip. One that was turned off comes back. */
export async function toggleStrip(): Promise<void> {
  const off = dock() === "off";
  await game.settings.set(MODULE_ID, "stripCollapsed", !off && !isCollapsed());
  if (off) await game.settings.set(MODULE_ID, "stripDock", "top");
}
