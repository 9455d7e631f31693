import { diagnostics, notify, say } from "../../foundry/index.ts";
import { registerMenu } from "../shared/index.ts";

async function copyDiagnostics(): Promise<void> {
  await game.clipboard.copyPlainText(JSON.stringify(diagnostics(), null, 2));
  notify("info", say("BLOW.diagnostics.copied"));
}

export function registerDiagnostics(): void {
  registerMenu("diagnostics", "fa-clipboard", copyDiagnostics);
}
