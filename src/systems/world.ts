// What adapters ask of the world. Each gives nothing outside Foundry, or for what this release of a system lacks.
import type { Speaker } from "./adapter.ts";
import { dig, method } from "./paths.ts";

export function settingOf(scope: string, key: string): unknown {
  const settings = dig(globalThis, "game.settings");
  return method(dig(settings, "settings"), "has", `${scope}.${key}`)?.()
    ? method(settings, "get", scope, key)?.()
    : undefined;
}

export const isActive = (module: string): boolean =>
  !!dig(method(dig(globalThis, "game.modules"), "get", module)?.(), "active");

export const documentAt = (uuid: unknown): unknown =>
  typeof uuid === "string" ? method(globalThis, "fromUuidSync", uuid, { strict: false })?.() : undefined;

export const idOf = (value: unknown): string | undefined => (typeof value === "string" && value) || undefined;

export const speakerOf = (actor: unknown): Speaker | undefined =>
  actor ? { token: idOf(dig(actor, "token.id")), actor: idOf(dig(actor, "id")) } : undefined;

/** For a card that names its actor, and whose message may speak as whoever was selected. */
export function speakerOn({ content = "", speaker }: ChatMessage.Implementation): Speaker | undefined {
  const [actor, token] = ["actor", "token"].map((key) => RegExp(`data-${key}-id=["'](\\w{16})["']`).exec(content)?.[1]);
  return actor && actor !== speaker?.actor ? { actor, token } : undefined;
}
