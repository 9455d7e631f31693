// The lists that the GM keeps in the world's settings. One that cannot be read is not written over unasked.
import { refuse, type Named } from "../../engine/index.ts";
import { deepEqual } from "../../util/index.ts";
import {
  guarded,
  houseRules,
  isUnreadable,
  MODULE_ID,
  NO_RULES,
  setting,
  settingsChanged,
  variantFor,
  type ListKey,
} from "../../foundry/index.ts";
import type { Table } from "./table-rows.ts";

async function store(key: ListKey, text: string): Promise<void> {
  if (isUnreadable(key)) refuse("unreadable");
  await game.settings.set(MODULE_ID, key, text);
}

export const storeVariants = (change: (list: Named[]) => Named[]): Promise<void> =>
  store("houseRules", JSON.stringify(change(houseRules())));

/** The built-in table is not stored, so that it follows the module's updates. */
export const storeTable = <Entry>({ key, builtIn }: Table<Entry>, entries: Entry[]): Promise<void> =>
  store(key, deepEqual(entries, builtIn) ? "" : JSON.stringify(entries));

/** Hands the GM what is stored as a file, and only then empties the list. */
export async function setAside(key: ListKey): Promise<void> {
  foundry.utils.saveDataToFile(game.settings.get(MODULE_ID, key), "text/plain", `unreadable-${key}.txt`);
  await game.settings.set(MODULE_ID, key, "");
}

/** Where each variant that was renamed or deleted here has gone. */
const moved = new Map<string, string>();

/** A settings window that was open at the time still offers the old name, and writes it back with its other changes. */
async function followDefault(): Promise<void> {
  const chosen = setting("defaultRules");
  const successor = variantFor(chosen) ? undefined : moved.get(chosen);
  if (successor) await game.settings.set(MODULE_ID, "defaultRules", successor);
}

/** New encounters follow a variant that is renamed or deleted. */
export async function moveDefault(from: string, to: string = NO_RULES): Promise<void> {
  if (from === to) return;
  if (moved.size === 0) settingsChanged.listen(() => void guarded("the default rules were not moved", followDefault));
  for (const [old, successor] of moved) if (successor === from) moved.set(old, to);
  moved.set(from, to).delete(to);
  await followDefault();
}
