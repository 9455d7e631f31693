import type { EventView } from "../../engine/index.ts";
import { guarded, say, send, timelineChanged, timelineOf, variantFor, words } from "../../foundry/index.ts";
import { mountBar, openEventMenu, type Bar } from "../ruling/index.ts";
import {
  EVENTS,
  FightWindow,
  keepingFocus,
  keyboardIn,
  listenForTokens,
  onPointing,
  patch,
  template,
  type Actions,
  type Optional,
} from "../shared/index.ts";
import { ARROWS, stopAfter } from "./arrows.ts";
import { eventsOf, markAt, type Drawing } from "./drawing.ts";
import { print, type PaperLayout, type Sheet } from "./paper.ts";
import { toolbarHtml, type Duellists } from "./toolbar.ts";
import { showWhy } from "./why.ts";

const NEAREST = { block: "nearest", inline: "nearest" } as const;

const PAPER = template<{ title: string; round: Optional<string>; body: string }>("round/paper");

/** One round as a picture, with the toolbar above it and the current blow below: what the board and the chart share. */
export abstract class RoundWindow extends FightWindow<{ scope: string }> {
  /** The direction in which its lines of marks run. */
  protected abstract readonly lines: "x" | "y";
  protected abstract drawRound(drawing: Drawing): void;
  protected abstract sheets(drawing: Drawing, blank: boolean): Sheet[];
  /** What the GM can do with a mark. */
  protected abstract hint(event: EventView): string;
  protected abstract listen(round: HTMLElement): void;
  protected readonly duellists?: (drawing: Drawing) => Duellists | undefined;

  /** The earlier round that is being looked at. */
  #turnedTo?: number;
  #portraitVersion = 0;
  #bar?: Bar;
  #followed?: string;
  #explained?: string;

  protected override readonly actions: Actions = {
    print: () => this.#print(false),
    blank: () => this.#print(true),
    earlier: () => this.#turn(-1),
    later: () => this.#turn(1),
    currentRound: () => this.#turn(),
  };

  protected override context(): { scope: string } {
    return { scope: this.id };
  }

  protected slot(name: string): HTMLElement {
    return this.element.querySelector(`[data-slot="${name}"]`)!;
  }

  protected override home(): HTMLElement {
    return this.slot("round");
  }

  protected get drawing(): Drawing {
    const { timeline } = this;
    const { view } = timeline;
    const page = (this.#turnedTo === undefined ? undefined : timeline.page(this.#turnedTo)) ?? view.page;
    const live = page.number === view.page.number;
    const now = live ? view.now[0] : undefined;
    return { timeline, page, scope: this.id, portraitVersion: this.#portraitVersion, ruling: live && view.gm, now };
  }

  #print(blank: boolean): void {
    const drawing = { ...this.drawing, scope: `${this.id}-paper`, ruling: false, now: undefined };
    const rules = words.rules(drawing.page.rules);
    const title = this.title === rules ? rules : say("BLOW.board.paperTitle", { title: this.title, rules });
    const round = !blank && words.round(drawing.page.number);
    const headed = (layout: PaperLayout): PaperLayout => ({
      ...layout,
      html: PAPER({ title, round, body: layout.html }),
    });
    print(
      this.element.ownerDocument,
      this.sheets(drawing, blank).map((sheet) => sheet.map(headed)),
    );
  }

  protected override async _onFirstRender(): Promise<void> {
    const [toolbar, round] = [this.slot("toolbar"), this.slot("round")];
    this.untilClosed(timelineChanged.listen((_combat, what) => what === "looks" && this.#portraitVersion++));
    this.#bar = mountBar(this.slot("foot"), () => timelineOf(this.combat));
    this.untilClosed(this.#bar.unmount);
    // The foot rules on the current round, so using it turns back to that.
    for (const type of ["click", "input"])
      this.slot("foot").addEventListener(type, () => this.#turnedTo !== undefined && this.#turn(), true);
    listenForTokens(round, () => this.combat);
    toolbar.addEventListener("change", ({ target }) => void this.#chooseRules(target as HTMLSelectElement));
    this.listen(round);
    round.addEventListener("click", (click) => this.#rule(click));
    round.addEventListener("contextmenu", (click) => this.#rule(click));
    round.addEventListener("keydown", (key) => this.#onKey(key));
    onPointing(
      round,
      (at) => this.explain(markAt(at)),
      () => this.explain(null),
    );
    round.addEventListener("scroll", () => this.#explainAgain(), { passive: true });
  }

  protected override async _onRender(): Promise<void> {
    const { drawing, element } = this;
    if (drawing.page.number === this.timeline.view.page.number) this.#turnedTo = undefined;
    const focused = keyboardIn(element);
    const label = focused?.ariaLabel;
    const draw = (): void => {
      patch(this.slot("toolbar"), toolbarHtml(drawing, this.duellists?.(drawing)));
      this.#bar?.draw();
      this.drawRound(drawing);
    };
    keepingFocus(element, draw, () => [this.home()]);
    // A mark that has moved to another row may be out of sight.
    const same = keyboardIn(element);
    if (same?.id === focused?.id && same?.matches(EVENTS) && same.ariaLabel !== label) same.scrollIntoView(NEAREST);
    this.#explainAgain();
    this.#follow(drawing);
  }

  /** Shows why a mark is where it is, or with null puts the card away. */
  protected explain(mark: HTMLElement | null): void {
    const { drawing } = this;
    const events = mark ? eventsOf(mark, drawing.page) : [];
    const [card, [event]] = [this.slot("why"), events];
    this.#explained = event && mark?.id;
    if (mark && event) showWhy(card, mark, drawing, events, drawing.ruling ? this.hint(event) : undefined);
    else card.hidden = true;
  }

  #explainAgain(): void {
    if (this.#explained) this.explain(this.element.ownerDocument.getElementById(this.#explained));
  }

  /** Only a step scrolls the round, so that a redraw leaves the reader where they were. */
  #follow({ now }: Drawing): void {
    if (now?.id === this.#followed) return;
    this.#followed = now?.id;
    // On the first draw the window has no size yet.
    this.element.ownerDocument.defaultView?.requestAnimationFrame(() => {
      if (!this.rendered) return;
      this.slot("round").querySelector("[data-stop].is-now")?.scrollIntoView(NEAREST);
    });
  }

  /** Turns to the round before or after the one shown, or with no step to the current one. */
  #turn(step?: 1 | -1): void {
    const { pages } = this.timeline.view;
    this.#turnedTo = step && pages[pages.indexOf(this.drawing.page.number) + step];
    this.redraw();
  }

  async #chooseRules(select: HTMLSelectElement): Promise<void> {
    const rules = variantFor(select.value);
    const sent = rules && (await send(this.combat, { type: "timeline", rules }));
    if (!sent?.ok) for (const option of select.options) option.selected = option.defaultSelected;
  }

  #rule(click: MouseEvent): void {
    const mark = markAt(click);
    const { page, ruling } = this.drawing;
    if (!mark || !ruling || click.defaultPrevented) return;
    click.preventDefault();
    this.explain(null);
    const events = eventsOf(mark, page).map(({ id }) => id);
    void guarded("the event's menu failed", () => openEventMenu(this.timeline, events, mark));
  }

  #onKey(key: KeyboardEvent): void {
    const round = this.slot("round");
    if (key.defaultPrevented || key.ctrlKey || key.altKey || key.metaKey || key.shiftKey) return;
    if (key.key === "Escape" && this.#explained) this.explain(null);
    else if (ARROWS[key.key]) stopAfter(round, key.target as Element, key.key, this.lines)?.focus();
    else return;
    // Foundry would pan the map, or close the window.
    key.preventDefault();
    key.stopPropagation();
  }
}
