// Adds up what a sheet says: the game system's values first, and then our own.
import {
  clipped,
  findWeapon,
  fold,
  isStrike,
  layered,
  onlyShoots,
  rulesetOf,
  STAT_KEYS,
  weaponKey,
  withinRules,
  type Stats,
  type Variant,
} from "../engine/index.ts";
import { defined } from "../util/index.ts";
import type { Adapter, ItemFacts } from "./adapter.ts";
import { ownAction, ownValues, type ItemAction } from "./own-stats.ts";
import { dig } from "./paths.ts";
import { statsFrom, timeFrom } from "./readers.ts";

export type Source = "actor" | "item" | "system";
export type Sources = Partial<Record<keyof Stats, Source>>;

/** A weapon or spell from a creature's sheet, ready to be declared. */
export interface SheetItem {
  /** Goes in a declaration's `item`. */
  id: string;
  name: string;
  img?: string;
  action: ItemAction;
  /** A duration, if the sheet gives one. */
  time?: string;
  stats: Stats;
}

export interface Gear {
  item: Item.Implementation;
  facts?: ItemFacts;
  action: ItemAction;
}

type Layer = [stats: Stats, source?: Source];

export const WEAPON_KEYS = ["blows", "speed", "weaponLength"] as const;

const nameOf = ({ item }: Gear): string => clipped(item.name ?? "");

/** One actor's sheet as it stands. Without `rules`, a speed is left as a speed factor. */
export class Sheet {
  readonly #actor: Actor.Implementation;
  readonly #adapter: Adapter;
  readonly #rules?: Variant;
  readonly #system: Stats;
  readonly #own: Stats;
  readonly gear: Gear[] = [];

  constructor(actor: Actor.Implementation, adapter: Adapter, rules?: Variant) {
    this.#actor = actor;
    this.#adapter = adapter;
    this.#rules = rules;
    this.#system = statsFrom(adapter.stats?.(actor));
    this.#own = statsFrom(ownValues(actor));
    for (const item of actor.items) {
      const gear = gearOf(item, adapter.item?.(item, actor), rules);
      if (gear) this.gear.push(gear);
    }
  }

  /** The weapon of that name, or else the one in hand: for close work if there is a choice. */
  weapon(name = this.#own.weapon ?? this.#system.weapon): Gear | undefined {
    const weapons = this.gear.filter(({ action }) => isStrike(action));
    if (name) {
      const called = (key: (name: string) => string): Gear | undefined =>
        weapons.find((gear) => key(nameOf(gear)) === key(name));
      return called(fold) ?? called(weaponKey);
    }
    const equipped = weapons.filter(({ facts }) => facts?.equipped);
    const ready = equipped.length ? equipped : weapons.filter(({ facts }) => facts?.equipped === undefined);
    return ready.find(({ action }) => action === "attack") ?? ready[0];
  }

  #layers(gear: Gear | undefined, ownStats: Stats): Layer[] {
    const system: Layer = [this.#system, "system"];
    const own: Layer = [ownStats, "actor"];
    if (!gear) return [system, own];
    const name = nameOf(gear);
    // On a speed chart, blows are the creature's SPD, which no weapon changes.
    const rated = !this.#rules || !rulesetOf(this.#rules).rules.blows?.whole;
    const keys = WEAPON_KEYS.filter((key) => rated || key !== "blows");
    const shots = gear.action === "missile" ? findWeapon(name, this.#rules?.weapons)?.shots : undefined;
    return [
      system,
      [statsFrom({ blows: shots }, keys)],
      [{ ...statsFrom({ weapon: name }), ...statsFrom(gear.facts, keys) }, "system"],
      own,
      [statsFrom(ownValues(gear.item), keys), "item"],
    ];
  }

  #sum(layers: Layer[]): Stats {
    const stats = layered(...layers.map(([each]) => each));
    if (!this.#rules) return stats;
    const { speedOfFactor } = rulesetOf(this.#rules).rules;
    if (stats.speed !== undefined && speedOfFactor) stats.speed = speedOfFactor(stats.speed);
    return withinRules(stats, this.#rules);
  }

  stats(): Stats {
    return this.#sum(this.#layers(this.weapon(), this.#own));
  }

  sources(): Sources {
    const layers = this.#layers(this.weapon(), this.#own);
    const stats = this.#sum(layers);
    const sourceOf = (key: keyof Stats): Source | undefined => layers.findLast(([each]) => key in each)?.[1];
    return defined(Object.fromEntries(STAT_KEYS.filter((key) => key in stats).map((key) => [key, sourceOf(key)])));
  }

  /** Weapons in hand, other weapons, and then spells and devices. */
  arsenal(): SheetItem[] {
    const [usual, sheet] = [this.weapon(), this.stats()];
    const rank = (gear: Gear): number =>
      gear === usual ? 0 : !isStrike(gear.action) ? 3 : gear.facts?.equipped ? 1 : 2;
    return this.gear
      .toSorted((a, b) => rank(a) - rank(b))
      .map((gear) => {
        const { item, action } = gear;
        const entry = { id: item.id!, name: nameOf(gear), img: item.img ?? undefined, action };
        if (!isStrike(action)) return defined({ ...entry, time: timeOf(gear), stats: {} });
        // The actor's own speed, length and routine belong to its usual weapon, and its blows to close work.
        const carried = action === "attack" ? statsFrom(this.#own, ["blows"]) : {};
        const { weapon, speed, weaponLength, blows } = gear === usual ? sheet : this.#sum(this.#layers(gear, carried));
        // Blows are declared only where the weapon changes them, so that those set for this fight still count.
        const changed = blows === sheet.blows ? undefined : (blows ?? "1");
        return defined({ ...entry, stats: defined({ weapon, speed, weaponLength, blows: changed }) });
      });
  }

  roll(gear: Gear): (() => unknown) | undefined {
    const roll = this.#adapter.roll?.(gear.item, this.#actor);
    return typeof roll === "function" ? roll : undefined;
  }
}

function gearOf(item: Item.Implementation, facts: ItemFacts | undefined, rules?: Variant): Gear | undefined {
  const action = ownAction(item) ?? actionOf(item, facts, rules);
  return action && { item, facts, action };
}

export function actionOf(
  item: Item.Implementation,
  facts: ItemFacts | undefined,
  rules?: Variant,
): ItemAction | undefined {
  if (facts?.kind === "spell") return "cast";
  if (facts?.kind === "device") return "trigger";
  if (facts?.kind !== "weapon") return undefined;
  const listed = facts.missile === undefined ? findWeapon(item.name, rules?.weapons) : undefined;
  return (facts.missile ?? onlyShoots(listed)) ? "missile" : "attack";
}

const timeOf = ({ item, facts }: Gear): string | undefined =>
  timeFrom(dig(ownValues(item), "time")) ?? timeFrom(facts?.time);
