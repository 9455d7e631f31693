// All that a fight needs on screen. It is one script, which is loaded when the world first has a fight.
import { registerConditions } from "./conditions/index.ts";
import { registerDeclaring } from "./declare/index.ts";
import { registerMap } from "./map/index.ts";
import { registerRecord } from "./record/index.ts";
import { registerBar } from "./ruling/index.ts";
import { registerStrip } from "./strip/index.ts";

export { openBoard } from "./board/index.ts";
export { openChart } from "./chart/index.ts";
export { drawRunning } from "./conditions/index.ts";
export { openDeclare } from "./declare/index.ts";
export { openHistory } from "./history/index.ts";
export { press } from "./keys/index.ts";
export { openRoster } from "./roster/index.ts";
export { openAddEvent } from "./ruling/index.ts";
export { chooseFile, Contents } from "./tracker/index.ts";

/** `reloaded` says that the fight was there when the page opened, so that nothing in it is news. */
export function registerPlay(reloaded: boolean): void {
  registerStrip(reloaded);
  registerMap();
  registerDeclaring(reloaded);
  registerConditions();
  registerBar();
  registerRecord();
}
