import type { Adapter } from "../adapter.ts";
import { dig, field, listAt, typeOf, yesOrNo } from "../paths.ts";
import { inSegments, numberFrom, textFrom } from "../readers.ts";
import { routinesBy } from "../routines.ts";

export const adnd2e: Adapter = {
  id: "adnd2e",
  roundSeconds: 60,
  stats: (actor) => ({ dexterity: field(actor, "abilities.dex.score") }),
  hitPoints: (actor) => field(actor, "attributes.hp.value"),
  hitPointsAt: () => ({ value: "attributes.hp.value" }),
  creature(actor) {
    const rate = ["land", "fly", "swim"].map((mode) => numberFrom(field(actor, `attributes.movement.${mode}`)));
    const tens = rate.find(Boolean);
    return {
      temporaryHitPoints: field(actor, "attributes.hp.temp"),
      maxHitPoints: field(actor, "attributes.hp.max"),
      movement: tens && 10 * tens,
      morale: field(actor, "details.morale"),
    };
  },
  item(item) {
    if (typeOf(item) === "spell")
      return { kind: "spell", time: inSegments(field(item, "castingTime")), duration: field(item, "duration") };
    if (typeOf(item) !== "weapon") return undefined;
    const [factor, bonus] = [numberFrom(field(item, "speedFactor")), numberFrom(field(item, "magicBonus")) ?? 0];
    const category = field(item, "category");
    const missile = typeof category === "string" && category ? /bow|missile|ranged|thrown/i.test(category) : undefined;
    return {
      kind: "weapon",
      equipped: yesOrNo(field(item, "equipped")),
      missile,
      // Each plus takes one off the speed factor.
      speed: factor === undefined ? undefined : Math.max(0, factor - Math.max(0, bonus)),
      // A dagger's rate of fire is for when it is thrown.
      blows: missile === false ? undefined : field(item, "rateOfFire"),
    };
  },
  attacks: (actor) =>
    listAt(actor, "attacks").map((attack) => ({
      kind: "weapon",
      name: textFrom(dig(attack, "name")) ?? textFrom(dig(attack, "damage")) ?? "",
      equipped: true,
      missile: dig(attack, "type") === "ranged",
      blows: dig(attack, "count"),
    })),
  routines: (_actor, strikes) => ({
    ways: routinesBy(
      strikes.filter(({ item }) => !item),
      () => "",
    ),
  }),
  // The system records a cast only under the optional rules by which it also disrupts one.
  spoilsSpell: (actor) => !!field(actor, "options.spellsAndMagic.casting"),
  // Only a character's attack is flagged, and only a hit names its weapon. The rest have only their markup.
  used(message) {
    const item = dig(message, "flags.adnd2e.weaponItemId");
    if (dig(message, "flags.adnd2e.card") === "attack") return { item, attack: true, hit: !!item };
    const { content = "" } = message;
    const card = /class="adnd2e chat-card (attack-roll|cast-roll|casting-notice)"/.exec(content)?.[1];
    if (card === "attack-roll") return { attack: true, hit: content.includes('class="result hit"') };
    return card ? { spell: /<h3>[^<]* — ([^<]*) \([^(<]*\)<\/h3>/.exec(content)?.[1] } : undefined;
  },
};
