// Our element in one tracker, for one encounter. It outlives Foundry's own renders.
import type { FightView } from "../../engine/index.ts";
import { guarded, problemOf, timelineOf, words, type Timeline } from "../../foundry/index.ts";
import { declaringSection, listenForDeclaring } from "../declare/index.ts";
import { listenForRulings, rulingBar } from "../ruling/index.ts";
import {
  eachFrame,
  listenForTokens,
  loadTemplates,
  patch,
  patchList,
  template,
  type ListItem,
} from "../shared/index.ts";
import { listenForControls } from "./actions.ts";
import { defaultRange } from "./drawn-range.ts";
import { headerHtml } from "./header.ts";
import { endTurnFollowsView, mayEndTurn, place, removeSecrets, type Tracker } from "./native.ts";
import { roundOf, type Line, type RoundContext, type RowSubjects } from "./round.ts";
import { AutoScroll } from "./scrolling.ts";

const ROUND = template<RoundContext & { scope: string }>("tracker/round");
const ROW = template<Line>("tracker/row");
const PROBLEM = template<{ reason: string }>("tracker/problem");
const ROOT_CLASS = "blow-has-timeline";

const rowItem = (line: Line): ListItem => ({
  key: line.id,
  from: [JSON.stringify(line)],
  html: () => ROW(line),
});

export class Mount {
  /** Shared, so that a popout is drawn at once, before Foundry places it by its height. */
  static #loaded = false;

  readonly app: Tracker;
  readonly combat: Combat.Implementation;
  readonly element = document.createElement("div");
  readonly #head = this.#zone("head");
  readonly #body = this.#zone("body");
  readonly #foot = this.#zone("foot");
  readonly autoScroll = new AutoScroll(this.#body);
  /** Foundry's element, which the application forgets when it closes. */
  #root?: HTMLElement;

  drawnRange = defaultRange();
  /** What each row that is drawn stands for. */
  subjects: RowSubjects = new Map();
  #page?: string;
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
    this.element.className = "blow blow-tracker";
    const timeline = (): Timeline | undefined => timelineOf(combat);
    listenForControls(this);
    listenForRulings(this.element, timeline);
    listenForDeclaring(this.element, timeline);
    listenForTokens(this.element, () => combat);
  }

  #zone(name: string): HTMLElement {
    const zone = this.element.appendChild(document.createElement("div"));
    zone.className = `blow-tracker-${name}`;
    return zone;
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
    if (Mount.#loaded) return this.#page === undefined ? this.draw() : this.redraw();
    void guarded("the tracker's templates could not be loaded", async () => {
      await loadTemplates();
      Mount.#loaded = true;
      this.draw();
    });
  }

  remove(): void {
    this.#root?.classList.remove(ROOT_CLASS);
    this.#root?.querySelector(".blow-native-list")?.classList.remove("blow-native-list");
    this.#root = undefined;
    this.#partsReplaced.disconnect();
    this.autoScroll.stop();
    this.element.remove();
  }

  draw(): void {
    if (!this.#root || !Mount.#loaded) return;
    const timeline = timelineOf(this.combat);
    this.#syncNative(this.#root, timeline?.view);
    if (timeline) return this.#drawTimeline(timeline);
    const problem = game.user.isGM && problemOf(this.combat);
    patch(this.#head, problem ? PROBLEM({ reason: words.refusal(problem) }) : "");
    for (const zone of [this.#body, this.#foot]) patch(zone, "");
  }

  /** A step does not render Foundry's tracker, so it is asked for only when its markup would differ. */
  #syncNative(root: HTMLElement, view: FightView | undefined): void {
    const before = this.#native;
    const endTurn = view && !view.gm ? mayEndTurn(view) : before.endTurn;
    this.#native = { on: before.on, endTurn, creatures: view?.creatures };
    if (view && view.creatures !== before.creatures) removeSecrets(root, view);
    if (before.on !== !!view || before.endTurn !== endTurn) void this.app.render();
  }

  #drawTimeline(timeline: Timeline): void {
    const { view } = timeline;
    const scope = `blow-${this.app.id}`;
    const page = `${view.phase} ${view.page.number}`;
    const turned = page !== this.#page;
    if (turned) this.drawnRange = defaultRange();
    this.#page = page;

    const marker = view.now[0]?.id;
    this.autoScroll.around(marker, turned || mayEndTurn(view), () => {
      patch(this.#head, headerHtml(timeline, scope));
      if (view.phase === "play") {
        const round = roundOf(timeline, scope, this.drawnRange);
        this.subjects = round.subjects;
        patch(this.#body, ROUND({ ...round, scope }));
        const [events, idle] = this.#body.querySelectorAll("[data-list]");
        patchList(events!, round.lines.map(rowItem));
        if (idle) patchList(idle, round.idle.map(rowItem));
        patch(this.#foot, rulingBar(timeline, scope, "narrow"));
      } else {
        const { body, foot } = declaringSection(timeline, scope);
        patch(this.#body, body);
        patch(this.#foot, rulingBar(timeline, scope, "narrow") + foot);
      }
      if (turned) this.#body.scrollTop = 0;
    });
  }
}
