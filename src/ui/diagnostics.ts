import { MODULE_ID, notify, say } from "../foundry/module.ts";

/** Foundry's settings can only open an application, so this one does its work in place of drawing. */
class CopyDiagnostics extends foundry.applications.api.ApplicationV2 {
  override async render(): Promise<this> {
    const { diagnostics } = await import("../foundry/diagnostics.ts");
    await game.clipboard.copyPlainText(JSON.stringify(diagnostics(), null, 2));
    notify("info", say("BLOW.diagnostics.copied"));
    return this;
  }
}

export function registerDiagnostics(): void {
  game.settings.registerMenu(MODULE_ID, "diagnostics", {
    name: "BLOW.diagnostics.name",
    label: "BLOW.diagnostics.label",
    hint: "BLOW.diagnostics.hint",
    icon: "fa-solid fa-clipboard",
    type: CopyDiagnostics,
    restricted: true,
  });
}
