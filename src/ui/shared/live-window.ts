import { timelineChanged, timelineOf, type Timeline } from "../../foundry/index.ts";
import { runAction, type Actions } from "./actions.ts";
import { eachFrame, type Template } from "./draw.ts";
import { focusOn, keepingFocus, keyboardIn, wayBackTo } from "./focus.ts";
import { patch } from "./patch.ts";
import { keepPageKeys } from "./keys.ts";

const { ApplicationV2 } = foundry.applications.api;

/** A window drawn from one template, and patched in place. Call `redraw` as often as you like: it draws once a frame. */
export abstract class LiveWindow<Context> extends ApplicationV2 {
  static override DEFAULT_OPTIONS: foundry.applications.api.ApplicationV2.DefaultOptions = { classes: ["blow"] };

  protected abstract readonly template: Template<Context>;
  protected abstract context(): Context;

  /** What its buttons do, by their `data-action`. */
  protected readonly actions: Actions = {};
  readonly #stops: (() => void)[] = [];
  /** Gives the keyboard back to where it came from, if that was one of our views. */
  protected goBack?: () => void;

  readonly redraw = eachFrame(
    () => this.element,
    () => this.render(),
  );

  protected override async _renderHTML(): Promise<string> {
    return this.template(this.context());
  }

  protected override _attachFrameListeners(): void {
    super._attachFrameListeners();
    keepPageKeys(this.element);
    this.element.addEventListener("focusin", ({ relatedTarget }) => {
      const from = relatedTarget as HTMLElement | null;
      if (from?.closest(".blow") && !this.element.contains(from)) this.goBack = wayBackTo(from);
    });
  }

  /** Where the keyboard starts, and where it goes when its control has gone. */
  protected home(): HTMLElement {
    return this.find(".window-content") ?? this.element;
  }

  takeFocus(): void {
    if (this.rendered && !this.element.contains(this.element.ownerDocument.activeElement)) focusOn(this.home());
  }

  protected override _onClickAction(click: PointerEvent, button: HTMLElement): void {
    runAction(this.actions, click, button, {});
  }

  /** Calls `stop` when the window closes. */
  protected untilClosed(stop: () => void): void {
    this.#stops.push(stop);
  }

  protected override async _preClose(options: foundry.applications.api.ApplicationV2.RenderOptions): Promise<void> {
    await super._preClose(options);
    if (this.element && keyboardIn(this.element)) this.goBack?.();
  }

  protected override _onClose(options: foundry.applications.api.ApplicationV2.RenderOptions): void {
    super._onClose(options);
    for (const stop of this.#stops.splice(0)) stop();
  }

  protected find<E extends HTMLElement>(selector: string): E | null {
    return this.element?.querySelector<E>(selector) ?? null;
  }

  protected override _replaceHTML(html: string, content: HTMLElement): void {
    keepingFocus(
      content,
      () => patch(content, html),
      () => [this.home()],
    );
  }
}

/** A window on one encounter's fight. It follows the fight, and closes when the timeline goes. */
export abstract class FightWindow<Context> extends LiveWindow<Context> {
  readonly combat: Combat.Implementation;
  /** The fight as last drawn. */
  protected timeline: Timeline;
  #stopListening?: () => void;

  constructor(timeline: Timeline, options: foundry.applications.api.ApplicationV2.DefaultOptions = {}) {
    super(options);
    this.combat = timeline.combat;
    this.timeline = timeline;
    this.goBack = wayBackTo();
  }

  /** The fight as it is now, which may be a frame ahead of what is drawn. */
  protected get latest(): Timeline {
    return timelineOf(this.combat) ?? this.timeline;
  }

  protected override _renderHTML(): Promise<string> {
    this.timeline = this.latest;
    this.#stopListening ??= timelineChanged.listen((combat) => {
      if (combat !== this.combat) return;
      if (game.combats.has(combat.id!) && timelineOf(combat)) this.redraw();
      else void this.close();
    });
    return super._renderHTML();
  }

  protected override _onClose(options: foundry.applications.api.ApplicationV2.RenderOptions): void {
    super._onClose(options);
    this.#stopListening?.();
    this.#stopListening = undefined;
  }
}

/** Brings the window with this id to the front, or makes it, and gives it the keyboard. */
export async function showWindow<W extends foundry.applications.api.ApplicationV2 & { takeFocus(): void }>(
  id: string,
  make: (options: { id: string }) => W,
): Promise<W> {
  // The types cannot know which class has which id.
  const open = foundry.applications.instances.get(id) as W | undefined;
  const shown = await (open ?? make({ id })).render({ force: true });
  shown.takeFocus();
  return shown;
}

/** Makes the function that opens a window on an encounter's fight, if it has one. */
export const opener =
  <A extends unknown[]>(show: (timeline: Timeline, ...args: A) => unknown) =>
  async (combat: Combat.Implementation | null | undefined, ...args: A): Promise<void> => {
    const timeline = timelineOf(combat);
    if (timeline) await show(timeline, ...args);
  };
