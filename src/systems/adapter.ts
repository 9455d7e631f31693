import type { Stats } from "../engine/index.ts";

/** Values as the system holds them. Each is read as if it had been typed, and left out if it cannot be. */
export type RawStats = { [K in keyof Stats]?: unknown };

export interface ItemFacts {
  /** A `device` is triggered, like a wand. */
  kind: "weapon" | "spell" | "device";
  /** The usual weapon is an equipped one. Leave it out where the system does not say. */
  equipped?: boolean;
  /** By default, what the weapon table says of its name. */
  missile?: boolean;
  /** A claw, a bite or the like, which the weapon table is not expected to have. */
  natural?: boolean;
  /** What a weapon with a name of its own is, in the weapon table's words: "greatsword". */
  base?: unknown;
  /** A speed factor, as in the weapon table. */
  speed?: unknown;
  weaponLength?: unknown;
  /** Its blow comes last, under rules with phases. */
  slow?: unknown;
  blows?: unknown;
  /** A duration: "3 segments", "1 round". */
  time?: unknown;
  /** How long a spell lasts, as the sheet words it: "1 round/level". */
  duration?: unknown;
  /** A spell that the sheet shows to deal no damage. */
  harmless?: boolean;
  /** A spell that lasts only while its caster concentrates. */
  sustained?: boolean;
  /** What to call it, if the system keeps its name from players. Empty where it has no other name. */
  alias?: string;
}

/** What a sheet says of a creature besides its stats. */
export interface CreatureFacts {
  /** Those that `hitPoints` does not count. */
  temporaryHitPoints?: unknown;
  maxHitPoints?: unknown;
  /** Feet in one of the system's own rounds. */
  movement?: unknown;
  morale?: unknown;
  casterLevel?: unknown;
}

export interface HitPointPaths {
  value: string;
  /** Temporary hit points, which damage takes first. */
  temporary?: string;
  /** The system has no hit points below 0. */
  stopsAtZero?: boolean;
}

/** One of a creature's weapons or attacks, as `routines` is given them. */
export interface Strike {
  id: string;
  name: string;
  missile: boolean;
  /** Absent for one of the adapter's `attacks`. */
  item?: Item.Implementation;
  facts?: ItemFacts;
}

export interface Routines {
  /** Each is one way to spend a round, blow by blow: claw, claw, bite. None, if `prose` could not be read. */
  ways: Strike[][];
  /** The sentences that they are a guess from. */
  prose?: string;
}

export interface SetFigures {
  stats?(actor: Actor.Implementation): RawStats | undefined;
  /** A weapon's or a spell's speed, in the set's own unit. */
  speed?(item: Item.Implementation, facts: ItemFacts): unknown;
}

/** A weapon or spell being used, as a chat message or a hook tells of it. */
export interface Use {
  /** The item's id, where the system gives it. */
  item?: unknown;
  /** Or else a spell's name, which may be escaped as markup. */
  spell?: unknown;
  /** It is an attack roll, and not only the item's card. */
  attack?: boolean;
  /** Leave it out where the system does not say. */
  hit?: boolean;
  /** The roll replaces the one before. */
  again?: boolean;
  /** The UUID of the target's token or actor. */
  target?: unknown;
  /** Players may not learn `hit`. Without this, a message's whisper decides, or for a hook the user's roll mode. */
  secret?: boolean;
  /** The id of the card that the roll belongs to, where that is not the roll's own message. */
  card?: string;
  /** The item is `harmless`. This is filled in from the sheet. */
  harmless?: boolean;
}

/** A use as a message tells of it. `speaker` is for a message whose own speaker is wrong. */
export type MessageUse = Use & { speaker?: Speaker };

/** A use as a hook tells of it. With `posts`, the roll is still to go to chat, and its dice are waited for. */
export type HookUse = Use & { actor: unknown; posts?: boolean };

/** By the names of hooks or methods: what their arguments say. */
export type Readers<T> = Record<string, (...args: unknown[]) => T | undefined>;

export type Method = (...args: unknown[]) => unknown;

export interface Turn {
  type: "startTurn" | "endTurn";
  round: number;
  /** The creature is out. */
  skipped?: boolean;
}

/** Who used it, by id: a token, or else an actor, which may stand for several. */
export interface Speaker {
  token?: string | null;
  actor?: string | null;
}

/** Where damage or healing came from. */
export interface WoundSource {
  /** The id or the `card` of the attack roll or the spell's card. */
  roll?: string;
  speaker?: Speaker;
  /** The id of the weapon or spell. */
  item?: string;
}

/** Where one game system keeps its data. These are called often, so they should only look things up. */
export interface Adapter {
  /** The game system's id. */
  id: string;
  /** The newest major version of the system that this was written for. The GM is told of a newer one. */
  release?: number;
  /** For an old-school game: the seconds in the round that its `movement` is for. A minute's rate is three times that for ten seconds. */
  roundSeconds?: number;
  stats?(actor: Actor.Implementation): RawStats | undefined;
  hitPoints?(actor: Actor.Implementation): unknown;
  /** Where they can be written, as paths under the actor's `system`. Without it, the GM is told what to apply. */
  hitPointsAt?(actor: Actor.Implementation): HitPointPaths | undefined;
  /** Gives a function that adds `amount` in the system's own way. Without one, the paths are written. */
  changeHitPoints?(actor: Actor.Implementation, amount: number): (() => unknown) | undefined;
  creature?(actor: Actor.Implementation): CreatureFacts | undefined;
  /** Undefined for an item that is not used in a fight. One in the sidebar has no actor. */
  item?(item: Item.Implementation, actor: Actor.Implementation | null): ItemFacts | undefined;
  /** Attacks that the system does not keep as items. */
  attacks?(actor: Actor.Implementation): (ItemFacts & { name: string })[] | undefined;
  /** Spells that the actor has ready, but does not hold as items. `item` is the world's or a compendium's. */
  spells?(actor: Actor.Implementation): { id: string; name: string; item?: Item.Implementation }[] | undefined;
  /** For the spell table: the names of the actor's class and then the spell's, where a class is not an item of that type. */
  classes?(actor: Actor.Implementation, spell?: Item.Implementation): unknown[] | undefined;
  /** Which weapons strike together in one round. One that is in no routine strikes alone. */
  routines?(actor: Actor.Implementation, strikes: Strike[]): Routines | undefined;
  /** By the id of a set of rules: what only that set makes of a sheet. `stats` and `item` win over it. */
  under?: Record<string, SetFigures>;
  /** Undefined but for an item that is an effect which the system times. A `secret` one is kept from its owner. */
  effect?(item: Item.Implementation): { secondsLeft: unknown; secret?: boolean } | undefined;
  /** For an effect that stands for its actor's concentration: the id of the spell. */
  concentration?(effect: ActiveEffect.Implementation): unknown;
  /** True while the system itself would spoil this actor's spell at a wound. */
  spoilsSpell?(actor: Actor.Implementation): boolean;
  /** Gives a function that makes the system's own roll, or undefined if there is none. */
  roll?(item: Item.Implementation, actor: Actor.Implementation): (() => unknown) | undefined;
  /** What a chat message says that its speaker did: one for each target. It is asked again when its rolls change. */
  used?(message: ChatMessage.Implementation): MessageUse | MessageUse[] | undefined;
  /** The same from the system's own hooks, where its messages do not tell. */
  hooks?(): Readers<HookUse | HookUse[]> | undefined;
  /** Whether `used` and `hooks` can say hit or miss, or only that an attack was rolled. By default, hit or miss. */
  tells?: "rolls" | "hits";

  /** The system's hooks that fire just before it changes an actor's hit points. */
  woundHooks?(): Readers<WoundSource & { actor: unknown }> | undefined;
  /** The same for its methods, by their paths from `game`. Called by a player, these ask the GM to make the change. */
  woundMethods?(): Readers<WoundSource & { actor: unknown }> | undefined;
  /** Selectors for the buttons of chat cards that apply damage, and that roll it as a message of its own. */
  damageButtons?: { apply: string; roll?: string };
  /** Where the damage of a message that is not `used` came from. */
  damage?(message: ChatMessage.Implementation): WoundSource | undefined;

  /** What players call a creature whose name the system keeps from them. Empty where it has no other name. */
  alias?(combatant: Combatant.Implementation): string | undefined;
  /** True while the system lists for a player only the creatures that are in their sight. */
  listsBySight?(): boolean | undefined;
  /** For statuses that the system does not keep as effects. */
  hasStatus?(actor: Actor.Implementation, id: string): unknown;

  /** The system fails on a combatant with no actor. */
  needsActors?: boolean;
  /** The system fails when `turn` becomes null within a round. */
  needsTurn?: boolean;
  /** The Combat's methods that roll initiative without `rollInitiative`. They do nothing under the timeline. */
  initiativeMethods?: string[];
  /** Does what the system would have done as it rolled a creature's initiative. */
  joins?(combatant: Combatant.Implementation): unknown;
  /** The Combatant's methods that the system calls as `turn` moves. Under the timeline only `turn` can reach them. */
  turnMethods?: string[];
  /** Runs the automation that core's turn callbacks do not. `methods` are the `turnMethods` as the system wrote them. */
  turn?(combatant: Combatant.Implementation, turn: Turn, methods: Partial<Record<string, Method>>): unknown;
  /** Called once, when every package has started. */
  ready?(usesTimeline: (combat: Combat.Implementation) => boolean): void;
}

export const ADAPTER_FUNCTIONS = [
  ...(["stats", "hitPoints", "creature", "item", "effect", "attacks", "spells", "routines", "spoilsSpell"] as const),
  ...(["roll", "used", "hooks", "woundHooks", "woundMethods", "damage", "alias", "listsBySight", "hasStatus"] as const),
  ...(["hitPointsAt", "changeHitPoints", "concentration", "classes", "joins", "turn", "ready"] as const),
];
