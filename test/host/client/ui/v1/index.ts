import { foundry, ui } from "../../runtime.ts";
import { deprecate, strict } from "../../strict.ts";
import { Application, windows } from "./application.ts";
import { Dialog } from "./dialog.ts";
import { FormApplication } from "./form-application.ts";
import { ActorSheet, DocumentSheet, ItemSheet } from "./sheets.ts";

/** The old application classes are deprecated, so only a guest gets them. */
export function exposeOldApplications(): void {
  const api = { Application, Dialog, DocumentSheet, FormApplication };
  const sheets = { ActorSheet, ItemSheet };
  const appv1 = { api: strict("foundry.appv1.api", api), sheets: strict("foundry.appv1.sheets", sheets) };
  deprecate(foundry, "appv1", "ApplicationV2", strict("foundry.appv1", appv1));
  deprecate(ui, "windows", "foundry.applications.instances", windows);
  for (const [name, type] of Object.entries({ ...api, ...sheets })) deprecate(globalThis, name, "ApplicationV2", type);
}
