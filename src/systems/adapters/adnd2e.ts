import type { Adapter } from "../adapter.ts";
import { field, typeOf, yesOrNo } from "../paths.ts";
import { inSegments, numberFrom } from "../readers.ts";

export const adnd2e: Adapter = {
  id: "adnd2e",
  stats: (actor) => ({ dexterity: field(actor, "abilities.dex.score") }),
  hitPoints: (actor) => field(actor, "attributes.hp.value"),
  item(item) {
    if (typeOf(item) === "spell") return { kind: "spell", time: inSegments(field(item, "castingTime")) };
    if (typeOf(item) !== "weapon") return undefined;
    const [factor, bonus] = [numberFrom(field(item, "speedFactor")), numberFrom(field(item, "magicBonus")) ?? 0];
    const category = field(item, "category");
    const missile = typeof category === "string" && category ? /bow|missile|ranged|thrown/i.test(category) : undefined;
    return {
      kind: "weapon",
      equipped: yesOrNo(field(item, "equipped")),
      missile,
      // Each plus takes one off the speed factor.
      speed: factor === undefined ? undefined : Math.max(0, factor - Math.max(0, bonus)),
      // A dagger's rate of fire is for when it is thrown.
      blows: missile === false ? undefined : field(item, "rateOfFire"),
    };
  },
};
