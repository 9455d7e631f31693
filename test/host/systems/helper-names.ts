import { Handlebars } from "../client/ui/handlebars.ts";
import { HELPER_NAMES } from "./names.ts";

/** A global helper wins over a template's key of the same name. These give nothing, as a real one may. */
export function takeHelperNames(system: keyof typeof HELPER_NAMES): void {
  for (const name of HELPER_NAMES[system]) Handlebars.registerHelper(name, () => "");
}
