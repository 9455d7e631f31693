import { importFight, notify, say } from "../../foundry/index.ts";
import { causeOf, textIn } from "../shared/index.ts";

/** A fight that is under way is left alone: the file gets one of its own. */
async function importFile(combat: Combat.Implementation, file: File): Promise<void> {
  try {
    const played = await importFight(await textIn(file), combat.started ? {} : { combat });
    notify("info", say(played === combat ? "BLOW.tracker.imported" : "BLOW.tracker.importedNew", { file: file.name }));
  } catch (error) {
    notify("warn", say("BLOW.tracker.notImported", { file: file.name, cause: causeOf(error) }));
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
