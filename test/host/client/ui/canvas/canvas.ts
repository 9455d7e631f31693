import type { Scene } from "../../documents/scene.ts";
import { Hooks } from "../../hooks.ts";
import { game, runtime } from "../../runtime.ts";
import { strict, strictClass } from "../../strict.ts";
import { clamp, closest, element, followPointer } from "../dom.ts";
import { record } from "../record.ts";
import { drawTokens, TokenLayer } from "./token-layer.ts";

interface Point {
  x: number;
  y: number;
}

type View = Partial<Point> & { scale?: number };

const stage = element("div", { class: "stage" });

export function drawPing({ x, y }: Point, userId: string): void {
  const ring = stage.appendChild(element("div", { class: "ping", style: `left: ${x}px; top: ${y}px` }));
  record.pings.push({ x, y, userId });
  window.setTimeout(() => ring.remove(), 900);
}

/** The map, drawn with plain elements. */
export class Canvas {
  ready = false;
  scene: Scene | null = null;
  readonly stage = strict("canvas.stage", { pivot: { x: 0, y: 0 }, scale: { x: 1, y: 1 } });
  #tokens: TokenLayer | undefined;

  get tokens(): TokenLayer {
    return (this.#tokens ??= new TokenLayer());
  }
  get id(): string | null {
    return this.scene?.id ?? null;
  }
  get grid(): { size: number } {
    return strict("canvas.grid", { size: 100, ...this.scene?.grid });
  }

  async draw(scene: Scene | null): Promise<this> {
    this.ready = false;
    this.scene = scene;
    stage.hidden = !scene;
    drawTokens(scene);
    game.user.broadcastActivity({ sceneId: this.id, targets: [] });
    if (!scene) return this;
    const { width, height } = scene;
    stage.style.cssText = `width: ${width}px; height: ${height}px; --grid: ${this.grid.size}px`;
    this.pan({ x: width / 2, y: height / 2, scale: Math.min(innerWidth / width, innerHeight / height) });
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
