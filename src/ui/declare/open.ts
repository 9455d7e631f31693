import { loadPreviews } from "../../foundry/index.ts";
import { loadTemplates, opener } from "../shared/index.ts";
import type { Changes } from "./draft.ts";

/** Why the panel opens unasked, in which case it leaves the focus alone. */
export type Opening = "newRound" | "reminded" | "selected";

export async function loadPanel(): Promise<typeof import("./declare-window.ts")> {
  const [code] = await Promise.all([import("./declare-window.ts"), loadPreviews()]);
  await loadTemplates();
  return code;
}

/** For these creatures at once, or by default for the GM's selected tokens or a player's own. */
export const openDeclare = opener<[who?: string[], why?: Opening, changes?: Changes]>(loadPanel);

export const isDeclaring = ({ id }: Combat.Implementation): boolean =>
  foundry.applications.instances.has(`blow-declare-${id}`);
