import type { DOMWindow } from "jsdom";
import { nextTask } from "./network.ts";

interface Timer {
  due: number;
  delay: number;
  repeats: boolean;
  run(): void;
  handle?: NodeJS.Timeout;
}

/** Timers this short count as unfinished work, such as a debounce. */
const SHORT_MS = 100;

/** A window's timers and animation frames. Timers run in real time, and can be made to run early. */
export class Clock {
  readonly #timers = new Map<number, Timer>();
  readonly #frames = new Map<number, (time: number) => void>();
  readonly #report: (error: unknown) => void;
  readonly #quiet: () => boolean;
  #now = 0;
  #lastId = 0;
  #stopped = false;
  readonly #paints: boolean;

  constructor(window: DOMWindow, report: (error: unknown) => void, quiet: () => boolean, paints: boolean) {
    this.#paints = paints;
    this.#report = report;
    this.#quiet = quiet;
    const start =
      (repeats: boolean) =>
      (callback: (...args: unknown[]) => void, delay = 0, ...args: unknown[]) =>
        this.#arm(++this.#lastId, { due: 0, delay, repeats, run: () => callback(...args) });
    const clear = (id: number): void => this.#clear(id);
    Object.assign(window, {
      setTimeout: start(false),
      setInterval: start(true),
      clearTimeout: clear,
      clearInterval: clear,
      cancelAnimationFrame: (id: number) => void this.#frames.delete(id),
      requestAnimationFrame: (callback: (time: number) => void): number => {
        if (paints && !this.#frames.size) setImmediate(() => this.#paint());
        if (!this.#stopped) this.#frames.set(++this.#lastId, callback);
        return this.#lastId;
      },
    });
  }

  get painting(): boolean {
    return this.#paints && this.#frames.size > 0;
  }

  /** Runs the next short timeout early. Returns whether there was one. */
  hurry(): boolean {
    const id = this.#earliest(({ delay, repeats }) => !repeats && delay <= SHORT_MS);
    if (id) this.#fire(id);
    return Boolean(id);
  }

  async advance(ms: number): Promise<void> {
    const end = this.#now + ms;
    for (let id; (id = this.#earliest(({ due }) => due <= end)); await nextTask()) this.#fire(id);
    this.#now = end;
  }

  stop(): void {
    this.#stopped = true;
    this.#frames.clear();
    for (const id of this.#timers.keys()) this.#clear(id);
  }

  #earliest(wanted: (timer: Timer) => boolean): number | undefined {
    return [...this.#timers].filter(([, timer]) => wanted(timer)).sort(([, a], [, b]) => a.due - b.due)[0]?.[0];
  }

  #arm(id: number, timer: Timer): number {
    if (this.#stopped) return id;
    const due = this.#now + Math.max(timer.delay, timer.repeats ? 1 : 0);
    this.#timers.set(id, { ...timer, due, handle: setTimeout(() => this.#runOut(id), timer.delay) });
    return id;
  }

  #clear(id: number): void {
    clearTimeout(this.#timers.get(id)?.handle);
    this.#timers.delete(id);
  }

  /** Messages take no real time, so a timer never overtakes one, however slow the machine. */
  #runOut(id: number): void {
    if (this.#quiet()) this.#fire(id);
    else (this.#timers.get(id) as Timer).handle = setTimeout(() => this.#runOut(id), SHORT_MS / 10);
  }

  #fire(id: number): void {
    const timer = this.#timers.get(id) as Timer;
    this.#clear(id);
    this.#now = Math.max(this.#now, timer.due);
    if (timer.repeats) this.#arm(id, timer);
    this.#guard(timer.run);
  }

  #paint(): void {
    const callbacks = [...this.#frames.values()];
    this.#frames.clear();
    for (const callback of callbacks) this.#guard(() => callback(performance.now()));
  }

  #guard(run: () => void): void {
    try {
      run();
    } catch (error) {
      this.#report(error);
    }
  }
}
