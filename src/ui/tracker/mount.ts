// Our element in one tracker, for one encounter. It outlives Foundry's own renders.
import type { FightView } from "../../engine/index.ts";
import { guarded, timelineOf } from "../../foundry/index.ts";
import { loadedPlay, loadPlay } from "../scripts.ts";
import { eachFrame } from "../shared/index.ts";
import type { Contents } from "./contents.ts";
import { endTurnFollowsView, mayEndTurn, place, removeSecrets, type Tracker } from "./native.ts";

const ROOT_CLASS = "blow-has-timeline";

export class Mount {
  readonly app: Tracker;
  readonly combat: Combat.Implementation;
  readonly element = Object.assign(document.createElement("div"), { className: "blow blow-tracker" });
  #contents?: Contents;
  /** Foundry's element, which the application forgets when it closes. */
  #root?: HTMLElement;
  /** What Foundry's own markup was last made to agree with. */
  #native: { on?: boolean; endTurn?: boolean; creatures?: FightView["creatures"] } = {};

  /** Core's render can fail after it has replaced its list, and then calls no hook. */
  readonly #partsReplaced = new MutationObserver(() => {
    const view = timelineOf(this.combat)?.view;
    if (!view || !this.#root || this.app.viewed !== this.combat) return;
    place(this.#root, this.element, "after");
    removeSecrets(this.#root, view);
  });

  readonly redraw = eachFrame(
    () => this.#root,
    () => this.draw(),
  );

  constructor(app: Tracker, combat: Combat.Implementation) {
    this.app = app;
    this.combat = combat;
  }

  /** Call after each of Foundry's renders. */
  attach(): void {
    const root = (this.#root = this.app.element);
    const view = timelineOf(this.combat)?.view;
    if (this.#native.on !== !!view) this.element.remove();
    const offered = !!root.querySelector('[data-action="nextTurn"]');
    // Foundry's first render ran before `endTurnFollowsView`, so its markup says whether End Turn is shown.
    this.#native = { on: !!view, endTurn: this.#native.endTurn ?? offered, creatures: view?.creatures };
    root.classList.toggle(ROOT_CLASS, !!view);
    place(root, this.element, view ? "after" : "before");
    this.#partsReplaced.observe(this.element.parentElement!, { childList: true });
    if (view) removeSecrets(root, view);
    if (view && !view.gm) endTurnFollowsView(this.app);
    // A popout is drawn at once, before Foundry places it by its height.
    if (loadedPlay()) return this.#contents ? this.renew() : this.draw();
    void guarded("the tracker could not be loaded", () => loadPlay().then(() => this.draw()));
  }

  /** Draws again after a change outside the fight, such as of a setting or the scene in view. */
  renew(): void {
    if (this.#contents) this.#contents.looks++;
    this.redraw();
  }

  remove(): void {
    this.#root?.classList.remove(ROOT_CLASS);
    this.#root?.querySelector(".blow-native-list")?.classList.remove("blow-native-list");
    this.#root = undefined;
    this.#partsReplaced.disconnect();
    this.#contents?.autoScroll.stop();
    this.element.remove();
  }

  draw(): void {
    const play = loadedPlay();
    if (!this.#root || !play) return;
    this.#syncNative(this.#root, timelineOf(this.combat)?.view);
    (this.#contents ??= new play.Contents(this.element, this.combat, `blow-${this.app.id}`)).draw();
  }

  /** A step does not render Foundry's tracker, so it is asked for only when its markup would differ. */
  #syncNative(root: HTMLElement, view: FightView | undefined): void {
    const before = this.#native;
    const endTurn = view && !view.gm ? mayEndTurn(view) : before.endTurn;
    this.#native = { on: before.on, endTurn, creatures: view?.creatures };
    if (view && view.creatures !== before.creatures) removeSecrets(root, view);
    if (before.on !== !!view || before.endTurn !== endTurn) void this.app.render();
  }
}
