// Adds up what a sheet says: the game system's values first, and then our own.
import {
  findByWeaponName,
  findWeapon,
  isStrike,
  layered,
  LIMITS,
  movementUnder,
  rulesetOf,
  STAT_KEYS,
  withinRules,
  type SheetStats,
  type Stats,
  type Variant,
} from "../engine/index.ts";
import { defined, own } from "../util/index.ts";
import type { Adapter, Routines, SetFigures, Strike } from "./adapter.ts";
import { gearOf, type Gear } from "./gear.ts";
import { ownValues, type ItemAction } from "./own-stats.ts";
import { dig } from "./paths.ts";
import { statsFrom, textFrom, timeFrom } from "./readers.ts";

export type Source = "actor" | "item" | "system";
export type Sources = Partial<Record<keyof Stats, Source>>;

/** Why the blows on a sheet may be wrong: they are a guess from prose, or nothing about them could be read. */
export interface Doubt {
  kind: "guess" | "unread";
  prose?: string;
}

/** A weapon or spell from a creature's sheet, ready to be declared. */
export interface SheetItem {
  /** Goes in a declaration's `item`. */
  id: string;
  name: string;
  img?: string;
  action: ItemAction;
  /** A duration, if the sheet gives one. */
  time?: string;
  /** How long a spell lasts, in the sheet's own words. */
  duration?: string;
  stats: Stats;
}

type Layer = [stats: Stats, source?: Source];

export const WEAPON_KEYS = ["blows", "speed", "weaponLength", "slow"] as const;

/** The first of the highest. */
const best = <T>(list: T[], score: (each: T) => number): T | undefined =>
  list.toSorted((a, b) => score(b) - score(a))[0];

/** AD&D's adjustment to surprise and missiles. A score under 3 is one that nobody has filled in. */
function reactionOf(dexterity: number | undefined): Stats {
  if (dexterity === undefined || dexterity < 3 || (dexterity >= 6 && dexterity < 16)) return {};
  return { reaction: Math.floor(dexterity < 6 ? dexterity - 6 : Math.min(3, dexterity - 15)) };
}

/** The game system's rate, made to suit the round of these rules. */
function movementOf(actor: Actor.Implementation, adapter: Adapter, rules?: Variant): Stats {
  const { movement } = statsFrom(adapter.creature?.(actor), ["movement"]);
  const seconds = adapter.roundSeconds;
  if (movement === undefined || !seconds) return defined({ movement });
  return { movement: movementUnder(rules ? rulesetOf(rules).clock : { seconds }, movement, seconds) };
}

/** One actor's sheet as it stands. Without `rules`, a speed is left as a speed factor. */
export class Sheet {
  readonly #actor: Actor.Implementation;
  readonly #adapter: Adapter;
  readonly #rules?: Variant;
  readonly #figures?: SetFigures;
  readonly #system: Stats;
  readonly #own: Stats;
  readonly #weapons: Gear[];
  readonly #routines: Routines;
  readonly gear: Gear[];

  constructor(actor: Actor.Implementation, adapter: Adapter, rules?: Variant) {
    this.#actor = actor;
    this.#adapter = adapter;
    this.#rules = rules;
    this.#figures = rules && own(adapter.under, rules.id);
    this.#own = statsFrom(ownValues(actor));
    const given = statsFrom({ ...this.#figures?.stats?.(actor), ...adapter.stats?.(actor) });
    this.#system = {
      ...movementOf(actor, adapter, rules),
      ...reactionOf(this.#own.dexterity ?? given.dexterity),
      ...given,
    };
    this.gear = gearOf(actor, adapter, rules);
    this.#weapons = this.gear.filter(({ action }) => isStrike(action));
    this.#routines = (this.#rated && adapter.routines?.(actor, this.#weapons)) || { ways: [] };
  }

  /** On a speed chart, blows are the creature's SPD, which no weapon changes. */
  get #rated(): boolean {
    return !this.#rules || !rulesetOf(this.#rules).rules.blows?.whole;
  }

  get #noFactors(): boolean {
    return !!this.#rules && !!rulesetOf(this.#rules).rules.noFactors;
  }

  /** The longest routine that this weapon has a part in. */
  #routineOf(gear: Gear): Strike[] | undefined {
    const ways = this.#routines.ways.filter((way) => way.includes(gear));
    return best(ways, (way) => way.length);
  }

  /** The weapon of that name, or else the one in hand: for close work if there is a choice, and that opens the longest routine. */
  weapon(name = this.#own.weapon ?? this.#system.weapon): Gear | undefined {
    const weapons = this.#weapons;
    if (name) return findByWeaponName(weapons, name, (gear) => gear.name);
    const equipped = weapons.filter(({ facts }) => facts?.equipped);
    const inHand = equipped.length ? equipped : weapons.filter(({ facts }) => facts?.equipped === undefined);
    // A creature has the weapons that its prose names, though nobody has ticked them as equipped.
    const named = weapons.filter((gear) => this.#routines.prose && this.#routineOf(gear));
    const ready = named.length && !named.some((gear) => inHand.includes(gear)) ? named : inHand;
    const close = ready.filter(({ missile }) => !missile);
    const choices = close.length ? close : ready;
    const ways = this.#routines.ways.flatMap((way) => {
      const first = choices.find((gear) => gear === way[0]);
      return first ? { first, length: way.length } : [];
    });
    return best([...ways, ...choices.map((first) => ({ first, length: 1 }))], ({ length }) => length)?.first;
  }

  /** A weapon's or a spell's speed, where the game system has one for this set of rules. */
  #speedInSet({ item, facts, missile }: Gear): Stats {
    return statsFrom({ speed: item && facts && this.#figures?.speed?.(item, { ...facts, missile }) });
  }

  /** What the game system says of one weapon. */
  #weaponStats(gear: Gear, keys: (keyof Stats)[]): Stats {
    const { name, facts, missile } = gear;
    const table = this.#rules?.weapons;
    const base = findWeapon(textFrom(facts?.base), table);
    const renamed = base === findWeapon(name, table) ? undefined : base;
    const way = this.#routineOf(gear);
    const mixed = way?.some((strike) => strike !== gear);
    return statsFrom({
      weapon: name,
      weaponKind: missile ? "missile" : facts?.natural ? "natural" : undefined,
      speed: this.#noFactors ? undefined : renamed?.factor,
      ...this.#speedInSet(gear),
      weaponLength: renamed?.feet,
      ...statsFrom(facts, keys),
      // A routine is made all at once, so it is slow only if all its parts are.
      slow: (way ?? [gear]).every((strike) => statsFrom(strike.facts, ["slow"]).slow) || undefined,
      ...(way && (mixed ? { routine: way.map((strike) => strike.name), blows: undefined } : { blows: way.length })),
    });
  }

  #layers(gear: Gear | undefined, ownStats: Stats): Layer[] {
    const system: Layer = [this.#system, "system"];
    const actors: Layer = [ownStats, "actor"];
    if (!gear) return [system, actors];
    const keys = WEAPON_KEYS.filter((key) => this.#rated || key !== "blows");
    const shots = gear.missile && !this.#noFactors ? findWeapon(gear.name, this.#rules?.weapons)?.shots : undefined;
    return [
      system,
      [statsFrom({ blows: shots }, keys)],
      [this.#weaponStats(gear, keys), "system"],
      actors,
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

  /** Blows or a routine that someone has set on the actor or its weapon settle any doubt. */
  doubt(): Doubt | undefined {
    const { blows, routine, weapon } = this.sources();
    if (!this.#rated || [blows, routine].some((source) => source === "actor" || source === "item")) return undefined;
    const { ways, prose } = this.#routines;
    if (prose) return { kind: ways.length ? "guess" : "unread", prose };
    return blows || routine || weapon ? undefined : { kind: "unread" };
  }

  /** Weapons in hand, other weapons, and then spells and devices. */
  arsenal(): SheetItem[] {
    const [usual, sheet] = [this.weapon(), this.stats()];
    const rank = (gear: Gear): number =>
      gear === usual ? 0 : !isStrike(gear.action) ? 3 : gear.facts?.equipped ? 1 : 2;
    return this.gear
      .toSorted((a, b) => rank(a) - rank(b))
      .map((gear) => {
        const { id, name, item, action, facts } = gear;
        const entry = { id, name, img: item?.img ?? undefined, action };
        if (!isStrike(action))
          return defined({
            ...entry,
            time: timeOf(gear),
            duration: textFrom(facts?.duration),
            stats: this.#speedInSet(gear),
          });
        const { weapon, weaponKind, speed, weaponLength, slow, ...rate } =
          gear === usual ? sheet : this.#otherWeapon(gear);
        const changes = gear === usual ? {} : rateChanges(rate, sheet, name);
        return defined({ ...entry, stats: defined({ weapon, weaponKind, speed, weaponLength, slow, ...changes }) });
      });
  }

  /** What a fight keeps of the sheet, so that a declaration need only name its weapon. */
  forFight(): SheetStats {
    const weapons = this.arsenal()
      .filter(({ action }) => isStrike(action))
      .slice(0, LIMITS.weapons)
      .map(({ id, name, stats }) => ({ ...stats, ...this.#riderOf(id), weapon: name, item: id }));
    return weapons.length ? { ...this.stats(), weapons } : this.stats();
  }

  /** A weapon's own, which is kept apart from its owner's so that no other weapon has it. */
  #riderOf(id: string): Stats {
    return statsFrom(ownValues(this.gear.find((gear) => gear.id === id)?.item), ["onHit"]);
  }

  /** The actor's own speed, length and routine belong to its usual weapon, and its blows to close work. It is slow with any. */
  #otherWeapon(gear: Gear): Stats {
    return this.#sum(this.#layers(gear, statsFrom(this.#own, gear.missile ? ["slow"] : ["slow", "blows"])));
  }

  roll({ item }: Gear): (() => unknown) | undefined {
    const roll = item && this.#adapter.roll?.(item, this.#actor);
    return typeof roll === "function" ? roll : undefined;
  }
}

/** Blows are declared only where the weapon changes them, so that those set for this fight still count. */
function rateChanges({ blows, routine }: Stats, usual: Stats, name: string): Stats {
  if (routine || usual.routine) return { blows, routine: routine ?? [name] };
  return blows === usual.blows ? {} : { blows: blows ?? "1" };
}

const timeOf = ({ item, facts }: Gear): string | undefined =>
  timeFrom(dig(ownValues(item), "time")) ?? timeFrom(facts?.time);
