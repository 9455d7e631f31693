import type { Adapter } from "../adapter.ts";
import { dig, field, method, typeOf, yesOrNo } from "../paths.ts";

export const hyp3e: Adapter = {
  id: "hyp3e",
  stats: (actor) => ({
    dexterity: field(actor, "attributes.dex.curr") ?? field(actor, "attributes.dex.value"),
    blows: field(actor, "atkRate"),
  }),
  hitPoints: (actor) => field(actor, "hp.value"),
  creature: (actor) => ({
    temporaryHitPoints: field(actor, "hp.tempHp"),
    maxHitPoints: field(actor, "hp.max"),
    movement: field(actor, "movement.base.value"),
    morale: field(actor, "morale"),
    casterLevel: field(actor, "ca"),
  }),
  item(item) {
    if (typeOf(item) === "spell") return { kind: "spell", duration: field(item, "duration") };
    if (typeOf(item) !== "weapon") return undefined;
    const missile = field(item, "melee") === true ? false : yesOrNo(field(item, "missile"));
    return {
      kind: "weapon",
      equipped: yesOrNo(field(item, "equipped")),
      missile,
      // Weapon class rates reach, which is all that a length is compared for.
      ...(missile ? { blows: field(item, "rof") } : { weaponLength: field(item, "wc") }),
    };
  },
  roll: (item, actor) => method(actor, "rollMacro", dig(item, "uuid")),
  // Its attacks have only their English words, which judge against armour class 9 when there is no target.
  used({ flavor = "" }) {
    const [, hit, miss] = /<b>(?:(Critical Hit!|Hits AC )|(Critical Miss!|Miss, would |Misses AC ))/.exec(flavor) ?? [];
    if (hit || miss) return { attack: true, hit: flavor.includes(" vs. ") ? !!hit : undefined };
    const spell = /^<h3>Spell: (.*)<\/h3>$/.exec(flavor)?.[1];
    return spell ? { spell } : undefined;
  },
};
