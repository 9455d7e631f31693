import { format } from "node:util";
import { type DOMWindow, VirtualConsole } from "jsdom";

type Report = (...parts: unknown[]) => void;

/** Test files that share a process each load this file afresh, and a second listener would not know the first's windows. */
const shared = process as { windowReporters?: WeakMap<object, Report> };

/** Each window has a Promise class of its own, which tells whose rejection this is. */
function onRejection(reason: unknown, promise: Promise<unknown>): void {
  const report = shared.windowReporters?.get(Object.getPrototypeOf(promise) as object);
  if (!report) throw reason;
  report("Unhandled rejection:", reason);
}

export function collectRejections(window: DOMWindow, report: Report): void {
  if (!shared.windowReporters) process.on("unhandledRejection", onRejection);
  (shared.windowReporters ??= new WeakMap()).set(window.Promise.prototype, report);
}

export const collectInto =
  (lines: string[]): Report =>
  (...parts) =>
    void lines.push(format(...parts));

export function collectingConsole(error: Report, warn: Report): VirtualConsole {
  const virtual = new VirtualConsole();
  virtual.on("error", error);
  virtual.on("warn", warn);
  virtual.on("log", console.log);
  virtual.on("jsdomError", (thrown: Error & { detail?: unknown }) => error(thrown.detail ?? thrown));
  return virtual;
}
