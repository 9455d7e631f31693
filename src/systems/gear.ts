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

export function gearOf(actor: Actor.Implementation, adapter: Adapter, rules?: Variant): Gear[] {
  const found: Omit<Strike, "missile">[] = [
    ...(adapter.attacks?.(actor) ?? []).map((facts, i) => ({ id: `attack-${i}`, name: facts.name, facts })),
    ...actor.items.map((item) => ({ id: item.id!, name: item.name, item, facts: adapter.item?.(item, actor) })),
  ];
  return found.flatMap((each) => {
    const action = ownAction(each.item) ?? actionOf(each.name, each.facts, rules);
    return action
      ? { ...each, name: clipped(String(each.name ?? "")), action, missile: !!traitsOf(action).shoots }
      : [];
  });
}
