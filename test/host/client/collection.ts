import { strictClass } from "./strict.ts";

/** Foundry's Collection: a Map that iterates over its values. */
export class Collection<T> {
  readonly #entries: Map<string, T>;

  constructor(entries: Iterable<readonly [string, T]> = []) {
    this.#entries = new Map(entries);
  }

  get size(): number {
    return this.#entries.size;
  }

  get contents(): T[] {
    return [...this.#entries.values()];
  }

  get(key: string | null | undefined, { strict = false } = {}): T | undefined {
    const found = this.#entries.get(key as string);
    if (strict && found === undefined) throw new Error(`The key ${key} does not exist in this collection.`);
    return found;
  }

  getName(name: string): T | undefined {
    return this.find((entry) => (entry as { name?: string }).name === name);
  }

  has(key: string): boolean {
    return this.#entries.has(key);
  }

  set(key: string, value: T): this {
    this.#entries.set(key, value);
    return this;
  }

  delete(key: string): boolean {
    return this.#entries.delete(key);
  }

  clear(): void {
    this.#entries.clear();
  }

  keys(): MapIterator<string> {
    return this.#entries.keys();
  }

  values(): MapIterator<T> {
    return this.#entries.values();
  }

  entries(): MapIterator<[string, T]> {
    return this.#entries.entries();
  }

  [Symbol.iterator](): MapIterator<T> {
    return this.#entries.values();
  }

  find(test: (entry: T, index: number) => unknown): T | undefined {
    return this.contents.find(test);
  }

  filter(test: (entry: T, index: number) => unknown): T[] {
    return this.contents.filter(test);
  }

  some(test: (entry: T, index: number) => unknown): boolean {
    return this.contents.some(test);
  }

  every(test: (entry: T, index: number) => unknown): boolean {
    return this.contents.every(test);
  }

  map<U>(change: (entry: T, index: number) => U): U[] {
    return this.contents.map(change);
  }

  reduce<U>(step: (total: U, entry: T, index: number) => U, initial: U): U {
    return this.contents.reduce(step, initial);
  }

  forEach(visit: (entry: T) => void): void {
    for (const entry of this) visit(entry);
  }

  toJSON(): T[] {
    return this.contents;
  }
}
strictClass(Collection);
