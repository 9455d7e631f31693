import { decodeText } from "../engine/file/decode.ts";
import { refuseSize } from "../engine/file/json.ts";
import { Refused, type Refusal } from "../engine/refusal.ts";
import { say, words } from "../foundry/module.ts";
import { settingsChanged } from "../foundry/settings.ts";
import { LiveWindow } from "./live-window.ts";

export type Field = HTMLInputElement | HTMLSelectElement | HTMLTextAreaElement;

/** The engine's refusals, and those of these windows' own readers. */
export function explain(refusal: Refusal): string {
  const key = `BLOW.house.problem.${refusal.code}`;
  if (!game.i18n.has(key)) return words.refusal(refusal);
  const cause = say(key, refusal.data);
  return refusal.place ? say("BLOW.words.placed", { place: refusal.place, cause }) : cause;
}

export function causeOf(error: unknown): string {
  if (error instanceof Refused) return explain(error.refusal);
  return error instanceof Error ? error.message : String(error);
}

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
      refuseSize(file.size);
      await this.opened?.(decodeText(new Uint8Array(await file.arrayBuffer()), TextDecoder));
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
