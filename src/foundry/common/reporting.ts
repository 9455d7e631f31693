// How much of an attack the game system tells us.
import { activeAdapter } from "./adapters.ts";
import { MODULE_ID } from "./module.ts";
import { setting } from "./settings.ts";

/** What this world has seen of the adapter, under the release of the game system that it runs now. */
export type Trust = "doubted" | "proved";

const noted = (trust: Trust): string => `${game.system.id} ${game.system.version} ${trust}`;

export const storedTrust = (): Trust | undefined =>
  (["doubted", "proved"] as const).find((trust) => setting("adapterTrust") === noted(trust));

export async function storeTrust(trust: Trust): Promise<void> {
  if (game.user.hasPermission("SETTINGS_MODIFY")) await game.settings.set(MODULE_ID, "adapterTrust", noted(trust));
}

const systemIsNewer = (): boolean =>
  Number(/\d+/.exec(game.system.version ?? "")?.[0]) > (activeAdapter().release ?? Infinity);

/** The adapter may be out of date. It is still listened to, but nothing relies on it. */
export const isDoubted = (): boolean => (storedTrust() ? storedTrust() === "doubted" : systemIsNewer());

/** This system's attack rolls reach us. */
export const reportsRolls = (): boolean => setting("followRolls") && !!activeAdapter().tells && !isDoubted();

/** And they say hit or miss. */
export const reportsHits = (): boolean => reportsRolls() && activeAdapter().tells === "hits";
