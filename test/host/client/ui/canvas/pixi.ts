import type * as Library from "pixi.js-legacy";
import { expose } from "../../runtime.ts";
import { strict } from "../../strict.ts";
import { defineCanvasLayer } from "./canvas-layer.ts";

let library: typeof Library | undefined;

/** The bundler makes a required module run at its first use, so a page that draws nothing does not pay for PIXI. */
// eslint-disable-next-line @typescript-eslint/no-require-imports
export const pixi = (): typeof Library => (library ??= require("pixi.js-legacy") as typeof Library);

export function exposePixi(): void {
  let CanvasLayer: unknown;
  Object.defineProperty(globalThis, "PIXI", { get: pixi, configurable: true });
  const layers = strict("foundry.canvas.layers", {
    get CanvasLayer() {
      return (CanvasLayer ??= defineCanvasLayer(pixi().Container));
    },
  });
  expose("canvas", { layers });
}
