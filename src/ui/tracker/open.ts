// The encounter menu's dialogs. Each is loaded when it is first opened.
import { loadTransfer } from "../../foundry/index.ts";

export async function saveFight(combat: Combat.Implementation): Promise<void> {
  (await loadTransfer()).saveFight(combat);
}

export async function chooseFile(combat: Combat.Implementation): Promise<void> {
  (await import("./choose-file.ts")).chooseFile(combat);
}
