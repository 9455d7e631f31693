// The difference between two JSON values that share most of their parts. Its size follows the change, not the value.

/** Part of a new list: a run of the old one, one old item changed, or new items. */
type Piece = [start: number, count: number] | Changed | { items: unknown[] };
/** The old items at `also` change in the same way, and stand in runs like unchanged ones. */
type Changed = { at: number; patch: Patch; also?: number[] };

/** A string, number, boolean or null is itself the new value. */
export type Patch = Primitive | { set: unknown } | { keys: Record<string, Patch>; drop?: string[] } | { list: Piece[] };

type Primitive = string | number | boolean | null;
const isPrimitive = (value: unknown): value is Primitive => typeof value !== "object" || value === null;

type Keyed = Record<string, unknown>;
const isKeyed = (value: unknown): value is Keyed => typeof value === "object" && !!value && !Array.isArray(value);

/** Events and creatures are known by their id, and rounds by their number. */
const identityOf = (item: unknown): unknown => (isKeyed(item) ? (item.id ?? item.number) : undefined);

function listPatch(before: readonly unknown[], after: readonly unknown[]): Patch | undefined {
  let same = 0;
  while (same < before.length && same < after.length && before[same] === after[same]) same++;
  if (same === before.length && same === after.length) return undefined;
  const [places, named] = [new Map<unknown, number>(), new Map<unknown, number>()];
  for (let i = same; i < before.length; i++) {
    places.set(before[i], i);
    named.set(identityOf(before[i]), i);
  }
  named.delete(undefined);

  const list: Piece[] = same ? [[0, same]] : [];
  const changes = new Map<string, Changed>();
  const taken = new Set<number>();
  for (const item of after.slice(same)) {
    const last = list.at(-1);
    const at = places.get(item) ?? named.get(identityOf(item));
    if (at === undefined || taken.has(at)) {
      if (last && "items" in last) last.items.push(item);
      else list.push({ items: [item] });
      continue;
    }
    taken.add(at);
    const patch = diff(before[at], item);
    const alike = changes.get(JSON.stringify(patch));
    if (alike) (alike.also ??= []).push(at);
    if (patch !== undefined && !alike) {
      const changed = { at, patch };
      changes.set(JSON.stringify(patch), changed);
      list.push(changed);
    } else if (Array.isArray(last) && last[0] + last[1] === at) last[1]++;
    else list.push([at, 1]);
  }
  const [only] = list;
  return list.length === 1 && Array.isArray(only) && only[0] === 0 && only[1] === before.length ? undefined : { list };
}

/** Undefined when nothing differs. */
export function diff(before: unknown, after: unknown): Patch | undefined {
  if (before === after) return undefined;
  if (isPrimitive(after)) return after;
  if (Array.isArray(before) && Array.isArray(after)) return listPatch(before, after);
  if (!isKeyed(before) || !isKeyed(after)) return { set: after };
  const changed = Object.entries(after).flatMap(([key, value]) => {
    const patch = value === undefined ? undefined : diff(Object.hasOwn(before, key) ? before[key] : undefined, value);
    return patch === undefined ? [] : [[key, patch] as const];
  });
  const drop = Object.keys(before).filter((key) => !Object.hasOwn(after, key) || after[key] === undefined);
  if (changed.length + drop.length === 0) return undefined;
  return { keys: Object.fromEntries(changed), ...(drop.length > 0 && { drop }) };
}

/** Unchanged parts are shared with `before`, so that whatever was memoized for them still holds. */
export function patched(before: unknown, patch: Patch | undefined): unknown {
  if (patch === undefined) return before;
  if (isPrimitive(patch)) return patch;
  if ("set" in patch) return patch.set;
  if ("list" in patch) {
    const old = [...(before as unknown[])];
    for (const piece of patch.list)
      if ("also" in piece) for (const at of piece.also!) old[at] = patched(old[at], piece.patch);
    return patch.list.flatMap((piece) => {
      if (Array.isArray(piece)) return old.slice(piece[0], piece[0] + piece[1]);
      return "items" in piece ? piece.items : [patched(old[piece.at], piece.patch)];
    });
  }
  const after = { ...(before as Keyed) };
  for (const [key, each] of Object.entries(patch.keys)) after[key] = patched(after[key], each);
  for (const key of patch.drop ?? []) delete after[key];
  return after;
}
