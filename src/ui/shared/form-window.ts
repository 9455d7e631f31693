import { say, settingsChanged } from "../../foundry/index.ts";
import type { Actions } from "./actions.ts";
import { LiveWindow } from "./live-window.ts";
import { textIn } from "./picked-file.ts";
import { causeOf } from "./problems.ts";

export type Field = HTMLInputElement | HTMLSelectElement | HTMLTextAreaElement;

/** How the last action went. */
export interface Status {
  text: string;
  failed?: boolean;
}

/** A settings window: its fields report each edit, its actions run one at a time, and it says how each went. */
export abstract class FormWindow<Context> extends LiveWindow<Context> {
  protected status?: Status;
  #working = false;

  protected abstract edited(field: Field): unknown;

  /** Takes the text of a file that the GM has picked. */
  protected opened?(text: string): unknown;

  protected override _attachFrameListeners(): void {
    super._attachFrameListeners();
    this.untilClosed(settingsChanged.listen(this.redraw));
    this.element.addEventListener("input", ({ target }) => {
      if ((target as Field).type !== "file") void this.#report(() => this.edited(target as Field));
    });
    this.element.addEventListener("change", ({ target }) => {
      if ((target as Field).type === "file") void this.#report(() => this.#open(target as HTMLInputElement));
    });
  }

  /** Makes these actions run one at a time and report their failures, and adds `pickFile`. */
  protected reporting(actions: Actions): Actions {
    const wrapped: Actions = { pickFile: () => this.find("[type=file]")?.click() };
    for (const [name, action] of Object.entries(actions)) {
      wrapped[name] = async (click) => {
        if (this.#working) return;
        this.#working = true;
        await this.#report(() => action(click));
        this.#working = false;
      };
    }
    return wrapped;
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
