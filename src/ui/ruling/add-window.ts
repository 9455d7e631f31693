import { guarded, type Timeline } from "../../foundry/index.ts";
import { FightWindow, type Refusals } from "../shared/index.ts";
import { ADD_FORM, addContext, submitAdd, type AddContext, type AddPreset } from "./add-form.ts";
import { AddMenu } from "./add-menu.ts";

/** Asks for a further blow, or for an event with no token. */
class AddWindow extends FightWindow<AddContext> {
  static override DEFAULT_OPTIONS = {
    classes: ["blow-add"],
    window: { title: "BLOW.ruling.add.title", icon: "fa-solid fa-plus" },
    position: { width: 380 },
  };

  protected readonly template = ADD_FORM;
  readonly #preset: AddPreset;
  #refused: Refusals = {};

  constructor(timeline: Timeline, preset: AddPreset, options: { id: string }) {
    super(timeline, options);
    this.#preset = preset;
  }

  protected context(): AddContext {
    return { ...addContext(this.timeline, this.#preset, this.find("form")), scope: this.id, refused: this.#refused };
  }

  protected override async _onFirstRender(): Promise<void> {
    this.element.addEventListener("submit", (event) => {
      event.preventDefault();
      void guarded("a ruling failed", () => this.#add(event.target as HTMLFormElement));
    });
    this.element.addEventListener("input", this.redraw);
    // Foundry's own Escape does nothing while a field has the focus.
    this.element.addEventListener("keydown", (event) => {
      if (event.key !== "Escape") return;
      event.stopPropagation();
      void this.close();
    });
  }

  #add(form: HTMLFormElement): Promise<void> {
    return submitAdd(
      this.timeline,
      form,
      () => this.close(),
      async (field, text) => {
        this.#refused = { [field]: text };
        await this.render();
      },
    );
  }
}

/** Asks for an event to add, at a time as people say it if one is given. It opens in the browser window that has `from`. */
export async function openAddEvent(timeline: Timeline, preset: AddPreset = {}, from?: HTMLElement): Promise<void> {
  if (!timeline.view.gm) return;
  if (from && from.ownerDocument !== document) return new AddMenu(timeline, preset).open(from);
  const id = `blow-add-${timeline.combat.id}`;
  await foundry.applications.instances.get(id)?.close({ animate: false });
  (await new AddWindow(timeline, preset, { id }).render({ force: true })).element
    .querySelector<HTMLElement>("[data-first]")
    ?.focus();
}
