import { CONSTANTS } from "../../../common/constants.ts";
import type { TokenDocument } from "../../documents/token.ts";
import type { User } from "../../documents/user.ts";
import { Hooks } from "../../hooks.ts";
import { CONFIG, game } from "../../runtime.ts";
import { strictClass } from "../../strict.ts";
import { element, followPointer } from "../dom.ts";
import { views } from "../views.ts";
import { canvas } from "./canvas.ts";
import type { TokenLayer } from "./token-layer.ts";

const drawings = new WeakMap<Token, HTMLElement>();

/** The element that stands for a token. It is kept off the Token itself, because Foundry's has none. */
export const drawingOf = (token: Token): HTMLElement => drawings.get(token) as HTMLElement;

export class Token {
  readonly document: TokenDocument;
  readonly targeted = new Set<User>();
  hover = false;
  controlled = false;

  constructor(document: TokenDocument) {
    this.document = document;
    const drawing = element("div", { class: "token", "data-token-id": document.id });
    drawing.append(element("img", { alt: "" }), element("span", { class: "nameplate" }));
    drawings.set(this, drawing);
    drawing.addEventListener("pointerenter", (event) => this._onHoverIn(event));
    drawing.addEventListener("pointerleave", (event) => this._onHoverOut(event));
    drawing.addEventListener("click", (event) => this.control({ releaseOthers: !event.shiftKey }));
    drawing.addEventListener("pointerdown", (event) => this.#drag(event));
    drawing.addEventListener("dblclick", () => {
      if (this.actor?.testUserPermission(game.user, "LIMITED")) void this.actor.sheet?.render({ force: true });
    });
    drawing.addEventListener("contextmenu", () => {
      if (this.control({ releaseOthers: !this.controlled })) void this.layer.hud.bind(this);
    });
  }

  get id(): string {
    return this.document.id;
  }
  get name(): string {
    return this.document.name ?? "";
  }
  get actor(): TokenDocument["actor"] {
    return this.document.actor;
  }
  get combatant(): TokenDocument["combatant"] {
    return this.document.combatant;
  }
  get inCombat(): boolean {
    return Boolean(this.combatant);
  }
  get layer(): TokenLayer {
    return canvas.tokens;
  }
  get scene(): TokenDocument["parent"] {
    return this.document.parent;
  }
  get isOwner(): boolean {
    return this.document.isOwner;
  }
  /** The map has no walls or light, so only hiding conceals a token. */
  get isVisible(): boolean {
    return !this.document.hidden || game.user.isGM;
  }
  get visible(): boolean {
    return this.isVisible;
  }
  get isTargeted(): boolean {
    return this.targeted.has(game.user);
  }
  get x(): number {
    return this.document.x;
  }
  get y(): number {
    return this.document.y;
  }
  get w(): number {
    return this.document.width * canvas.grid.size;
  }
  get h(): number {
    return this.document.height * canvas.grid.size;
  }
  get center(): { x: number; y: number } {
    return { x: this.x + this.w / 2, y: this.y + this.h / 2 };
  }

  refresh(): this {
    const drawing = drawingOf(this);
    if (!this.isVisible) return (drawing.remove(), this);
    const [picture, nameplate] = drawing.children;
    picture?.setAttribute("src", this.document.texture.src ?? CONSTANTS.DEFAULT_TOKEN);
    nameplate?.replaceChildren(this.name);
    drawing.style.cssText = `left: ${this.x}px; top: ${this.y}px; width: ${this.w}px; height: ${this.h}px`;
    const states = {
      hover: this.hover,
      controlled: this.controlled,
      targeted: this.targeted.size > 0,
      concealed: this.document.hidden,
      defeated: Boolean(this.actor?.statuses.has(CONFIG.specialStatusEffects.DEFEATED)),
    };
    for (const [state, on] of Object.entries(states)) drawing.classList.toggle(state, on);
    if (!drawing.isConnected) document.querySelector("#board .stage")?.append(drawing);
    return this;
  }

  _refreshTurnMarker(): void {
    const { combat } = game;
    const marked = combat?.started && combat.combatant?.tokenId === this.id && this.document.turnMarker.mode !== 0;
    drawingOf(this).classList.toggle("turn-marker", Boolean(marked));
  }

  control({ releaseOthers = true }: { releaseOthers?: boolean } = {}): boolean {
    if (releaseOthers) for (const other of this.layer.controlled) if (other !== this) other.release();
    if (this.controlled || !this.isOwner || !this.isVisible) return this.controlled;
    this.controlled = true;
    Hooks.callAll("controlToken", this.refresh(), true);
    return true;
  }

  release(): boolean {
    if (!this.controlled) return true;
    this.controlled = false;
    if (this.layer.hud.object === this) void this.layer.hud.close();
    Hooks.callAll("controlToken", this.refresh(), false);
    return true;
  }

  _onHoverIn(event: Event, { hoverOutOthers = false }: { hoverOutOthers?: boolean } = {}): void {
    if (!event) throw new Error("Token#_onHoverIn needs the pointer event.");
    if (this.hover) return;
    if (hoverOutOthers) for (const other of this.layer.placeables) other._onHoverOut(event);
    this.#setHover(true);
  }

  _onHoverOut(_event: Event): void {
    if (this.hover) this.#setHover(false);
  }

  #setHover(hover: boolean): void {
    this.hover = hover;
    this.layer.hover = hover ? this : null;
    if (this.combatant) views.combat.hoverCombatant(this.combatant, hover);
    Hooks.callAll("hoverToken", this.refresh(), hover);
  }

  setTarget(targeted = true, { releaseOthers = true }: { releaseOthers?: boolean } = {}): void {
    this.layer.setTargets([this.id], { mode: !targeted ? "release" : releaseOthers ? "replace" : "acquire" });
  }

  #drag(start: PointerEvent): void {
    if (start.button !== 0 || !this.isOwner) return;
    const { size } = canvas.grid;
    const snap = (pixels: number): number => Math.round(pixels / canvas.stage.scale.x / size) * size;
    let [dx, dy] = [0, 0];
    const preview = (byX: number, byY: number): void => {
      [dx, dy] = [snap(byX), snap(byY)];
      drawingOf(this).style.translate = `${dx}px ${dy}px`;
    };
    const drop = (): void => {
      if (dx || dy) void this.document.update({ x: this.x + dx, y: this.y + dy }).finally(() => this.refresh());
    };
    followPointer(start, preview, drop);
  }
}
strictClass(Token);
