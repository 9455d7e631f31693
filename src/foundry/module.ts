import type { Refusal } from "../engine/refusal.ts";
import { Words, type Say } from "../engine/words.ts";

export const MODULE_ID = "blow-by-blow";

/** With no leading slash, because a server may have a route prefix. */
export const modulePath = (path: string): string => `modules/${MODULE_ID}/${path}`;

/** Plain text for a `lang` key. A name that is not a key, such as another module's for its rules, stands as it is. */
export const say: Say = (key, data) => {
  if (!key.startsWith("BLOW.") && !game.i18n.has(key)) return key;
  if (!data) return game.i18n.localize(key);
  return game.i18n.format(key, Object.fromEntries(Object.entries(data).map(([name, value]) => [name, String(value)])));
};

export const words = new Words(say);

/** Notifications are markup, but what goes through `format` is escaped. */
export function notify(kind: "info" | "warn" | "error", text: string): void {
  ui.notifications[kind]("BLOW.desk.notice", { format: { text }, console: false });
}

export const notifyRefusal = (refusal: Refusal): void => notify("warn", words.refusal(refusal));

/** A fault in somebody else's code, or in ours, is reported and does not stop the fight. */
export async function guarded(what: string, work: () => unknown): Promise<void> {
  try {
    await work();
  } catch (error) {
    console.error(`${MODULE_ID} | ${what}`, error);
  }
}

/** A list of listeners. Adding one returns the way to remove it. */
export class Signal<A extends unknown[]> {
  readonly #listeners = new Set<(...args: A) => unknown>();

  listen(listener: (...args: A) => unknown): () => void {
    this.#listeners.add(listener);
    return () => this.#listeners.delete(listener);
  }

  tell(...args: A): void {
    for (const listener of this.#listeners) void guarded("a listener failed", () => listener(...args));
  }
}

/** An error whose message is for people, with the refusal behind it for programs. */
export function failure(refusal: Refusal): Error & { refusal: Refusal } {
  return Object.assign(new Error(words.refusal(refusal)), { refusal });
}
