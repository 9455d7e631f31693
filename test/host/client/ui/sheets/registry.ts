import type { ClientDocument } from "../../documents/document.ts";
import type { Renderable } from "../../runtime.ts";
import { strict } from "../../strict.ts";
import { Application } from "../v1/application.ts";
import { PlainActorSheet, PlainItemSheet } from "./sheets.ts";

type SheetClass = new (...args: never[]) => Renderable;
type Named = { documentName: string };

interface Registration {
  types?: string[];
  makeDefault?: boolean;
}

const PLAIN: Record<string, SheetClass> = { Actor: PlainActorSheet, Item: PlainItemSheet };
const sheets = new WeakMap<ClientDocument, Renderable>();
let registered: (Registration & Named & { scope: string; Sheet: SheetClass })[] = [];

export const DocumentSheetConfig = strict("DocumentSheetConfig", {
  registerSheet({ documentName }: Named, scope: string, Sheet: SheetClass, options: Registration = {}): void {
    registered.push({ ...options, documentName, scope, Sheet });
  },
  unregisterSheet({ documentName }: Named, scope: string, Sheet: SheetClass): void {
    registered = registered.filter(
      (one) => one.documentName !== documentName || one.scope !== scope || one.Sheet !== Sheet,
    );
  },
});

/** The same two methods, as the classes `Actors` and `Items` have them. */
export const sheetRegistry = (documentName: string): object =>
  strict(`${documentName}s`, {
    registerSheet: DocumentSheetConfig.registerSheet.bind(null, { documentName }),
    unregisterSheet: DocumentSheetConfig.unregisterSheet.bind(null, { documentName }),
  });

function openSheet(document: ClientDocument): Renderable | undefined {
  const { documentName, _source } = document;
  const fitting = registered.filter(
    (one) => one.documentName === documentName && (!one.types?.length || one.types.includes(_source.type as string)),
  );
  const Sheet = (fitting.findLast(({ makeDefault }) => makeDefault) ?? fitting.at(-1))?.Sheet ?? PLAIN[documentName];
  if (!Sheet) return undefined;
  const args = Sheet.prototype instanceof Application ? [document, { editable: document.isOwner }] : [{ document }];
  return new Sheet(...(args as never[]));
}

export function sheetFor(document: ClientDocument): Renderable | null {
  const sheet = sheets.get(document) ?? openSheet(document);
  if (sheet) sheets.set(document, sheet);
  return sheet ?? null;
}
