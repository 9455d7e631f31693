import type { Adapter, ItemFacts } from "../adapter.ts";
import { dig, field, listAt, method, typeOf } from "../paths.ts";
import { numberFrom, timeFrom } from "../readers.ts";
import { settingOf } from "../world.ts";

/** Three actions fill the game's six-second round, and a bare number counts them. */
function castingTime(time: unknown): unknown {
  // More actions may be spent on some spells, and the least is what counts.
  const least = typeof time === "string" ? time.replace(/ actions?\b| ?\(up to \d\b[^()]*\)$/gi, "") : time;
  const actions = numberFrom(timeFrom(least));
  if (actions) return `${2 * actions} s`;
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

/** A variant or a rule may add damage that the spell itself lacks. Healing is listed with the damage. */
function isHarmless(spell: unknown): boolean {
  const heals = (part: unknown): boolean =>
    String([...((dig(part, "kinds") as Iterable<unknown>) ?? [])]) === "healing";
  const isPlain = listAt(spell, "overlays").length + listAt(spell, "rules").length === 0;
  return isPlain && !!field(spell, "damage") && listAt(spell, "damage").every(heals);
}

const flagOf = (message: unknown, path: string): unknown => dig(message, `flags.pf2e.${path}`);
const itemOf = (message: unknown): string | undefined =>
  /Item\.(\w+)$/.exec(String(flagOf(message, "origin.uuid")))?.[1];

const STAMPS = { startTurn: "flags.pf2e.roundOfLastTurn", endTurn: "flags.pf2e.roundOfLastTurnEnd" };

export const pf2e: Adapter = {
  id: "pf2e",
  release: 7,
  stats(actor) {
    const modifier = numberFrom(field(actor, "abilities.dex.mod"));
    return { dexterity: modifier === undefined ? undefined : 10 + 2 * modifier };
  },
  hitPoints: (actor) => field(actor, "attributes.hp.value"),
  hitPointsAt: () => ({ value: "attributes.hp.value", temporary: "attributes.hp.temp", stopsAtZero: true }),
  creature: (actor) => ({
    temporaryHitPoints: field(actor, "attributes.hp.temp"),
    maxHitPoints: field(actor, "attributes.hp.max"),
    movement: field(actor, "movement.speeds.land.value") ?? field(actor, "attributes.speed.total"),
    casterLevel: field(actor, "details.level.value"),
  }),
  item(item, actor) {
    const type = typeOf(item);
    if (type === "spell") {
      const [time, duration] = [castingTime(field(item, "time.value")), field(item, "duration.value")];
      return { kind: "spell", time, duration, harmless: isHarmless(item) || undefined };
    }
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
    const flag = (path: string): unknown => flagOf(message, `context.${path}`);
    const [type, outcome, item] = [flag("type"), flag("outcome"), itemOf(message)];
    if (type !== "attack-roll") return item && (!type || type === "spell-cast") ? { item } : undefined;
    const hit = typeof outcome === "string" ? /success/i.test(outcome) : undefined;
    const secret = settingOf("pf2e", "metagame_showResults") === false;
    return { item, attack: true, hit, secret, again: !!flag("isReroll"), target: flag("target.token") };
  },
  damageButtons: { apply: ".damage-application button" },
  // A damage roll names its weapon or spell, but not the attack.
  damage: (message) =>
    flagOf(message, "context.type") === "damage-roll" ? { speaker: message.speaker, item: itemOf(message) } : undefined,
  alias: (combatant) =>
    dig(globalThis, "game.pf2e.settings.tokens.nameVisibility") && dig(combatant, "playersCanSeeName") === false
      ? ""
      : undefined,
  // Its conditions are items.
  hasStatus: (actor, id) => method(actor, "hasCondition", id)?.(),
  // In Foundry 13 it calls these only when `turn` rises, and the timeline moves that both ways.
  turnMethods: Object.keys(STAMPS),
  // As it does itself in Foundry 14: once a round, and with no end to a turn that was skipped.
  async turn(combatant, { type, round, skipped }, { [type]: run }) {
    const stamp = (): unknown => dig(combatant, STAMPS[type]);
    if (!run || stamp() === round || (skipped && type === "endTurn")) return;
    await run.call(combatant, { round });
    // A turn that starts as its round closes is stamped with the new round, which would cost the creature that round's turn.
    if (Number(stamp()) > round) await combatant.update({ [STAMPS[type]]: round });
  },
};
