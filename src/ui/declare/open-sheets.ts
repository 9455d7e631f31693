// Notices the actors' sheets that are open, from start-up on.
import { Signal } from "../../foundry/index.ts";
import { dig } from "../../systems/index.ts";

const sheets = new Map<HTMLElement, Actor.Implementation>();
export const sheetDrawn = new Signal<[]>();

export function openSheets(): ReadonlyMap<HTMLElement, Actor.Implementation> {
  for (const element of sheets.keys()) if (!element.isConnected) sheets.delete(element);
  return sheets;
}

function noteSheet(app: object, element: HTMLElement | undefined): void {
  const actor = dig(app, "actor");
  openSheets();
  // `instanceof` gives Foundry's base class, where every actor is of the configured one.
  if (element && actor instanceof Actor) sheets.set(element, actor as Actor.Implementation);
  sheetDrawn.emit();
}

export function watchSheets(): void {
  Hooks.on("renderActorSheetV2", (app, element) => noteSheet(app, element));
  Hooks.on("renderActorSheet", (app) => noteSheet(app, app.element[0]));
}
