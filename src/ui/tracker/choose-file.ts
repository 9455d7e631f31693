import { decodeText } from "../../engine/file/decode.ts";
import { LIMITS } from "../../engine/limits.ts";
import { notify, say, words } from "../../foundry/module.ts";
import { importFight } from "../../foundry/transfer.ts";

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
