// Looks into data of unknown shape without ever throwing for what is not there.

export function dig(from: unknown, path: string): unknown {
  let value = from;
  for (const key of path.split(".")) {
    if (typeof value !== "object" || value === null || !(key in value)) return undefined;
    value = (value as Record<string, unknown>)[key];
  }
  return value;
}

/** A value under a document's `system`. */
export const field = (document: unknown, path: string): unknown => dig(dig(document, "system"), path);

/** A list under a document's `system`. Stored, it is an array or an object; loaded, it may be a Set or a Collection. */
export function listAt(document: unknown, path: string): unknown[] {
  const list = field(document, path);
  if (typeof list !== "object" || !list) return [];
  return Symbol.iterator in list ? [...(list as Iterable<unknown>)] : Object.values(list);
}

export const typeOf = (document: unknown): string => String(dig(document, "type"));

export const yesOrNo = (value: unknown): boolean | undefined => (typeof value === "boolean" ? value : undefined);

/** A call of `owner[name]`, if it has such a method. */
export function method(owner: unknown, name: string, ...args: unknown[]): (() => unknown) | undefined {
  const found = dig(owner, name);
  return typeof found === "function" ? () => found.apply(owner, args) : undefined;
}
