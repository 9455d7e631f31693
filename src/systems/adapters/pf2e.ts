import type { Adapter } from "../adapter.ts";
import { dig, field, method, typeOf } from "../paths.ts";
import { numberFrom } from "../readers.ts";

/** A bare number counts actions, of which three fill the game's six-second round. */
function castingTime(time: unknown): unknown {
  const actions = numberFrom(time);
  if (actions !== undefined) return `${2 * actions} s`;
  return time === "reaction" || time === "free" ? "0" : time;
}

export const pf2e: Adapter = {
  id: "pf2e",
  stats(actor) {
    const modifier = numberFrom(field(actor, "abilities.dex.mod"));
    return { dexterity: modifier === undefined ? undefined : 10 + 2 * modifier };
  },
  hitPoints: (actor) => field(actor, "attributes.hp.value"),
  item(item) {
    const type = typeOf(item);
    if (type === "spell") return { kind: "spell", time: castingTime(field(item, "time.value")) };
    // A monster's strikes, near or far, are items of the type "melee".
    if (type === "melee") return { kind: "weapon", equipped: true };
    if (type !== "weapon") return undefined;
    const [carried, traits] = [field(item, "equipped.carryType"), field(item, "traits.value")];
    return {
      kind: "weapon",
      equipped: carried ? carried === "held" && field(item, "equipped.handsHeld") !== 0 : undefined,
      weaponLength: Array.isArray(traits) && traits.includes("reach") ? 10 : undefined,
    };
  },
  roll(item, actor) {
    if (typeOf(item) === "spell") return method(item, "toMessage");
    const actions = field(actor, "actions");
    const strike: unknown = Array.isArray(actions) && actions.find((each) => dig(each, "item.id") === item.id);
    return method(dig(strike, "variants.0"), "roll");
  },
};
