import type { Adapter } from "../adapter.ts";
import { field, method, typeOf, yesOrNo } from "../paths.ts";
import { numberFrom } from "../readers.ts";

const FEET_IN_A_METRE = 10 / 3;

/** An action takes the game's six-second round. A bonus action or a reaction takes no time. */
function castingTime(type: unknown, count: number): string | undefined {
  if (type === "action") return `${6 * count} s`;
  if (type === "bonus" || type === "reaction") return "0";
  return type === "minute" || type === "hour" ? `${count} ${type}` : undefined;
}

function reachOf(item: unknown): number | undefined {
  const [reach, units] = [numberFrom(field(item, "range.reach")), field(item, "range.units") || "ft"];
  if (!reach) return undefined;
  return units === "ft" ? reach : units === "m" ? Math.round(reach * FEET_IN_A_METRE) : undefined;
}

export const dnd5e: Adapter = {
  id: "dnd5e",
  stats: (actor) => ({ dexterity: field(actor, "abilities.dex.value") }),
  hitPoints: (actor) => field(actor, "attributes.hp.value"),
  item(item) {
    if (typeOf(item) === "spell") {
      const count = numberFrom(field(item, "activation.value")) || 1;
      return { kind: "spell", time: castingTime(field(item, "activation.type"), count) };
    }
    if (typeOf(item) !== "weapon") return undefined;
    const type = field(item, "type.value");
    const missile = type === "simpleR" || type === "martialR" || undefined;
    return {
      kind: "weapon",
      equipped: yesOrNo(field(item, "equipped")),
      missile,
      weaponLength: missile ? undefined : reachOf(item),
    };
  },
  roll: (item) => method(item, "use"),
};
