import type { Adapter } from "../adapter.ts";
import { field, method, typeOf, yesOrNo } from "../paths.ts";

export const ose: Adapter = {
  id: "ose",
  stats: (actor) => ({ dexterity: field(actor, "scores.dex.value") }),
  hitPoints: (actor) => field(actor, "hp.value"),
  item(item, actor) {
    if (typeOf(item) === "spell") return { kind: "spell" };
    if (typeOf(item) !== "weapon") return undefined;
    // A monster's attacks are weapons that it never equips.
    const monster = typeOf(actor) === "monster";
    return {
      kind: "weapon",
      equipped: monster || yesOrNo(field(item, "equipped")),
      missile: field(item, "melee") === true ? false : yesOrNo(field(item, "missile")),
      blows: monster ? field(item, "counter.max") : undefined,
    };
  },
  roll: (item) => method(item, "roll"),
};
