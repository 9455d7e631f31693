import { guarded, isSample, MODULE_ID } from "../../foundry/index.ts";
import { loadSetup } from "../scripts.ts";
import { registerMenu } from "../shared/index.ts";

const welcome = async (): Promise<unknown> => (await loadSetup()).showWelcome();

export function registerWelcome(): void {
  registerMenu("welcome", "fa-hand", welcome);

  Hooks.once("ready", () => {
    // After a reload, the welcome is still the way out of a sample fight.
    const due = !game.settings.get(MODULE_ID, "welcomed") || game.combats.some(isSample);
    if (due && game.user.isActiveGM) void guarded("the welcome failed", welcome);
  });
  Hooks.on("deleteCombat", (combat, _options, userId) => {
    if (userId !== game.user.id || !isSample(combat)) return;
    void guarded("the sample was not tidied up", async () => (await loadSetup()).restoreAfter(combat));
  });
}
