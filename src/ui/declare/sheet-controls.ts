// Notices the actors' sheets that are open. What puts Declare on them is loaded when there is first a fight.
import { guarded, timelineChanged, timelineOf } from "../../foundry/index.ts";
import { dig } from "../../systems/index.ts";

const load = (): Promise<typeof import("./from-sheet.ts")> => import("./from-sheet.ts");

export function registerSheetControls(): void {
  const sheets = new Map<HTMLElement, Actor.Implementation>();
  let loading: ReturnType<typeof load> | undefined;

  const refresh = (): Promise<void> =>
    guarded("a sheet was not given its Declare buttons", async () => {
      if (sheets.size > 0 && timelineOf(game.combat)) loading ??= load();
      const controls = loading && (await loading);
      for (const [element, actor] of sheets) {
        if (element.isConnected) controls?.drawButtons(element, actor);
        else sheets.delete(element);
      }
    });

  function noteSheet(app: object, element: HTMLElement | undefined): void {
    const actor = dig(app, "actor");
    // `instanceof` gives Foundry's base class, where every actor is of the configured one.
    if (element && actor instanceof Actor) sheets.set(element, actor as Actor.Implementation);
    void refresh();
  }

  Hooks.on("renderActorSheetV2", (app, element) => noteSheet(app, element));
  Hooks.on("renderActorSheet", (app) => noteSheet(app, app.element[0]));
  timelineChanged.listen(refresh);
}

/** Makes `root` declare a weapon or spell that is dragged to it from a sheet. */
export function listenForItemDrops(root: HTMLElement): void {
  root.addEventListener("dragover", (event) => event.preventDefault());
  root.addEventListener("drop", (event) => {
    event.preventDefault();
    const text = event.dataTransfer?.getData("text/plain") ?? "";
    void guarded("an item was not declared", async () => (await load()).declareDropped(text));
  });
}
