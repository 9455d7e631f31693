import type { Container, DisplayObject } from "pixi.js";
import type { TokenDocument } from "../../documents/token.ts";
import type { User } from "../../documents/user.ts";
import type { Point } from "../../grid.ts";
import { Hooks } from "../../hooks.ts";
import { CONFIG, game, runtime } from "../../runtime.ts";
import { strictClass } from "../../strict.ts";
import { views } from "../views.ts";
import { canvas } from "./canvas.ts";
import { tokenContainer } from "./stage.ts";
import { dragToken } from "./token-drag.ts";
import { drawingOf, iconsOf, paintToken } from "./token-drawing.ts";
import { setTargets, type TokenLayer } from "./token-layer.ts";
import { isInSight, refreshSight } from "./visibility.ts";

/** A move is animated over this many frames, however long it is. */
const SLIDE_FRAMES = 3;

export class Token {
  readonly document: TokenDocument;
  readonly targeted = new Set<User>();
  hover = false;
  controlled = false;
  destroyed = false;
  /** Whether it was in sight when it was last drawn. */
  visible = false;
  /** Where it is drawn, which lags behind the document's source while it moves. */
  x: number;
  y: number;
  readonly _original: Token | undefined;
  #framesLeft = 0;
  #container: Container | undefined;
  #drawn: Record<string, string> = {};
  #statuses: Set<string>;

  constructor(document: TokenDocument, original?: Token) {
    this.document = document;
    this._original = original;
    this.x = document.x;
    this.y = document.y;
    this.#statuses = new Set(this.actor?.statuses);
    const drawing = drawingOf(this);
    drawing.addEventListener("pointerenter", (event) => this._onHoverIn(event));
    drawing.addEventListener("pointerleave", (event) => this._onHoverOut(event));
    drawing.addEventListener("click", (event) => this.control({ releaseOthers: !event.shiftKey }));
    drawing.addEventListener("pointerdown", (event) => dragToken(this, event));
    drawing.addEventListener("dblclick", () => {
      if (this.actor?.testUserPermission(game.user, "LIMITED")) void this.actor.sheet?.render(true);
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
  get isPreview(): boolean {
    return this._original !== undefined;
  }
  get isVisible(): boolean {
    return isInSight(this);
  }
  get isTargeted(): boolean {
    return this.targeted.has(game.user);
  }
  get w(): number {
    return this.document.getSize().width;
  }
  get h(): number {
    return this.document.getSize().height;
  }
  get center(): Point {
    return { x: this.x + this.w / 2, y: this.y + this.h / 2 };
  }
  get children(): DisplayObject[] {
    return this.#container?.children ?? [];
  }

  addChild<Child extends DisplayObject>(child: Child): Child {
    this.#container ??= tokenContainer();
    this.#placeChildren();
    return this.#container.addChild(child);
  }

  removeChild<Child extends DisplayObject>(child: Child): Child | undefined {
    return this.#container?.removeChild(child);
  }

  #placeChildren(): void {
    if (this.#container) Object.assign(this.#container, { x: this.x, y: this.y, visible: this.visible });
  }

  #announce(hook: string, ...more: unknown[]): void {
    if (!this.isPreview || runtime.switches.previewsFireHooks) Hooks.callAll(hook, this, ...more);
  }

  refresh(): this {
    return this._refresh({ refreshState: true, refreshVisibility: true, refreshPosition: true, refreshSize: true });
  }

  _refresh(flags: Record<string, boolean>): this {
    if (flags.refreshVisibility) this.visible = this.isVisible;
    paintToken(this);
    this.#placeChildren();
    this.#announce("refreshToken", flags);
    return this;
  }

  /** Redraws the parts that its document or its actor has changed, if any. */
  _followDocument(): void {
    const { name, texture, hidden, elevation, width, height } = this.document;
    const parts = {
      refreshSize: `${width} ${height}`,
      refreshElevation: String(elevation),
      refreshNameplate: name,
      refreshMesh: String(texture.src),
      refreshState: String(hidden),
      refreshVisibility: String(hidden),
      refreshEffects: JSON.stringify(iconsOf(this)),
    };
    const changed = Object.entries(parts).filter(([flag, value]) => this.#drawn[flag] !== value);
    this.#drawn = parts;
    if (changed.length) this._refresh(Object.fromEntries(changed.map(([flag]) => [flag, true])));
    this.#announceStatuses();
  }

  #announceStatuses(): void {
    const [before, now] = [this.#statuses, (this.#statuses = new Set(this.actor?.statuses))];
    for (const id of new Set([...before, ...now])) {
      const announced = runtime.switches.statusHookForAll || Object.values(CONFIG.specialStatusEffects).includes(id);
      if (announced && before.has(id) !== now.has(id)) this.#announce("applyTokenStatusEffect", id, now.has(id));
    }
  }

  /** Goes to its new place, and takes the document's prepared place with it. */
  _slide(): void {
    const step = (): void => {
      if (this.destroyed) return;
      const left = --this.#framesLeft / (this.#framesLeft + 1);
      const { x, y } = this.document._source as unknown as Point;
      [this.x, this.y] = [x + (this.x - x) * left, y + (this.y - y) * left];
      Object.assign(this.document, { x: this.x, y: this.y });
      if (this.#framesLeft) requestAnimationFrame(step);
      this._refresh({ refreshPosition: true });
      refreshSight();
    };
    Object.assign(this.document, { x: this.x, y: this.y });
    const sliding = this.#framesLeft > 0;
    this.#framesLeft = runtime.switches.moveHookBeforeArrival ? SLIDE_FRAMES : 1;
    if (!runtime.switches.moveHookBeforeArrival) step();
    else if (!sliding) requestAnimationFrame(step);
  }

  destroy(): void {
    this.#announce("destroyToken");
    this.destroyed = true;
    this.#container?.destroy({ children: true });
    this.#container = undefined;
    drawingOf(this).remove();
  }

  _refreshTurnMarker(): void {
    const { combat } = game;
    const marked = combat?.started && combat.combatant?.tokenId === this.id && this.document.turnMarker.mode !== 0;
    drawingOf(this).classList.toggle("turn-marker", Boolean(marked));
  }

  control({ releaseOthers = true }: { releaseOthers?: boolean } = {}): boolean {
    if (releaseOthers) for (const other of this.layer.controlled) if (other !== this) other.release();
    if (this.controlled || !this.isOwner || (this.document.hidden && !game.user.isGM)) return this.controlled;
    this.controlled = true;
    Hooks.callAll("controlToken", this._refresh({ refreshState: true }), true);
    refreshSight();
    return true;
  }

  release(): boolean {
    if (!this.controlled) return true;
    this.controlled = false;
    if (this.layer.hud.object === this) void this.layer.hud.close();
    Hooks.callAll("controlToken", this._refresh({ refreshState: true }), false);
    refreshSight();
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
    Hooks.callAll("hoverToken", this._refresh({ refreshState: true }), hover);
  }

  setTarget(targeted = true, { releaseOthers = true }: { releaseOthers?: boolean } = {}): void {
    setTargets([this.id], !targeted ? "release" : releaseOthers ? "replace" : "acquire");
  }
}
strictClass(Token);
