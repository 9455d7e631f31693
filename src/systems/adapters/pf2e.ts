import type { Adapter, ItemFacts } from "../adapter.ts";
import { dig, field, listAt, method, typeOf } from "../paths.ts";
import { numberFrom } from "../readers.ts";

/** Three actions fill the game's six-second round, and a bare number counts them. */
function castingTime(time: unknown): unknown {
  const actions = numberFrom(typeof time === "string" ? time.replace(/ actions?$/i, "") : time);
  if (actions !== undefined) return `${2 * actions} s`;
  return time === "free" ? "0" : time;
}

function weaponFacts(item: unknown): Omit<ItemFacts, "equipped"> {
  const traits = listAt(item, "traits.value").map(String);
  // "thrown-20" marks a monster's ranged strike, but a character's close weapon that can also be thrown.
  const ranged = typeOf(item) === "melee" ? /^(range|thrown|volley)\b/ : /^(range|volley)\b/;
  const range = ["range", "range.increment", "range.max"].some((path) => numberFrom(field(item, path)));
  const stated = field(item, "weaponType.value");
  const missile = stated ? stated === "ranged" : range || traits.some((trait) => ranged.test(trait));
  const reach = traits.find((trait) => /^reach(-\d+)?$/.test(trait));
  return {
    kind: "weapon",
    missile,
    natural: traits.includes("unarmed"),
    base: field(item, "baseItem"),
    // No weapon has a rate of fire in this game.
    blows: missile ? 1 : undefined,
    weaponLength: reach && (reach.split("-")[1] ?? 10),
  };
}

export const pf2e: Adapter = {
  id: "pf2e",
  stats(actor) {
    const modifier = numberFrom(field(actor, "abilities.dex.mod"));
    return { dexterity: modifier === undefined ? undefined : 10 + 2 * modifier };
  },
  hitPoints: (actor) => field(actor, "attributes.hp.value"),
  creature: (actor) => ({
    temporaryHitPoints: field(actor, "attributes.hp.temp"),
    maxHitPoints: field(actor, "attributes.hp.max"),
    movement: field(actor, "movement.speeds.land.value") ?? field(actor, "attributes.speed.total"),
    casterLevel: field(actor, "details.level.value"),
  }),
  item(item, actor) {
    const type = typeOf(item);
    if (type === "spell")
      return { kind: "spell", time: castingTime(field(item, "time.value")), duration: field(item, "duration.value") };
    // A monster's strikes, near or far, are items of the type "melee". Its weapons are only what it carries.
    if (type === "melee") return { ...weaponFacts(item), equipped: true };
    if (type !== "weapon" || typeOf(actor) === "npc") return undefined;
    const carried = field(item, "equipped.carryType");
    const equipped = carried ? carried === "held" && field(item, "equipped.handsHeld") !== 0 : undefined;
    return { ...weaponFacts(item), equipped };
  },
  effect: (item) =>
    typeOf(item) === "effect"
      ? { secondsLeft: dig(item, "remainingDuration.remaining"), secret: !!field(item, "unidentified") }
      : undefined,
  roll(item, actor) {
    if (typeOf(item) === "spell") return method(item, "toMessage");
    const strike = listAt(actor, "actions").find((each) => dig(each, "item.id") === item.id);
    return method(dig(strike, "variants.0"), "roll");
  },
  used(message) {
    const flag = (path: string): unknown => dig(message, `flags.pf2e.${path}`);
    const [type, item] = [flag("context.type"), /Item\.(\w+)$/.exec(String(flag("origin.uuid")))?.[1]];
    if (type !== "attack-roll") return item && (!type || type === "spell-cast") ? { item } : undefined;
    const outcome = flag("context.outcome");
    const hit = typeof outcome === "string" ? /success/i.test(outcome) : undefined;
    return { item, attack: true, hit, again: !!flag("context.isReroll"), target: flag("context.target.token") };
  },
};
