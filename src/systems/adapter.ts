import type { Stats } from "../engine/index.ts";

/** Values as the system holds them. Each is read as if it had been typed, and left out if it cannot be. */
export type RawStats = { [K in keyof Stats]?: unknown };

export interface ItemFacts {
  /** A `device` is triggered, like a wand. */
  kind: "weapon" | "spell" | "device";
  /** The first equipped weapon is the usual one. Leave it out where the system does not say. */
  equipped?: boolean;
  /** By default, what the weapon table says of its name. */
  missile?: boolean;
  /** A speed factor, as in the weapon table. */
  speed?: unknown;
  weaponLength?: unknown;
  blows?: unknown;
  /** A duration: "3 segments", "1 round". */
  time?: unknown;
}

/** Where one game system keeps its data. These are called often, so they should only look things up. */
export interface Adapter {
  /** The game system's id. */
  id: string;
  stats?(actor: Actor.Implementation): RawStats | undefined;
  hitPoints?(actor: Actor.Implementation): unknown;
  /** Undefined for an item that is not used in a fight. One in the sidebar has no actor. */
  item?(item: Item.Implementation, actor: Actor.Implementation | null): ItemFacts | undefined;
  /** Gives a function that makes the system's own roll, or undefined if there is none. */
  roll?(item: Item.Implementation, actor: Actor.Implementation): (() => unknown) | undefined;
}
