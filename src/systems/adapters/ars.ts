import type { Adapter, HookUse, Readers } from "../adapter.ts";
import { dig, field, method, typeOf } from "../paths.ts";
import { inSegments, numberFrom, textFrom } from "../readers.ts";
import { documentAt, idOf, settingOf, speakerOf } from "../world.ts";

/** The system's variants give 120 feet as 120 or as 12. A rate below 30, or not in fives, is taken for the second. */
function inFeet(movement: unknown): number | undefined {
  const rate = numberFrom(movement);
  return rate && (rate < 30 || rate % 5 !== 0) ? 10 * rate : rate;
}

function aliasOf(document: unknown, setting: string): string | undefined {
  const isKept = field(document, "attributes.identified") === false && settingOf("ars", setting) !== false;
  return isKept ? (textFrom(field(document, "alias")) ?? "") : undefined;
}

const entriesOf = (value: unknown): [string, unknown][] => Object.entries(Object(value) as object);

interface Slot {
  id: string;
  slot: unknown;
  place: { type: string; level: string; index: string };
}

/** The memorised spells of an actor, or of a change to one. They are kept by kind of magic, level and number. */
const slotsOf = (actor: unknown): Slot[] =>
  entriesOf(field(actor, "spellInfo.memorization")).flatMap(([type, levels]) =>
    entriesOf(levels).flatMap(([level, slots]) =>
      entriesOf(slots).flatMap(([index, slot]) => {
        const id = idOf(dig(slot, "id"));
        return id ? { id, slot, place: { type, level, index } } : [];
      }),
    ),
  );

const fromPacks = new Map<unknown, unknown>();

/** A compendium has only its index at hand, so its spell is asked for, and is there the next time. */
function spellAt(uuid: unknown): Item.Implementation | undefined {
  const found = fromPacks.get(uuid) ?? documentAt(uuid);
  // Anything else with a name is a line of the index.
  if (dig(found, "documentName") === "Item") return found as Item.Implementation;
  if (String(uuid).startsWith("Compendium.") && !fromPacks.has(uuid)) {
    fromPacks.set(uuid, undefined);
    fromUuid(String(uuid)).then((item) => fromPacks.set(uuid, item), console.warn);
  }
  return undefined;
}

function hooks(): Readers<HookUse> {
  /** The attack dialog's choice, which only the first hook is given. */
  let mode: unknown;
  const attack = (actor: unknown, item: unknown): HookUse => ({
    actor,
    item: dig(item, "id"),
    attack: true,
    posts: true,
    secret: mode ? !String(mode).startsWith("public") : undefined,
  });
  return {
    // This comes before every attack's die. The second hook comes only for one with a target.
    addAttackRollBonuses(details, target) {
      mode = dig(details, "situational.rollMode");
      return target ? undefined : attack(dig(details, "source"), dig(details, "item"));
    },
    postRollAttack: (target, hit, actor, item) => ({
      ...attack(actor, item),
      hit: !!hit,
      target: dig(target, "document.uuid") ?? dig(target, "uuid"),
    }),
    // A cast has no hook, and often no message, but it always spends its slot.
    preUpdateActor(actor, changed) {
      const spent = slotsOf(changed).find(({ slot, place: { type, level, index } }) => {
        const before = field(actor, `spellInfo.memorization.${type}.${level}.${index}`);
        return dig(slot, "cast") && dig(before, "id") === dig(slot, "id") && !dig(before, "cast");
      });
      return spent && { actor, item: spent.id };
    },
  };
}

export const ars: Adapter = {
  id: "ars",
  // Its releases are numbered by date. The copy that was read has no number, and is from the time of Foundry 11.
  release: 2023,
  roundSeconds: 60,
  stats: (actor) => ({ dexterity: field(actor, "abilities.dex.value") }),
  hitPoints: (actor) => field(actor, "attributes.hp.value"),
  hitPointsAt: () => ({ value: "attributes.hp.value", temporary: "attributes.hp.temp.hp.value" }),
  creature: (actor) => ({
    temporaryHitPoints: field(actor, "attributes.hp.temp.hp.value"),
    maxHitPoints: field(actor, "attributes.hp.max"),
    movement: inFeet(dig(actor, "movement") ?? field(actor, "attributes.movement.value") ?? field(actor, "movement")),
  }),
  item(item) {
    const alias = aliasOf(item, "identificationItem");
    if (typeOf(item) === "spell") return { kind: "spell", alias, time: inSegments(field(item, "castingTime")) };
    if (typeOf(item) !== "weapon") return undefined;
    const [state, type] = [field(item, "location.state"), field(item, "attack.type")];
    return {
      kind: "weapon",
      alias,
      equipped: state ? state === "equipped" : undefined,
      missile: type ? type === "ranged" || type === "thrown" : undefined,
      speed: field(item, "attack.speed"),
      blows: field(item, "attack.perRound"),
    };
  },
  spells(actor) {
    const slots = new Map(slotsOf(actor).map(({ id, slot }) => [id, slot]));
    return [...slots].flatMap(([id, slot]) =>
      actor.items.has(id) ? [] : { id, name: String(dig(slot, "name")), item: spellAt(dig(slot, "uuid")) },
    );
  },
  roll(item, actor) {
    if (typeOf(item) === "weapon") return method(item, "runMacro");
    const ready = slotsOf(actor).find(({ id, slot }) => id === item.id && !dig(slot, "cast"));
    return ready && method(item, "runMacro", { actor, ...ready.place });
  },
  hooks,
  // Neither its update nor its card says who dealt the damage, and this method is told of no item.
  woundMethods: () => ({
    "ars.combatManager.sendHealthAdjustChatCard": (source, target) => ({
      actor: dig(target, "actor"),
      speaker: speakerOf(source),
    }),
  }),
  alias: ({ actor }) =>
    ["npc", "lootable"].includes(typeOf(actor)) ? aliasOf(actor, "identificationActor") : undefined,
  listsBySight: () => !!settingOf("ars", "ctShowOnlyVisible"),
  needsTurn: true,
  initiativeMethods: ["reRollInitiative"],
};
