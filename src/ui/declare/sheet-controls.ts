// Keeps Declare on the actors' sheets that are open.
import { guarded, timelineChanged } from "../../foundry/index.ts";
import { declareDropped, drawButtons } from "./from-sheet.ts";
import { openSheets, sheetDrawn } from "./open-sheets.ts";

export function registerSheetControls(): void {
  const refresh = (): void => openSheets().forEach((actor, element) => drawButtons(element, actor));
  sheetDrawn.listen(refresh);
  timelineChanged.listen(refresh);
  sheetDrawn.emit();
}

/** Makes `root` declare a weapon or spell that is dragged to it from a sheet. */
export function listenForItemDrops(root: HTMLElement): void {
  root.addEventListener("dragover", (event) => event.preventDefault());
  root.addEventListener("drop", (event) => {
    event.preventDefault();
    const text = event.dataTransfer?.getData("text/plain") ?? "";
    void guarded("an item was not declared", () => declareDropped(text));
  });
}
