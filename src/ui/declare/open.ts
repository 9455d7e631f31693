import { loadPreviews } from "../../foundry/index.ts";
import { opener } from "../shared/index.ts";
import type { Changes } from "./draft.ts";

/** Why the panel opens unasked, in which case it leaves the focus alone. */
export type Opening = "newRound" | "reminded" | "selected";

/** For these creatures at once, or by default for the GM's selected tokens or a player's own. */
export const openDeclare = opener<[who?: string[], why?: Opening, changes?: Changes]>(async () => {
  await loadPreviews();
  return import("./declare-window.ts");
});

export const isDeclaring = ({ id }: Combat.Implementation): boolean =>
  foundry.applications.instances.has(`blow-declare-${id}`);
