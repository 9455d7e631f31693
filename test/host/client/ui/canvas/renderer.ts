import type { Container, DisplayObject } from "pixi.js";
import { Hooks } from "../../hooks.ts";
import { canvas } from "./canvas.ts";
import { pixi } from "./pixi.ts";

const CHECK_MS = 50;

/** Everything about an object and its children that decides how they look. */
function appearance(object: DisplayObject): unknown[] {
  if (!object.visible || !object.renderable) return [];
  const { Graphics, Sprite, Text } = pixi();
  const { x, y, rotation, alpha, zIndex, scale, pivot } = object;
  const own: unknown[] = [object, x, y, rotation, alpha, zIndex, scale.x, scale.y, pivot.x, pivot.y];
  if (object instanceof Graphics) own.push(object.tint, ...object.geometry.graphicsData);
  if (object instanceof Sprite)
    own.push(object.tint, object.texture, object.texture.valid, object.anchor.x, object.anchor.y);
  if (object instanceof Text) own.push(object.text, object.style, object.style.styleID);
  return own.concat(...((object.children ?? []) as DisplayObject[]).map(appearance));
}

/**
 * Foundry renders every frame on the graphics card. Test machines have none, so this uses PIXI's 2D renderer, and only
 * when the picture has changed. A page without layout keeps the scene graph and renders nothing.
 */
export function startRendering(board: HTMLElement, group: Container): void {
  if (!board.clientWidth) return;
  const { CanvasRenderer, Container } = pixi();
  const renderer = new CanvasRenderer({ backgroundAlpha: 0, resolution: devicePixelRatio, autoDensity: true });
  // PIXI's pointer events would keep a ticker running on every frame.
  renderer.events.destroy();
  const stage = new Container();
  stage.addChild(group);
  board.append(renderer.view as HTMLCanvasElement);

  let drawn: unknown[] = [];
  const render = (): void => {
    const { pivot, scale } = canvas.stage;
    stage.setTransform(innerWidth / 2, innerHeight / 2, scale.x, scale.y, 0, 0, 0, pivot.x, pivot.y);
    const now = appearance(stage);
    if (now.length === drawn.length && now.every((part, index) => part === drawn[index])) return;
    drawn = now;
    if (renderer.screen.width !== innerWidth || renderer.screen.height !== innerHeight)
      renderer.resize(innerWidth, innerHeight);
    renderer.render(stage);
  };
  setInterval(render, CHECK_MS);
  Hooks.on("canvasPan", render);
}
