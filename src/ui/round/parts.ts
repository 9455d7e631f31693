// A step changes a few events of hundreds, so a round is drawn in parts and only those that changed are drawn again.
import { patch } from "../shared/index.ts";

export interface Part {
  key: string;
  /** All that its markup depends on. While these keep their identity, it is left alone. */
  from: readonly unknown[];
  html(): string;
}

const drawn = new WeakMap<Element, Map<string, { holder: HTMLElement; from: readonly unknown[] }>>();

const same = (a: readonly unknown[], b: readonly unknown[]): boolean =>
  a.length === b.length && a.every((item, i) => item === b[i]);

/** Makes `host`'s children match `parts`. */
export function drawParts(host: Element, parts: readonly Part[]): void {
  const before = drawn.get(host);
  const after: NonNullable<typeof before> = new Map();
  const wanted = new Set(parts.map(({ key }) => key));
  for (const [key, { holder }] of before ?? []) if (!wanted.has(key)) holder.remove();
  let next = host.firstElementChild;
  for (const part of parts) {
    const known = before?.get(part.key);
    const holder = known?.holder ?? Object.assign(host.ownerDocument.createElement("div"), { className: "blow-part" });
    if (holder === next) next = holder.nextElementSibling;
    else host.insertBefore(holder, next);
    if (!known || !same(known.from, part.from)) patch(holder, part.html());
    after.set(part.key, { holder, from: part.from });
  }
  drawn.set(host, after);
}

export const markupOf = (parts: readonly Part[]): string => parts.map((part) => part.html()).join("");
