import { guarded, say, type Timeline } from "../../foundry/index.ts";
import { Popover, type Actions } from "../shared/index.ts";
import { ADD_FORM, addContext, submitAdd, type AddContext, type AddPreset } from "./add-form.ts";

type Context = Omit<AddContext, "refused"> & { title: string };

/** The form for adding an event, in a detached window: Foundry would open a window of ours in the main one. */
export class AddMenu extends Popover<Context> {
  protected readonly template = ADD_FORM;
  protected readonly actions: Actions = {};
  readonly #preset: AddPreset;

  constructor(timeline: Timeline, preset: AddPreset) {
    super(timeline);
    this.#preset = preset;
  }

  protected context(): Context {
    const context = addContext(this.timeline, this.#preset, this.element.querySelector("form"));
    return { ...context, scope: "blow-menu-add", title: say("BLOW.ruling.add.title") };
  }

  override async open(anchor: HTMLElement): Promise<void> {
    await super.open(anchor);
    this.element.addEventListener("input", () => this.draw());
    this.element.addEventListener("submit", ({ target }) => {
      const [close, refuse] = [this.close.bind(this), this.refuse.bind(this)];
      void guarded("a ruling failed", () => submitAdd(this.timeline, target as HTMLFormElement, close, refuse));
    });
  }
}
