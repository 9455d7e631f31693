import { say, settingsChanged } from "../../foundry/index.ts";
import { LiveWindow } from "./live-window.ts";
import { textIn } from "./picked-file.ts";
import { causeOf } from "./problems.ts";

export type Field = HTMLInputElement | HTMLSelectElement | HTMLTextAreaElement;

/** A settings window: its fields report each edit, its `data-do` buttons run one at a time, and it says how each went. */
export abstract class FormWindow extends LiveWindow {
  protected status?: { text: string; failed?: boolean };
  #stopListening?: () => void;
  #working = false;

  /** What each button does, by its `data-do`. It is given the button's `data-key`. */
  protected abstract readonly buttons: Record<string, (key: string) => unknown>;

  protected abstract edited(field: Field): unknown;

  /** Takes the text of a file that the GM has picked. */
  protected opened?(text: string): unknown;

  protected find<E extends HTMLElement>(selector: string): E | null {
    return this.element?.querySelector<E>(selector) ?? null;
  }

  protected override _attachFrameListeners(): void {
    super._attachFrameListeners();
    this.#stopListening?.();
    this.#stopListening = settingsChanged.listen(this.redraw);
    this.element.addEventListener("input", ({ target }) => {
      if ((target as Field).type !== "file") void this.#report(() => this.edited(target as Field));
    });
    this.element.addEventListener("change", ({ target }) => {
      if ((target as Field).type === "file") void this.#report(() => this.#open(target as HTMLInputElement));
    });
    this.element.addEventListener("click", ({ target }) => {
      const button = (target as Element).closest<HTMLElement>("[data-do]");
      if (button) void this.#press(button.dataset.do!, button.dataset.key ?? "");
    });
  }

  protected override _onClose(options: foundry.applications.api.ApplicationV2.RenderOptions): void {
    super._onClose(options);
    this.#stopListening?.();
  }

  async #press(name: string, key: string): Promise<void> {
    if (name === "pickFile") return this.find("[type=file]")?.click();
    if (this.#working) return;
    this.#working = true;
    await this.#report(() => this.buttons[name]!(key));
    this.#working = false;
  }

  async #open(input: HTMLInputElement): Promise<void> {
    const file = input.files?.[0];
    if (!file) return;
    try {
      await this.opened?.(await textIn(file));
    } catch (cause) {
      throw new Error(say("BLOW.house.notImported", { file: file.name, cause: causeOf(cause) }), { cause });
    } finally {
      // So that the same file can be picked again once it is mended.
      input.value = "";
    }
  }

  async #report(work: () => unknown): Promise<void> {
    this.status = undefined;
    try {
      await work();
    } catch (error) {
      this.status = { text: causeOf(error), failed: true };
    }
    this.redraw();
  }
}
