import type { Container, Graphics } from "pixi.js";
import type { Point } from "../../grid.ts";
import { strict } from "../../strict.ts";
import { canvas } from "./canvas.ts";
import { pixi } from "./pixi.ts";

/** `canvas.interface.grid`: named layers of coloured grid spaces. */
export function gridHighlights(group: Container): object {
  const highlightLayers: Record<string, Graphics> = {};
  return strict("canvas.interface.grid", {
    highlightLayers,
    addHighlightLayer: (name: string) => (highlightLayers[name] ??= group.addChild(new (pixi().Graphics)())),
    getHighlightLayer: (name: string) => highlightLayers[name],
    clearHighlightLayer: (name: string) => void highlightLayers[name]?.clear(),
    destroyHighlightLayer(name: string): void {
      highlightLayers[name]?.destroy();
      delete highlightLayers[name];
    },
    highlightPosition(
      name: string,
      { x, y, color = 0x33bbff, alpha = 0.25 }: Point & { color?: number; alpha?: number },
    ): void {
      const size = canvas.grid?.size ?? 0;
      highlightLayers[name]?.beginFill(color, alpha).drawRect(x, y, size, size).endFill();
    },
  });
}
