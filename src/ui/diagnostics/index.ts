import { diagnostics, notify, say } from "../../foundry/index.ts";
import { registerMenu } from "../shared/index.ts";

async function copyDiagnostics(): Promise<void> {
  await game.clipboard.copyPlainText(JSON.stringify(diagnostics(), null, 2));
  notify("info", say("BLOW.diagnostics.copied"));
}

export function registerDiagnostics(): void {
  const words = { name: "BLOW.diagnostics.name", label: "BLOW.diagnostics.label", hint: "BLOW.diagnostics.hint" };
  registerMenu("diagnostics", { ...words, icon: "fa-clipboard" }, copyDiagnostics);
}
