import { dig } from "../../systems/index.ts";
import { loadSetup } from "../scripts.ts";
import { registerMenu } from "../shared/index.ts";

export function registerSheets(): void {
  registerMenu("mappingMenu", "fa-route", async () => (await loadSetup()).showMapping());
  addHeaderButtons();
}

const BUTTON = { label: "BLOW.sheet.button", icon: "fa-solid fa-stopwatch" };

/** The actor or item whose own sheet this is, if this user may change it. */
function subjectOf(app: object): Actor.Implementation | Item.Implementation | undefined {
  const document = dig(app, "document");
  const fits = (document instanceof Actor || document instanceof Item) && document.isOwner;
  // `instanceof` gives Foundry's base classes, where every document is of the configured one.
  return fits ? (document as Actor.Implementation | Item.Implementation) : undefined;
}

async function open(subject: Actor.Implementation | Item.Implementation): Promise<void> {
  await (await loadSetup()).showStats(subject);
}

function addHeaderButtons(): void {
  // Some systems' item sheets do not descend from ItemSheetV2.
  Hooks.on("getHeaderControlsDocumentSheetV2", (app, controls) => {
    const subject = subjectOf(app);
    if (!subject || (subject.sheet as object) !== app) return;
    app.options.actions.blowStats = () => open(subject);
    // The type package gives one entry where Foundry passes the list.
    (controls as unknown as (typeof controls)[]).push({ ...BUTTON, action: "blowStats" });
  });
  for (const hook of ["getActorSheetHeaderButtons", "getItemSheetHeaderButtons"] as const) {
    Hooks.on(hook, (app: object, buttons: Application.HeaderButton[]) => {
      const subject = subjectOf(app);
      if (subject) buttons.unshift({ ...BUTTON, class: "blow-stats", onclick: () => void open(subject) });
    });
  }
}
