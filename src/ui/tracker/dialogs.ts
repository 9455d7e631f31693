// What the encounter menu asks: which rules, and which file.
import { decodeText } from "../../engine/file/decode.ts";
import { LIMITS } from "../../engine/limits.ts";
import { notify, say, words } from "../../foundry/module.ts";
import { send } from "../../foundry/send.ts";
import { NO_RULES, rulesChoices, variantFor } from "../../foundry/settings.ts";
import { importFight } from "../../foundry/transfer.ts";
import { LiveWindow, showWindow } from "../live-window.ts";

class RulesWindow extends LiveWindow {
  static override DEFAULT_OPTIONS: foundry.applications.api.ApplicationV2.DefaultOptions = {
    window: { title: "BLOW.tracker.choose.title" },
    position: { width: 320 },
    actions: { choose: RulesWindow.#choose },
  };

  protected readonly templates = ["tracker/choose"] as const;
  readonly #combat: Combat.Implementation;

  constructor(combat: Combat.Implementation, options: { id: string }) {
    super(options);
    this.#combat = combat;
  }

  protected context(): object {
    const choices = Object.entries(rulesChoices()).filter(([value]) => value !== NO_RULES);
    return { choices: choices.map(([value, label]) => ({ value, label })) };
  }

  static async #choose(this: RulesWindow, _event: PointerEvent, button: HTMLElement): Promise<void> {
    const sent = await send(this.#combat, { type: "timeline", rules: variantFor(button.dataset.choice!) });
    if (sent.ok) await this.close();
  }
}

export async function chooseRules(combat: Combat.Implementation): Promise<void> {
  const { element } = await showWindow(`blow-rules-${combat.id}`, (options) => new RulesWindow(combat, options));
  element.querySelector<HTMLElement>("[data-choice]")?.focus();
}

/** A fight that is under way is left alone: the file gets one of its own. */
async function importFile(combat: Combat.Implementation, file: File): Promise<void> {
  try {
    if (file.size > 2 * LIMITS.fileBytes) {
      throw new Error(words.refusal({ code: "fileTooBig", data: { most: Math.round(LIMITS.fileBytes / 2 ** 20) } }));
    }
    const text = decodeText(new Uint8Array(await file.arrayBuffer()), TextDecoder);
    const played = await importFight(text, combat.started ? {} : { combat });
    notify("info", say(played === combat ? "BLOW.tracker.imported" : "BLOW.tracker.importedNew", { file: file.name }));
  } catch (error) {
    notify("warn", say("BLOW.tracker.notImported", { file: file.name, cause: (error as Error).message }));
  }
}

export function chooseFile(combat: Combat.Implementation): void {
  const picker = Object.assign(document.createElement("input"), { type: "file", accept: ".json,application/json" });
  picker.addEventListener("change", () => {
    const file = picker.files?.[0];
    if (file) void importFile(combat, file);
  });
  picker.click();
}
