import { quoted, refuse } from "../engine/index.ts";
import { ADAPTER_FUNCTIONS, type Adapter } from "./adapter.ts";
import { adnd2e } from "./adapters/adnd2e.ts";
import { ars } from "./adapters/ars.ts";
import { dnd5e } from "./adapters/dnd5e.ts";
import { hyp3e } from "./adapters/hyp3e.ts";
import { ose } from "./adapters/ose.ts";
import { pf2e } from "./adapters/pf2e.ts";
import { dig } from "./paths.ts";

const builtIn = [ars, ose, { ...ose, id: "ose-dev" }, hyp3e, adnd2e, dnd5e, pf2e];
const adapters = new Map(builtIn.map((adapter) => [adapter.id, adapter]));

export const adapterFor = (system: string): Adapter | undefined => adapters.get(system);

/** Takes the place of any earlier adapter for the same system, built in or not. */
export function registerAdapter(adapter: Adapter): void {
  const id = dig(adapter, "id");
  if (typeof id !== "string" || !id) refuse("badAdapter", { key: "id", value: quoted(id) });
  for (const key of ADAPTER_FUNCTIONS) {
    const given = adapter[key];
    if (given !== undefined && typeof given !== "function") refuse("badAdapter", { key, value: quoted(given) });
  }
  adapters.set(id, adapter);
}
