import type { Data } from "../common/objects.ts";
import { strictClass } from "./strict.ts";

type Callback = (...args: never[]) => unknown;

interface Hooked {
  hook: string;
  id: number;
  fn: Callback;
  once: boolean;
}

const events: Record<string, Hooked[]> = Object.create(null);
let lastId = 0;

function run(entry: Hooked, args: unknown[]): unknown {
  if (entry.once) Hooks.off(entry.hook, entry.id);
  try {
    return entry.fn(...(args as never[]));
  } catch (error) {
    if (entry.hook === "error") return console.error(error);
    Hooks.onError("Hooks.#call", error, { msg: `Error thrown in a function hooked to "${entry.hook}"`, log: "error" });
  }
}

/** Callbacks run in order of registration and are never awaited. */
export class Hooks {
  static get events(): Record<string, Hooked[]> {
    return events;
  }

  static on(hook: string, fn: Callback, { once = false } = {}): number {
    (events[hook] ??= []).push({ hook, id: ++lastId, fn, once });
    return lastId;
  }

  static once(hook: string, fn: Callback): number {
    return Hooks.on(hook, fn, { once: true });
  }

  static off(hook: string, which: number | Callback): void {
    const index = events[hook]?.findIndex(({ id, fn }) => id === which || fn === which) ?? -1;
    if (index >= 0) events[hook]?.splice(index, 1);
  }

  static callAll(hook: string, ...args: unknown[]): true {
    for (const entry of [...(events[hook] ?? [])]) run(entry, args);
    return true;
  }

  /** Stops at the first callback that returns false. */
  static call(hook: string, ...args: unknown[]): boolean {
    return [...(events[hook] ?? [])].every((entry) => run(entry, args) !== false);
  }

  static onError(location: string, error: unknown, { msg, log, ...data }: Data = {}): void {
    if (log) console.error(...(msg ? [msg, error] : [error]));
    Hooks.callAll("error", location, error, data);
  }
}
strictClass(Hooks);

/** Runs one step of a workflow; what it throws is logged and the workflow goes on. */
export function logErrors(location: string, step: () => unknown): void {
  try {
    step();
  } catch (error) {
    Hooks.onError(location, error, { msg: `Error in ${location}`, log: "error" });
  }
}
