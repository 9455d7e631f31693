// What our element in a tracker holds: the header, the round or the declarations, and the ruling bar.
import { problemOf, setting, timelineOf, words, type Timeline } from "../../foundry/index.ts";
import { sharedChips } from "../conditions/index.ts";
import { declaringSection, listenForDeclaring } from "../declare/index.ts";
import { mountBar, type Bar } from "../ruling/index.ts";
import { keepingFocus, listenForTokens, patch, template } from "../shared/index.ts";
import { listenForControls } from "./actions.ts";
import { defaultRange } from "./drawn-range.ts";
import { drawHeader } from "./header.ts";
import { drawList, type RowSubjects } from "./list.ts";
import { mayEndTurn } from "./native.ts";
import { AutoScroll } from "./scrolling.ts";

const CONDITIONS = template<{ chips: ReturnType<typeof sharedChips>; open: boolean }>("tracker/conditions");
const PROBLEM = template<{ reason: string }>("tracker/problem");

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
  readonly scope: string;
  readonly #head: HTMLElement;
  readonly #body: HTMLElement;
  readonly #foot: HTMLElement;
  readonly #bar: Bar;

  drawnRange = defaultRange();
  /** What each row that is drawn stands for. */
  subjects: RowSubjects = new Map();
  showsAllConditions = false;
  /** Raise it when something outside the fight may have changed what is drawn. */
  looks = 0;
  #page?: string;

  constructor(element: HTMLElement, combat: Combat.Implementation, scope: string) {
    this.element = element;
    this.combat = combat;
    this.scope = scope;
    this.#head = zoneIn(element, "head");
    this.#body = zoneIn(element, "body");
    this.#foot = zoneIn(element, "foot");
    this.autoScroll = new AutoScroll(this.#body);
    const timeline = (): Timeline | undefined => timelineOf(combat);
    listenForControls(this);
    // Before the start there is no strip.
    const hasBar = (): boolean => setting("stripDock") === "off" || timeline()?.view.phase === "setup";
    this.#bar = mountBar(zoneIn(element, "foot"), () => (hasBar() ? timeline() : undefined));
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
    const page = `${view.phase} ${view.page.number}`;
    const turned = page !== this.#page;
    if (turned) this.drawnRange = defaultRange();
    this.#page = page;

    this.autoScroll.follow(view.now[0]?.id, { urgent: mayEndTurn(view), turned });
    drawHeader(this.#head, timeline, this);
    if (view.phase === "play") {
      this.subjects = drawList(this.#body, timeline, this);
      patch(this.#foot, CONDITIONS({ chips: sharedChips(timeline), open: this.showsAllConditions }));
    } else {
      const { body, foot } = declaringSection(timeline, this.scope);
      patch(this.#body, body);
      patch(this.#foot, foot);
    }
  }
}
