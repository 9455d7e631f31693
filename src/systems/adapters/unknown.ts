import type { Adapter } from "../adapter.ts";
import { field, typeOf, yesOrNo } from "../paths.ts";

const points = (actor: unknown, key: string): unknown =>
  field(actor, `attributes.hp.${key}`) ?? field(actor, `hp.${key}`) ?? field(actor, `health.${key}`);

/** For a system with no adapter: only the names that most systems share. */
export const unknownSystem: Adapter = {
  id: "",
  hitPoints: (actor) => points(actor, "value"),
  hitPointsAt(actor) {
    const under = ["attributes.hp", "hp", "health"].find((path) => typeof field(actor, `${path}.value`) === "number");
    return under ? { value: `${under}.value`, temporary: `${under}.temp` } : undefined;
  },
  creature: (actor) => ({ temporaryHitPoints: points(actor, "temp"), maxHitPoints: points(actor, "max") }),
  item(item) {
    const kind = typeOf(item);
    return kind === "weapon" || kind === "spell" ? { kind, equipped: yesOrNo(field(item, "equipped")) } : undefined;
  },
};
