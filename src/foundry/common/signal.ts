import { guarded } from "./errors.ts";

/** A list of listeners. Adding one returns the way to remove it. */
export class Signal<A extends unknown[]> {
  readonly #listeners = new Set<(...args: A) => unknown>();

  listen(listener: (...args: A) => unknown): () => void {
    this.#listeners.add(listener);
    return () => this.#listeners.delete(listener);
  }

  emit(...args: A): void {
    for (const listener of this.#listeners) void guarded("a listener failed", () => listener(...args));
  }
}
