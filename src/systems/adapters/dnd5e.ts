import { FEET_IN_A_METRE } from "../../engine/index.ts";
import type { Adapter, ItemFacts, Routines, SetFigures, Strike } from "../adapter.ts";
import { dig, field, listAt, method, typeOf, yesOrNo } from "../paths.ts";
import { numberFrom, textFrom } from "../readers.ts";
import { repeated } from "../routines.ts";
import { damage, hooks, used, woundHooks } from "./dnd5e-rolls.ts";
import { midiTurn, takeTurnsFromMidi } from "./midi-turns.ts";
import { plainText, readMultiattack } from "./multiattack.ts";

const RANGED_TYPES: unknown[] = ["simpleR", "martialR", "siege"];
const EXTRA_ATTACKS = new Map([
  ["extra-attack", 2],
  ["thirsting-blade", 2],
  ["two-extra-attacks", 3],
  ["devouring-blade", 3],
  ["three-extra-attacks", 4],
]);

/** An action takes the game's six-second round. A bonus action or a reaction takes no time. */
function castingTime(type: unknown, count: number): string | undefined {
  if (type === "action") return `${6 * count} s`;
  // Midi-QOL has several kinds of reaction, such as "reactiondamage".
  if (type === "bonus" || String(type).startsWith("reaction")) return "0";
  return type === "minute" || type === "hour" || type === "day" ? `${count} ${type}` : undefined;
}

function durationOf(item: unknown): string | undefined {
  const [value, units] = [textFrom(field(item, "duration.value")), textFrom(field(item, "duration.units"))];
  if (units === "inst") return "instantaneous";
  if (units === "perm") return "permanent";
  // This game's turn is part of one round, where ours is ten rounds.
  return value && units ? `${value} ${units === "turn" ? "round" : units}` : undefined;
}

function inFeet(value: unknown, units: unknown): number | undefined {
  const length = numberFrom(value);
  if (!length) return undefined;
  return !units || units === "ft" ? length : units === "m" ? Math.round(length * FEET_IN_A_METRE) : undefined;
}

const attacksOf = (item: unknown): unknown[] => listAt(item, "activities").filter((each) => typeOf(each) === "attack");

/** The attack's own word comes first, since natural weapons have no other and some weapons are filed wrongly. */
function isMissile(item: unknown): boolean | undefined {
  const stated = attacksOf(item).map((attack) => dig(attack, "attack.type.value"));
  if (stated.includes("melee")) return false;
  const type = field(item, "type.value");
  if (stated.includes("ranged") || RANGED_TYPES.includes(type) || field(item, "attackType") === "ranged") return true;
  if (type === "simpleM" || type === "martialM" || field(item, "range.reach")) return false;
  return (!!field(item, "range.value") && !listAt(item, "properties").includes("thr")) || undefined;
}

function weaponFacts(item: unknown, monster: boolean): ItemFacts {
  const missile = isMissile(item);
  const natural = typeOf(item) !== "weapon" || field(item, "type.value") === "natural";
  // Legendary actions are filed as weapons too, and are not what a monster does on its turn.
  const onItsTurn = attacksOf(item).some((attack) => dig(attack, "activation.type") !== "legendary");
  const aside = monster && !onItsTurn && listAt(item, "activities").length > 0;
  return {
    kind: "weapon",
    equipped: !aside && ((monster && natural) || yesOrNo(field(item, "equipped"))),
    missile,
    natural,
    base: field(item, "type.baseItem"),
    // No weapon has a rate of fire in this game.
    blows: missile === false ? undefined : 1,
    weaponLength: missile ? undefined : inFeet(field(item, "range.reach"), field(item, "range.units")),
  };
}

/** A translated feature keeps its identifier, and one made by hand has only its name. */
const namesOf = (item: Item.Implementation): string[] => [
  String(field(item, "identifier")),
  String(item.name).toLowerCase().replaceAll(" ", "-"),
];

const isMultiattack = (item: Item.Implementation): boolean =>
  namesOf(item).some((name) => name.startsWith("multiattack"));

function extraAttacks(items: Item.Implementation[]): number {
  const features = items.filter((item) => typeOf(item) === "feat").flatMap(namesOf);
  const most = Math.max(1, ...features.map((name) => EXTRA_ATTACKS.get(name) ?? 1));
  // Under the older rules a fighter has one feature, which grows with the class.
  const fighter = items.find((item) => typeOf(item) === "class" && namesOf(item).includes("fighter"));
  const level = numberFrom(field(fighter, "levels")) ?? 0;
  return most === 1 ? 1 : Math.max(most, level >= 20 ? 4 : level >= 11 ? 3 : 2);
}

function routines(actor: Actor.Implementation, strikes: Strike[]): Routines | undefined {
  const items = [...actor.items];
  const textOf = (item: unknown): string =>
    plainText(String(field(item, "description.value") ?? ""), (id) => items.find((each) => each.id === id)?.name);
  const feature = items.find(isMultiattack);
  if (feature && typeOf(actor) !== "character") {
    const prose = textOf(feature);
    return { prose: prose || feature.name, ways: readMultiattack(prose, strikes, () => items.map(textOf).join(" ")) };
  }
  const count = extraAttacks(items);
  const unhindered = strikes.filter(({ item }) => !listAt(item, "properties").includes("lod"));
  return count > 1 ? { ways: unhindered.map((strike) => repeated(strike, count)) } : undefined;
}

const SIZE_MODIFIERS = new Map<unknown, number>([
  ["tiny", 5],
  ["sm", 2],
  ["lg", -2],
  ["huge", -5],
  ["grg", -8],
]);

/** The system works the total out as it loads a sheet. A sheet without one has at least its Dexterity. */
function initiativeOf(actor: unknown): number {
  const dexterity = numberFrom(field(actor, "abilities.dex.value")) ?? 10;
  const bonus = numberFrom(field(actor, "attributes.init.bonus")) ?? 0;
  return Math.floor(numberFrom(field(actor, "attributes.init.total")) ?? (dexterity - 10) / 2 + bonus);
}

function weaponSpeed(item: unknown, missile = false): number {
  const has = (property: string): boolean => listAt(item, "properties").includes(property);
  const melee = (has("hvy") ? 2 : 0) + (has("two") ? 2 : 0) - (has("lgt") || has("fin") ? 2 : 0);
  return (missile ? 0 : melee) + (has("lod") ? 5 : 0);
}

const speedFactor: SetFigures = {
  stats: (actor) => ({ modifier: initiativeOf(actor) + (SIZE_MODIFIERS.get(field(actor, "traits.size")) ?? 0) }),
  speed: (item, { kind, missile }) => (kind === "spell" ? field(item, "level") : weaponSpeed(item, missile)),
};

/** One that summons, or casts another, may do harm that the sheet does not show. */
const HARMLESS: unknown[] = ["heal", "utility", "save", "check"];

function isHarmless(spell: unknown): boolean {
  const activities = listAt(spell, "activities");
  const isSo = (each: unknown): boolean => HARMLESS.includes(typeOf(each)) && !dig(each, "damage.parts.length");
  return activities.length > 0 && activities.every(isSo);
}

export const dnd5e: Adapter = {
  id: "dnd5e",
  release: 6,
  stats: (actor) => ({ dexterity: field(actor, "abilities.dex.value") }),
  hitPoints: (actor) => field(actor, "attributes.hp.value"),
  concentration: (effect) => (effect.statuses.has("concentrating") ? dig(effect, "flags.dnd5e.item.id") : undefined),
  hitPointsAt: () => ({ value: "attributes.hp.value", temporary: "attributes.hp.temp", stopsAtZero: true }),
  // Its own method, so that damage asks for a concentration save. A bare number is subject to no resistance.
  changeHitPoints: (actor, amount) => method(actor, "applyDamage", -amount),
  creature(actor) {
    const speed = (mode: string): number | undefined =>
      inFeet(field(actor, `attributes.movement.${mode}`), field(actor, "attributes.movement.units"));
    return {
      temporaryHitPoints: field(actor, "attributes.hp.temp"),
      maxHitPoints: field(actor, "attributes.hp.effectiveMax") ?? field(actor, "attributes.hp.max"),
      movement: speed("walk") ?? speed("fly") ?? speed("swim"),
      casterLevel: field(actor, "details.level") || field(actor, "attributes.spell.level") || undefined,
    };
  },
  item(item, actor) {
    const [type, monster] = [typeOf(item), typeOf(actor) === "npc"];
    if (type === "spell") {
      const count = numberFrom(field(item, "activation.value")) || 1;
      const time = castingTime(field(item, "activation.type"), count);
      const sustained = listAt(item, "properties").includes("concentration") || undefined;
      return { kind: "spell", time, duration: durationOf(item), harmless: isHarmless(item) || undefined, sustained };
    }
    const strikes = type === "weapon" || (monster && type === "feat" && attacksOf(item).length > 0);
    // Some importers file Multiattack itself as a weapon.
    return strikes && !(monster && isMultiattack(item)) ? weaponFacts(item, monster) : undefined;
  },
  routines,
  under: { "speed-factor": speedFactor },
  roll: (item) => method(item, "use"),
  used,
  hooks,
  woundHooks,
  // Ready Set Roll's buttons do not tell the system which card they are on.
  damageButtons: { apply: "[data-action=rsr-apply-damage]" },
  damage,
  joins: (combatant) => method(combatant, "recoverCombatUses", ["initiative"])?.(),
  ready: takeTurnsFromMidi,
  turn: midiTurn,
};
