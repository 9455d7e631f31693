// The weapons, spells and devices on a sheet.
import { clipped, findWeapon, onlyShoots, traitsOf, type Variant } from "../engine/index.ts";
import type { Adapter, ItemFacts, Strike } from "./adapter.ts";
import { ownAction, type ItemAction } from "./own-stats.ts";

export interface Gear extends Strike {
  action: ItemAction;
}

export function actionOf(name: string, facts: ItemFacts | undefined, rules?: Variant): ItemAction | undefined {
  if (facts?.kind === "spell") return "cast";
  if (facts?.kind === "device") return "trigger";
  if (facts?.kind !== "weapon") return undefined;
  return (facts.missile ?? onlyShoots(findWeapon(name, rules?.weapons))) ? "missile" : "attack";
}

/** The weapon table is still asked about the true name, and items with one alias are numbered. */
function withAliases(all: Gear[]): Gear[] {
  const counts = new Map<string, number>();
  return all.map((gear) => {
    const { name, facts } = gear;
    if (!facts?.alias) return gear;
    const count = counts.set(facts.alias, (counts.get(facts.alias) ?? 0) + 1).get(facts.alias)!;
    const base = facts.base ?? gear.item?._source.name ?? name;
    return { ...gear, name: clipped(count > 1 ? `${facts.alias} ${count}` : facts.alias), facts: { ...facts, base } };
  });
}

export function gearOf(actor: Actor.Implementation, adapter: Adapter, rules?: Variant): Gear[] {
  const found: Omit<Strike, "missile">[] = [
    ...(adapter.attacks?.(actor) ?? []).map((facts, i) => ({ id: `attack-${i}`, name: facts.name, facts })),
    ...actor.items.map((item) => ({ id: item.id!, name: item.name, item, facts: adapter.item?.(item, actor) })),
    ...(adapter.spells?.(actor) ?? []).map((spell) => ({
      ...spell,
      facts: (spell.item && adapter.item?.(spell.item, actor)) ?? { kind: "spell" as const },
    })),
  ];
  const all = found.flatMap((each) => {
    const action = ownAction(each.item) ?? actionOf(each.name, each.facts, rules);
    return action
      ? { ...each, name: clipped(String(each.name ?? "")), action, missile: !!traitsOf(action).shoots }
      : [];
  });
  return withAliases(all);
}
