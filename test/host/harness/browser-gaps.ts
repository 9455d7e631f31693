import { readFileSync } from "node:fs";
import type { DOMWindow } from "jsdom";
import { isPlain } from "../common/objects.ts";
import type { Assets } from "../server/assets.ts";
import { blankContext } from "./blank-context.ts";

class IdleObserver {
  observe(): void {}
  unobserve(): void {}
  disconnect(): void {}
}

/** Adds what browsers have and jsdom lacks. There is no layout here, so what depends on it does nothing. */
export function fillBrowserGaps(window: DOMWindow, assets: Assets): void {
  const nothing = (): void => {};
  Object.assign(window, {
    TextEncoder,
    TextDecoder,
    ResizeObserver: IdleObserver,
    IntersectionObserver: IdleObserver,
    CSS: { escape: escapeIdentifier, supports: () => false },
    matchMedia: (media: string) => Object.assign(new window.EventTarget(), { media, matches: false }),
    structuredClone: (value: unknown) => adopt(window, structuredClone(value)),
    fetch: (address: string | URL) => window.Promise.resolve(respond(window, assets, address)),
  });
  Object.assign(window.Element.prototype, {
    showPopover: nothing,
    scrollIntoView: nothing,
    scrollTo: nothing,
    scrollBy: nothing,
    getAnimations: () => [],
  });
  Object.assign(window.HTMLCanvasElement.prototype, { getContext: blankContext });
  Object.assign(window.Blob.prototype, {
    text(this: Blob): Promise<unknown> {
      const reader = new window.FileReader();
      reader.readAsText(this);
      return new Promise((resolve) => (reader.onload = () => resolve(reader.result)));
    },
  });
}

function escapeIdentifier(text: string): string {
  return text.replace(/[^\w\u0080-\uffff-]/g, "\\$&").replace(/^\d/, "\\3$& ");
}

function respond(window: DOMWindow, assets: Assets, address: string | URL): object {
  const url = new URL(String(address), window.location.href);
  const file = url.origin === window.location.origin && assets.locate(url.pathname);
  const text = async (): Promise<string> => (file ? readFileSync(file, "utf8") : "Not found.");
  return {
    ok: Boolean(file),
    status: file ? 200 : 404,
    text,
    json: async () => window.JSON.parse(await text()) as unknown,
  };
}

/** Rebuilds a value from the window's own Object, Array, Map and Set. */
function adopt(window: DOMWindow, value: unknown): unknown {
  const inner = (item: unknown): unknown => adopt(window, item);
  if (Array.isArray(value)) return window.Array.from(value, inner);
  if (value instanceof Map) return new window.Map([...value].map(([key, item]) => [inner(key), inner(item)]));
  if (value instanceof Set) return new window.Set([...value].map(inner));
  return isPlain(value)
    ? window.Object.fromEntries(Object.entries(value).map(([key, item]) => [key, inner(item)]))
    : value;
}
