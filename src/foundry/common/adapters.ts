// The adapter in force: the game system's, guarded, under the GM's own data paths.
import {
  adapterFor,
  readMapping,
  unknownSystem,
  withMapping,
  type Adapter,
  type Mapping,
  type SetFigures,
} from "../../systems/index.ts";
import { memoize } from "../../util/index.ts";
import { MODULE_ID, notify, say } from "./module.ts";
import { setting } from "./settings.ts";

const reported = new WeakSet<Adapter>();

/** An adapter that throws has said nothing. It is reported once, since it would throw for every creature. */
function guardedAdapter(adapter: Adapter): Adapter {
  function safely<T>(work: () => T): T | undefined {
    try {
      return work();
    } catch (error) {
      if (reported.has(adapter)) return undefined;
      reported.add(adapter);
      console.error(`${MODULE_ID} | the adapter for ${game.system.id} failed`, error);
      if (game.user.isGM) notify("warn", say("BLOW.sheet.adapterFailed", { cause: String(error) }));
      return undefined;
    }
  }
  // Copies, so that a getter in an answer throws here if anywhere.
  const copy = <T extends object>(answer: T | undefined): T | undefined => (answer ? { ...answer } : undefined);
  const guardedFigures = (figures: SetFigures): SetFigures => ({
    stats: (actor) => safely(() => copy(figures.stats?.(actor))),
    speed: (item, facts) => safely(() => figures.speed?.(item, facts)),
  });
  const guardedReaders = <T>(readers: Record<string, (...args: unknown[]) => T> | undefined): typeof readers =>
    readers &&
    (Object.fromEntries(
      Object.entries(readers).map(([name, read]) => [name, (...args: unknown[]) => safely(() => read(...args))]),
    ) as typeof readers);
  const { id, release, tells, damageButtons, needsActors, needsTurn, initiativeMethods, turnMethods } = adapter;
  return {
    ...{ id, release, tells, damageButtons, needsActors, needsTurn, initiativeMethods, turnMethods },
    under: Object.fromEntries(Object.entries(adapter.under ?? {}).map(([id, each]) => [id, guardedFigures(each)])),
    stats: (actor) => safely(() => copy(adapter.stats?.(actor))),
    hitPoints: (actor) => safely(() => adapter.hitPoints?.(actor)),
    hitPointsAt: (actor) => safely(() => copy(adapter.hitPointsAt?.(actor))),
    changeHitPoints: (actor, amount) => safely(() => adapter.changeHitPoints?.(actor, amount)),
    item: (item, actor) =>
      safely(() => {
        const facts = copy(adapter.item?.(item, actor));
        return facts?.alias === "" ? { ...facts, alias: say(`BLOW.sheet.unknown.${facts.kind}`) } : facts;
      }),
    spells: (actor) => safely(() => adapter.spells?.(actor)?.map((spell) => ({ ...spell }))),
    creature: (actor) => safely(() => copy(adapter.creature?.(actor))),
    attacks: (actor) => safely(() => adapter.attacks?.(actor)?.map((attack) => ({ ...attack }))),
    routines: (actor, strikes) =>
      safely(() => {
        const found = adapter.routines?.(actor, strikes);
        return found && { ...found, ways: found.ways.map((way) => [...way]) };
      }),
    effect: (item) => safely(() => copy(adapter.effect?.(item))),
    concentration: (effect) => safely(() => adapter.concentration?.(effect)),
    used: (message) => safely(() => [adapter.used?.(message) || []].flat().map((use) => ({ ...use }))),
    hooks: () => safely(() => guardedReaders(adapter.hooks?.())),
    woundHooks: () => safely(() => guardedReaders(adapter.woundHooks?.())),
    woundMethods: () => safely(() => guardedReaders(adapter.woundMethods?.())),
    damage: (message) => safely(() => copy(adapter.damage?.(message))),
    alias: (combatant) => safely(() => adapter.alias?.(combatant)),
    listsBySight: () => safely(() => adapter.listsBySight?.()),
    hasStatus: adapter.hasStatus && ((actor, status) => safely(() => adapter.hasStatus?.(actor, status))),
    // These run the system's own code, whose faults are not the adapter's.
    joins: adapter.joins?.bind(adapter),
    turn: adapter.turn?.bind(adapter),
    ready: adapter.ready?.bind(adapter),
    spoilsSpell: (actor) => !!safely(() => adapter.spoilsSpell?.(actor)),
    roll: (item, actor) => safely(() => adapter.roll?.(item, actor)),
  };
}

const systemAdapter = (): Adapter => adapterFor(game.system.id) ?? unknownSystem;

export const storedMapping = (): Mapping => readMapping(setting("mapping"));

export function adapterWith(mapping: Mapping): Adapter {
  const system = systemAdapter();
  const adapter = guardedAdapter(system);
  if (system.used || system.hooks) adapter.tells ??= "hits";
  return Object.keys(mapping).length ? guardedAdapter(withMapping(adapter, mapping)) : adapter;
}

const mappedAdapters = memoize<Adapter, { paths?: string; adapter?: Adapter }>(() => ({}));

/** The same object until the adapter or the paths change. */
export function activeAdapter(): Adapter {
  const [known, paths] = [mappedAdapters(systemAdapter()), setting("mapping")];
  if (known.paths !== paths) Object.assign(known, { paths, adapter: adapterWith(storedMapping()) });
  return known.adapter!;
}
