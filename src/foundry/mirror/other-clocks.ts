// Tells the GM, once, that the game system has a clock of its own which the timeline does not advance.
import { adapterFor } from "../../systems/index.ts";
import { written } from "../authority/index.ts";
import { MODULE_ID } from "../common/module.ts";
import { setting } from "../common/settings.ts";

const OWN_CLOCKS = ["hero6efoundryvttv2", "rqg", "hackmaster5e", "splittermond", "lancer", "draw-steel", "shadowrun5e"];

/** Whether any Combat class but Foundry's and ours has its own `name`. */
function isOverridden(name: string): boolean {
  let owners = 0;
  let link: object | null = CONFIG.Combat.documentClass.prototype;
  for (; link && link !== foundry.documents.Combat.prototype; link = Object.getPrototypeOf(link) as object | null) {
    if (Object.hasOwn(link, name)) owners++;
  }
  return owners > 1;
}

function hasOwnClock(): boolean {
  const { id } = game.system;
  return OWN_CLOCKS.includes(id) || (!adapterFor(id) && ["nextTurn", "nextRound"].some(isOverridden));
}

export function watchOtherClocks(): void {
  const stop = written.listen(async () => {
    stop();
    // The setting has the name under which the first release stored it.
    if (setting("toldOfClock") || !hasOwnClock()) return;
    ui.notifications.warn("BLOW.sheet.ownClock", { format: { system: game.system.title }, permanent: true });
    if (game.user.hasPermission("SETTINGS_MODIFY")) await game.settings.set(MODULE_ID, "toldOfClock", true);
  });
}
