// How much of an attack the game system tells us.
import { activeAdapter } from "./adapters.ts";
import { setting } from "./settings.ts";

/** This system's attack rolls reach us. */
export const reportsRolls = (): boolean => setting("followRolls") && !!activeAdapter().tells;

/** And they say hit or miss. */
export const reportsHits = (): boolean => reportsRolls() && activeAdapter().tells === "hits";
