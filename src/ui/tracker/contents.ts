// What our element in a tracker holds: the header, the round or the declarations, and the ruling bar.
import { problemOf, setting, timelineOf, words, type Timeline } from "../../foundry/index.ts";
import { declaringSection, listenForDeclaring } from "../declare/index.ts";
import { mountBar, type Bar } from "../ruling/index.ts";
import { keepingFocus, listenForTokens, patch, patchList, template, type ListItem } from "../shared/index.ts";
import { listenForControls } from "./actions.ts";
import { defaultRange } from "./drawn-range.ts";
import { headerHtml } from "./header.ts";
import { mayEndTurn } from "./native.ts";
import { roundOf, type Line, type RoundContext, type RowSubjects } from "./round.ts";
import { AutoScroll } from "./scrolling.ts";

const ROUND = template<RoundContext & { scope: string }>("tracker/round");
const ROW = template<Line>("tracker/row");
const PROBLEM = template<{ reason: string }>("tracker/problem");

const rowItem = (line: Line): ListItem => ({
  key: line.id,
  from: [JSON.stringify(line)],
  html: () => ROW(line),
});

function zoneIn(element: HTMLElement, name: string): HTMLElement {
  const zone = element.appendChild(document.createElement("div"));
  zone.className = `blow-tracker-${name}`;
  return zone;
}

export class Contents {
  readonly element: HTMLElement;
  readonly combat: Combat.Implementation;
  readonly autoScroll: AutoScroll;
  /** Makes element ids unique, since the popout shows the same. */
  readonly #scope: string;
  readonly #head: HTMLElement;
  readonly #body: HTMLElement;
  readonly #foot: HTMLElement;
  readonly #bar: Bar;

  drawnRange = defaultRange();
  /** What each row that is drawn stands for. */
  subjects: RowSubjects = new Map();
  #page?: string;

  constructor(element: HTMLElement, combat: Combat.Implementation, scope: string) {
    this.element = element;
    this.combat = combat;
    this.#scope = scope;
    this.#head = zoneIn(element, "head");
    this.#body = zoneIn(element, "body");
    this.#foot = zoneIn(element, "foot");
    this.autoScroll = new AutoScroll(this.#body);
    const timeline = (): Timeline | undefined => timelineOf(combat);
    listenForControls(this);
    this.#bar = mountBar(zoneIn(element, "foot"), () => (setting("stripDock") === "off" ? timeline() : undefined));
    listenForDeclaring(element, timeline);
    listenForTokens(element, () => combat);
  }

  draw(): void {
    const zone = this.element.querySelector<HTMLElement>(":scope > :focus-within");
    keepingFocus(
      this.element,
      () => this.#draw(),
      () => [zone, this.#body],
    );
  }

  #draw(): void {
    this.#bar.draw();
    const timeline = timelineOf(this.combat);
    if (timeline) return this.#drawTimeline(timeline);
    const problem = game.user.isGM && problemOf(this.combat);
    patch(this.#head, problem ? PROBLEM({ reason: words.refusal(problem) }) : "");
    for (const zone of [this.#body, this.#foot]) patch(zone, "");
  }

  #drawTimeline(timeline: Timeline): void {
    const { view } = timeline;
    const scope = this.#scope;
    const page = `${view.phase} ${view.page.number}`;
    const turned = page !== this.#page;
    if (turned) this.drawnRange = defaultRange();
    this.#page = page;

    this.autoScroll.follow(view.now[0]?.id, { urgent: mayEndTurn(view), turned });
    patch(this.#head, headerHtml(timeline, scope));
    if (view.phase === "play") {
      const round = roundOf(timeline, scope, this.drawnRange);
      this.subjects = round.subjects;
      patch(this.#body, ROUND({ ...round, scope }));
      const [events, idle] = this.#body.querySelectorAll("[data-list]");
      patchList(events!, round.lines.map(rowItem));
      if (idle) patchList(idle, round.idle.map(rowItem));
      patch(this.#foot, "");
    } else {
      const { body, foot } = declaringSection(timeline, scope);
      patch(this.#body, body);
      patch(this.#foot, foot);
    }
  }
}
