// The two lists that the GM keeps in the world's settings. One that cannot be read is not written over unasked.
import { refuse, WEAPONS, type Weapon } from "../../engine/index.ts";
import { deepEqual } from "../../util/index.ts";
import { houseRules, houseWeapons, isUnreadable, MODULE_ID, NO_RULES, type ListKey } from "../../foundry/index.ts";
import type { Named } from "./variants.ts";

async function store(key: ListKey, text: string): Promise<void> {
  if (isUnreadable(key)) refuse("unreadable");
  await game.settings.set(MODULE_ID, key, text);
}

export const storeVariants = (change: (list: Named[]) => Named[]): Promise<void> =>
  store("houseRules", JSON.stringify(change(houseRules())));

export const weaponsInUse = (): readonly Weapon[] => houseWeapons() ?? WEAPONS;

/** The built-in table is not stored, so that it follows the module's updates. */
export const storeWeapons = (table: Weapon[]): Promise<void> =>
  store("weapons", deepEqual(table, WEAPONS) ? "" : JSON.stringify(table));

/** Hands the GM what is stored as a file, and only then empties the list. */
export async function setAside(key: ListKey): Promise<void> {
  foundry.utils.saveDataToFile(game.settings.get(MODULE_ID, key), "text/plain", `unreadable-${key}.txt`);
  await game.settings.set(MODULE_ID, key, "");
}

/** New encounters follow a variant that is renamed or deleted. */
export async function moveDefault(from: string, to: string = NO_RULES): Promise<void> {
  if (from !== to && game.settings.get(MODULE_ID, "defaultRules") === from)
    await game.settings.set(MODULE_ID, "defaultRules", to);
}
