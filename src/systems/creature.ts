// A creature's hit points, movement, morale and level, whatever the system.
import { defined } from "../util/index.ts";
import type { Adapter, CreatureFacts } from "./adapter.ts";
import { typeOf } from "./paths.ts";
import { numberFrom, textFrom } from "./readers.ts";

export const CREATURE_KEYS = ["temporaryHitPoints", "maxHitPoints", "movement", "morale", "casterLevel"] as const;

export type CreatureFigures = { [K in keyof CreatureFacts | "hitPoints"]?: number };

/** `hitPoints` includes the temporary ones, so that any damage lowers it. */
export function creatureFigures(actor: Actor.Implementation, adapter: Adapter): CreatureFigures {
  const facts = adapter.creature?.(actor);
  const figures: CreatureFigures = Object.fromEntries(CREATURE_KEYS.map((key) => [key, numberFrom(facts?.[key], key)]));
  const points = numberFrom(adapter.hitPoints?.(actor));
  const hitPoints = points === undefined ? undefined : points + (figures.temporaryHitPoints ?? 0);
  return defined({ ...figures, hitPoints });
}

/** Texts that may name the class in which a spell is cast, the surest first. Most systems keep a class as an item. */
export function classesOf(
  actor: Actor.Implementation,
  spell: Item.Implementation | undefined,
  adapter: Adapter,
): string[] {
  const items = actor.items.filter((item) => typeOf(item) === "class").map(({ name }) => name);
  return [items.join(", "), ...(adapter.classes?.(actor, spell) ?? []).flatMap((each) => textFrom(each) ?? [])];
}
