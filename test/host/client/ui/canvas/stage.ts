import type { Container } from "pixi.js";
import { CONFIG } from "../../runtime.ts";
import { unmodelled } from "../../strict.ts";
import type { Layer } from "./canvas-layer.ts";
import { canvas } from "./canvas.ts";
import { gridHighlights } from "./highlights.ts";
import { pixi } from "./pixi.ts";
import { startRendering } from "./renderer.ts";

const TOKENS_Z_INDEX = 200;

const layers = new Map<string, Layer>();
let board: HTMLElement | undefined;
let group: Container | undefined;

export function mountStage(element: HTMLElement): void {
  board = element;
}

/** `canvas.interface`, in scene pixels. It is made when a package first asks for it. */
export function interfaceGroup(): Container {
  if (group) return group;
  if (!board) throw new Error("canvas.interface does not exist before the canvas is drawn.");
  group = new (pixi().Container)();
  // Scrolling text is not drawn.
  Object.assign(group, { sortableChildren: true, grid: gridHighlights(group), createScrollingText: async () => {} });
  startRendering(board, group);
  return group;
}

/** A container for what a package adds to a token. */
export function tokenContainer(): Container {
  return interfaceGroup().addChild(Object.assign(new (pixi().Container)(), { zIndex: TOKENS_Z_INDEX }));
}

export async function drawLayers(): Promise<void> {
  for (const [name, config] of Object.entries(CONFIG.Canvas.layers)) {
    if (config.group !== "interface") unmodelled(`The canvas group "${config.group}"`);
    const layer = layers.get(name) ?? (new config.layerClass() as Layer);
    layers.set(name, layer);
    Reflect.set(canvas, name, interfaceGroup().addChild(layer));
    await layer.draw();
  }
}

/** Layers outlive a scene. Everything else in the group is destroyed with it. */
export async function tearDownStage(): Promise<void> {
  if (!group) return;
  for (const layer of layers.values()) await group.removeChild(layer).tearDown();
  for (const child of group.removeChildren()) child.destroy({ children: true });
  Object.assign(group, { grid: gridHighlights(group) });
}
