import type { Adapter } from "../adapter.ts";
import { field, typeOf, yesOrNo } from "../paths.ts";

/** For a system with no adapter: only the names that most systems share. */
export const unknownSystem: Adapter = {
  id: "",
  hitPoints: (actor) => field(actor, "attributes.hp.value") ?? field(actor, "hp.value") ?? field(actor, "health.value"),
  item(item) {
    const kind = typeOf(item);
    return kind === "weapon" || kind === "spell" ? { kind, equipped: yesOrNo(field(item, "equipped")) } : undefined;
  },
};
