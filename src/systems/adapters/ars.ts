import type { Adapter } from "../adapter.ts";
import { field, method, typeOf } from "../paths.ts";
import { inSegments } from "../readers.ts";

export const ars: Adapter = {
  id: "ars",
  stats: (actor) => ({ dexterity: field(actor, "abilities.dex.value") }),
  hitPoints: (actor) => field(actor, "attributes.hp.value"),
  item(item) {
    if (typeOf(item) === "spell") return { kind: "spell", time: inSegments(field(item, "castingTime")) };
    if (typeOf(item) !== "weapon") return undefined;
    const [state, type] = [field(item, "location.state"), field(item, "attack.type")];
    return {
      kind: "weapon",
      equipped: state ? state === "equipped" : undefined,
      missile: type ? type === "ranged" || type === "thrown" : undefined,
      speed: field(item, "attack.speed"),
      blows: field(item, "attack.perRound"),
    };
  },
  // A spell's roll needs its memorised slot, which the item does not know.
  roll: (item) => (typeOf(item) === "weapon" ? method(item, "runMacro") : undefined),
};
