import type { Scene } from "../../documents/scene.ts";
import type { Grid, Point } from "../../grid.ts";
import { Hooks } from "../../hooks.ts";
import { game, runtime } from "../../runtime.ts";
import { strict, strictClass } from "../../strict.ts";
import { clamp, closest, element, followPointer } from "../dom.ts";
import { record } from "../record.ts";
import { drawLayers, interfaceGroup, mountStage, tearDownStage } from "./stage.ts";
import { drawTokens, recallTargets, TokenLayer } from "./token-layer.ts";
import { visibility } from "./visibility.ts";

type View = Partial<Point> & { scale?: number };

const stage = element("div", { class: "stage" });

export function drawPing({ x, y }: Point, userId: string): void {
  const ring = stage.appendChild(element("div", { class: "ping", style: `left: ${x}px; top: ${y}px` }));
  record.pings.push({ x, y, userId });
  window.setTimeout(() => ring.remove(), 900);
}

/** The map. Its ground and tokens are plain elements, and what packages draw is a PIXI stage above them. */
export class Canvas {
  ready = false;
  scene: Scene | null = null;
  readonly stage = strict("canvas.stage", { pivot: { x: 0, y: 0 }, scale: { x: 1, y: 1 } });
  readonly visibility = visibility;
  #drawing: Promise<unknown> = Promise.resolve();
  #tokens: TokenLayer | undefined;

  get tokens(): TokenLayer {
    return (this.#tokens ??= new TokenLayer());
  }
  get id(): string | null {
    return this.scene?.id ?? null;
  }
  get grid(): Grid | null {
    return this.scene?.grid ?? null;
  }
  get dimensions(): Scene["dimensions"] | null {
    return this.scene?.dimensions ?? null;
  }
  get interface(): ReturnType<typeof interfaceGroup> {
    return interfaceGroup();
  }

  draw(scene: Scene | null): Promise<this> {
    const draw = (): Promise<this> => this.#draw(scene);
    return (this.#drawing = this.#drawing.then(draw, draw));
  }

  async #draw(scene: Scene | null): Promise<this> {
    this.ready = false;
    if (this.scene) {
      Hooks.callAll("canvasTearDown", this, ...(runtime.generation >= 14 ? [{ nextLevel: null }] : []));
      this.scene = null;
      drawTokens(null);
      await tearDownStage();
    }
    this.scene = scene;
    stage.hidden = !scene;
    if (scene) Hooks.callAll("canvasInit", this);
    drawTokens(scene);
    game.user.broadcastActivity({ sceneId: this.id, targets: [] });
    if (!scene) return this;
    const { width, height } = scene;
    stage.style.cssText = `width: ${width}px; height: ${height}px; --grid: ${scene.grid.size}px`;
    this.pan({ x: width / 2, y: height / 2, scale: Math.min(innerWidth / width, innerHeight / height) });
    await drawLayers();
    recallTargets();
    this.ready = true;
    for (const token of this.tokens.placeables) token._refreshTurnMarker();
    Hooks.callAll("canvasReady", this);
    return this;
  }

  pan({ x = this.stage.pivot.x, y = this.stage.pivot.y, scale = this.stage.scale.x }: View = {}): void {
    if (![x, y, scale].every(Number.isFinite))
      throw new Error(`The canvas cannot pan to ${x}, ${y} at scale ${scale}.`);
    scale = clamp(scale, 0.1, 3);
    Object.assign(this.stage, { pivot: { x, y }, scale: { x: scale, y: scale } });
    stage.style.transform = `scale(${scale}) translate(${-x}px, ${-y}px)`;
    if (this.tokens.hud.rendered) void this.tokens.hud._onRender();
    Hooks.callAll("canvasPan", this, { x, y, scale });
  }

  /** Arrives at once. */
  async animatePan({ x, y, scale }: View = {}): Promise<boolean> {
    if (!this.ready) throw new Error("The canvas is not ready.");
    this.pan({ x, y, scale });
    record.pans.push({ ...this.stage.pivot, scale: this.stage.scale.x });
    return true;
  }

  async ping({ x, y }: Point): Promise<boolean> {
    if (!this.ready) throw new Error("The canvas is not ready.");
    drawPing({ x, y }, game.user.id);
    if (game.user.hasPermission("PING_CANVAS")) {
      runtime.connection.send({ kind: "activity", activity: { ping: { x, y, sceneId: this.id } } });
    }
    return true;
  }
}
strictClass(Canvas);

export const canvas = new Canvas();

/** Puts the map on the page. Dragging the ground pans it, and the wheel zooms. */
export function mountCanvas(board: HTMLElement): void {
  board.append(stage);
  mountStage(board);
  board.addEventListener("contextmenu", (event) => event.preventDefault());
  board.addEventListener("pointerdown", (event) => {
    if (closest(event, ".token")) return;
    if (event.button === 0) canvas.tokens.releaseAll();
    const { pivot, scale } = canvas.stage;
    followPointer(event, (dx, dy) => canvas.pan({ x: pivot.x - dx / scale.x, y: pivot.y - dy / scale.x }));
  });
  const zoom = ({ deltaY }: WheelEvent): void =>
    canvas.pan({ scale: canvas.stage.scale.x * (deltaY < 0 ? 1.05 : 0.95) });
  board.addEventListener("wheel", zoom, { passive: true });
}
