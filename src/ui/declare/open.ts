import { loadPreviews } from "../../foundry/index.ts";
import { opener } from "../shared/index.ts";

/** For these creatures at once, or by default for the user's own. Opened `unasked`, it leaves the focus alone. */
export const openDeclare = opener<[who?: string[], unasked?: boolean]>(async () => {
  await loadPreviews();
  return import("./declare-window.ts");
});
