import type { Adapter, Strike } from "../adapter.ts";
import { dig, field, method, typeOf, yesOrNo } from "../paths.ts";
import { numberFrom } from "../readers.ts";
import { routinesBy } from "../routines.ts";
import { speakerOn } from "../world.ts";

/** In the order that a sheet offers them, so the first is a monster's main attack. "transparent" is no pattern. */
const PATTERNS: unknown[] = ["green", "red", "yellow", "purple", "blue", "orange", "white"];

function patternOf({ item }: Strike): number {
  const index = PATTERNS.indexOf(field(item, "pattern"));
  return index < 0 ? PATTERNS.length : index;
}

export const ose: Adapter = {
  id: "ose",
  release: 2,
  roundSeconds: 10,
  stats: (actor) => ({ dexterity: field(actor, "scores.dex.value") }),
  hitPoints: (actor) => field(actor, "hp.value"),
  // Its own applyDamage stops at 0, where the dying go on losing.
  hitPointsAt: () => ({ value: "hp.value" }),
  creature(actor) {
    const base = numberFrom(field(actor, "movement.base"));
    return {
      maxHitPoints: field(actor, "hp.max"),
      movement: field(actor, "movement.encounter") ?? (base && base / 3),
      morale: field(actor, "retainer.enabled") ? field(actor, "retainer.loyalty") : field(actor, "details.morale"),
      casterLevel: field(actor, "details.level"),
    };
  },
  item(item, actor) {
    if (typeOf(item) === "spell") return { kind: "spell", duration: field(item, "duration") };
    if (typeOf(item) !== "weapon") return undefined;
    // A monster's attacks are weapons that it never equips.
    const monster = typeOf(actor) === "monster";
    return {
      kind: "weapon",
      equipped: monster || yesOrNo(field(item, "equipped")),
      missile: field(item, "melee") === true ? false : yesOrNo(field(item, "missile")),
      slow: field(item, "slow"),
      blows: monster ? field(item, "counter.max") : undefined,
    };
  },
  classes: (actor, spell) => [field(actor, "details.class"), field(spell, "class")],
  // Attacks of one colour are made together, and colours are alternatives.
  routines(actor, strikes) {
    if (typeOf(actor) !== "monster") return undefined;
    const sorted = strikes.toSorted((a, b) => patternOf(a) - patternOf(b));
    return { ways: routinesBy(sorted, (each) => (patternOf(each) < PATTERNS.length ? `${patternOf(each)}` : each.id)) };
  },
  roll: (item) => method(item, "roll"),
  used(message) {
    const { content = "" } = message;
    const item = dig(message, "flags.ose.itemId") ?? /\bchat-card\b[^>]*data-item-id="(\w+)"/.exec(content)?.[1];
    if (dig(message, "flags.ose.roll") !== "attack") return item ? { item, speaker: speakerOn(message) } : undefined;
    const target = /\bchat-target\b[^>]*data-id="([\w.]+)"/.exec(content)?.[1];
    // With no target, the card rolls damage whatever the die says.
    return { item, attack: true, target, hit: target ? content.includes("damage-roll") : undefined };
  },
  damageButtons: { apply: "[data-action=apply-damage]" },
  initiativeMethods: ["smartRerollInitiative", "rerollNPCInitiative"],
};
