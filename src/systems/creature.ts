// A creature's hit points, movement, morale and level, whatever the system.
import { defined } from "../util/index.ts";
import type { Adapter, CreatureFacts } from "./adapter.ts";
import { numberFrom } from "./readers.ts";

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
