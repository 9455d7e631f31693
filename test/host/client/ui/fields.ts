import type { Context } from "./api/types.ts";

/** What the shared field template needs to draw one value. */
export function fieldFor(appId: string, name: string, label: string, value: unknown): Context {
  const dtype = { number: "Number", boolean: "Boolean" }[typeof value as string] ?? "String";
  return { id: `${appId}-${name}`, name, label, value, dtype };
}
