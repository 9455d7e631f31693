import { Words, type Refusal, type Say } from "../../engine/index.ts";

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
  ui.notifications[kind]("BLOW.notice", { format: { text }, console: false });
}

export const notifyRefusal = (refusal: Refusal): void => notify("warn", words.refusal(refusal));
