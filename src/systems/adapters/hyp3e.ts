import type { Adapter } from "../adapter.ts";
import { dig, field, method, typeOf, yesOrNo } from "../paths.ts";
import { numberFrom, textFrom } from "../readers.ts";
import { speakerOn } from "../world.ts";

const VERDICT = /<b>(?:(Critical Hit!|Hits (?:AC|a) )|(Critical Miss!|Miss, would |Misses (?:AC|a) ))/;
/** The heading of an item's card: in 1.1, and later. */
const HEADING = /^<h3>Spell: (.*)<\/h3>$|plain-hr[^]*?<span[^>]*>\s*([^<]*?)\s*<\/span>/;

export const hyp3e: Adapter = {
  id: "hyp3e",
  release: 1,
  roundSeconds: 10,
  stats: (actor) => ({
    dexterity: field(actor, "attributes.dex.curr") ?? field(actor, "attributes.dex.value"),
    blows: field(actor, "atkRate"),
  }),
  hitPoints: (actor) => field(actor, "hp.value"),
  hitPointsAt: () => ({ value: "hp.value", temporary: "hp.tempHp" }),
  creature: (actor) => ({
    temporaryHitPoints: field(actor, "hp.tempHp"),
    maxHitPoints: field(actor, "hp.max"),
    movement: field(actor, "movement.base.value"),
    morale: field(actor, "morale"),
    casterLevel: field(actor, "ca"),
  }),
  item(item) {
    const alias = field(item, "identified") === false ? textFrom(field(item, "itemAlias")) : undefined;
    if (typeOf(item) === "spell") return { kind: "spell", alias, duration: field(item, "duration") };
    if (typeOf(item) !== "weapon") return undefined;
    const missile = field(item, "melee") === true ? false : yesOrNo(field(item, "missile"));
    // The rate of a weapon that can also be thrown is for throwing, and "1/1" is what every new weapon has.
    const rate = field(item, "rof");
    const isRated = missile || (!field(item, "missile") && numberFrom(rate) !== 1);
    return {
      kind: "weapon",
      alias,
      equipped: yesOrNo(field(item, "equipped")),
      missile,
      blows: isRated ? rate : undefined,
      // Weapon class rates reach, which is all that a length is compared for.
      weaponLength: missile ? undefined : field(item, "wc"),
    };
  },
  classes: (actor) => [field(actor, "details.class")],
  roll: (item, actor) => method(actor, "rollMacro", dig(item, "uuid")),
  // Its attacks have only their English words, which judge against armour class 9 when there is no target.
  used(message) {
    const { flavor = "", content = "" } = message;
    // They are in the flavor in 1.1, and in the content later.
    const said = [flavor, content].find((text) => VERDICT.test(text));
    if (said) {
      const item = /data-item-id=["'](\w+)/.exec(content)?.[1];
      return { item, attack: true, hit: said.includes(" vs. ") ? !!VERDICT.exec(said)?.[1] : undefined };
    }
    const [, early, later] = HEADING.exec(flavor) ?? [];
    const spell = early ?? later;
    return spell ? { spell, speaker: speakerOn(message) } : undefined;
  },
  damageButtons: { apply: ".damage-button button", roll: ".dmg-roll-button, .dmg-roll-button2h" },
  needsActors: true,
};
