/** Looks a user's key up without finding `toString` and its kin. */
export function own<T>(record: Readonly<Record<string, T>> | undefined, key: string): T | undefined {
  return record && Object.hasOwn(record, key) ? record[key] : undefined;
}

/** Drops undefined values, so that a value is the same before and after it has been JSON. */
export function defined<T extends object>(value: T): T {
  const kept: Record<string, unknown> = {};
  for (const key in value) if (value[key] !== undefined) kept[key] = value[key];
  return kept as T;
}

export function groupBy<T, K>(items: Iterable<T>, keyOf: (item: T) => K): Map<K, T[]> {
  const groups = new Map<K, T[]>();
  for (const item of items) {
    const key = keyOf(item);
    const group = groups.get(key);
    if (group) group.push(item);
    else groups.set(key, [item]);
  }
  return groups;
}

/** Remembers what `work` gives for each object, for as long as that object lives. Fights are never mutated. */
export function memoize<K extends object, V>(work: (key: K) => V): (key: K) => V {
  const known = new WeakMap<K, V>();
  return (key) => {
    if (!known.has(key)) known.set(key, work(key));
    return known.get(key) as V;
  };
}

type Listed = readonly { id: string }[];
const indexes = new WeakMap<Listed, Map<string, number>>();

/** The position of `id` in `list`, or -1. */
export function positionIn(list: Listed, id: string | null | undefined): number {
  if (id == null) return -1;
  let index = indexes.get(list);
  if (!index) indexes.set(list, (index = new Map(list.map((item, i) => [item.id, i]))));
  return index.get(id) ?? -1;
}

/** Changes items but not their ids, so that positions need not be worked out again. Gives `list` if none changed. */
export function mapInPlace<T extends { id: string }>(list: readonly T[], change: (item: T) => T): readonly T[] {
  const changed = list.map(change);
  if (changed.every((item, i) => item === list[i])) return list;
  const index = indexes.get(list);
  if (index) indexes.set(changed, index);
  return changed;
}

export function findIn<T extends { id: string }>(list: readonly T[], id: string | null | undefined): T | undefined {
  return list[positionIn(list, id)];
}

export const range = (count: number, first = 0): number[] => Array.from({ length: count }, (_, i) => first + i);

/** Equality of JSON values, whatever the order of their keys. */
export function deepEqual(a: unknown, b: unknown): boolean {
  if (a === b) return true;
  if (typeof a !== "object" || typeof b !== "object" || !a || !b || Array.isArray(a) !== Array.isArray(b)) return false;
  const [left, right] = [a, b] as [Record<string, unknown>, Record<string, unknown>];
  return [...Object.keys(left), ...Object.keys(right)].every((key) => deepEqual(own(left, key), own(right, key)));
}

/** The value that all share, or `mixed`. */
export const shared = <T>(values: readonly T[], mixed: T): T =>
  values.every((value) => value === values[0]) ? values[0]! : mixed;

/** The value that all have in common. Undefined if they differ. */
export const common = <T, V>(items: readonly T[], valueOf: (item: T) => V): V | undefined =>
  shared<V | undefined>(items.map(valueOf), undefined);

export const idsOf = (items: readonly { id: string }[]): string[] => items.map(({ id }) => id);
