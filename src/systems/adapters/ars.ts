import type { Adapter } from "../adapter.ts";
import { dig, field, method, typeOf } from "../paths.ts";
import { inSegments, numberFrom } from "../readers.ts";

/** The system's variants give 120 feet as 120 or as 12. A rate below 30, or not in fives, is taken for the second. */
function inFeet(movement: unknown): number | undefined {
  const rate = numberFrom(movement);
  return rate && (rate < 30 || rate % 5 !== 0) ? 10 * rate : rate;
}

export const ars: Adapter = {
  id: "ars",
  stats: (actor) => ({ dexterity: field(actor, "abilities.dex.value") }),
  hitPoints: (actor) => field(actor, "attributes.hp.value"),
  creature: (actor) => ({
    temporaryHitPoints: field(actor, "attributes.hp.temp.hp.value"),
    maxHitPoints: field(actor, "attributes.hp.max"),
    movement: inFeet(dig(actor, "movement") ?? field(actor, "attributes.movement.value") ?? field(actor, "movement")),
  }),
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
  // It fires before the die is rolled, so hit or miss is not known.
  hooks: () => ({
    addAttackRollBonuses: (details, target) => ({
      actor: dig(details, "source"),
      attack: true,
      target: dig(target, "document.uuid") ?? dig(target, "uuid"),
    }),
  }),
};
