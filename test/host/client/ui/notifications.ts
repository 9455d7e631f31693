import { cleanHTML } from "./clean-html.ts";
import { game } from "../runtime.ts";
import { strictClass } from "../strict.ts";
import { escapeHTML } from "../utils.ts";
import { element } from "./dom.ts";
import { record } from "./record.ts";

type Kind = "info" | "warning" | "error" | "success";

interface NotifyOptions {
  localize?: boolean;
  format?: Record<string, unknown>;
  escape?: boolean;
  clean?: boolean;
  permanent?: boolean;
  console?: boolean;
}

interface Notification {
  id: number;
  type: Kind;
  message: string;
  element: HTMLElement;
  remove(): void;
}

function markupOf(message: string, { localize, format, escape = true, clean = true }: NotifyOptions): string {
  if (format) {
    const value = (given: unknown): unknown => (escape ? escapeHTML(given) : given);
    const data = Object.fromEntries(Object.entries(format).map(([slot, given]) => [slot, value(given)]));
    message = game.i18n.format(message, data);
  } else if (localize) message = game.i18n.localize(message);
  return clean ? cleanHTML(message) : message;
}

/** `ui.notifications`. A message is sanitised markup, not text. */
export class Notifications {
  static LIFETIME_MS = 5000;

  #list = document.body.appendChild(element("ol", { id: "notifications", class: "plain", "aria-live": "polite" }));
  #shown = new Map<number, Notification>();
  #count = 0;

  notify(given: string | Error, type: Kind = "info", options: NotifyOptions = {}): Notification {
    const message = markupOf(typeof given === "string" ? given : given.message, options);
    const id = ++this.#count;
    const item = element("li", { class: `notification ${type}` });
    const remove = (): void => this.remove(id);
    item.innerHTML = message;
    item.addEventListener("click", remove);
    this.#list.append(item);
    if (!options.permanent) window.setTimeout(remove, Notifications.LIFETIME_MS);
    record.notifications.push({ type, text: item.textContent, html: message });
    if (type === "error" && options.console !== false)
      console.error(typeof given === "string" ? item.textContent : given);
    const notification = { id, type, message, element: item, remove };
    this.#shown.set(id, notification);
    return notification;
  }

  info(message: string | Error, options?: NotifyOptions): Notification {
    return this.notify(message, "info", options);
  }
  warn(message: string | Error, options?: NotifyOptions): Notification {
    return this.notify(message, "warning", options);
  }
  error(message: string | Error, options?: NotifyOptions): Notification {
    return this.notify(message, "error", options);
  }
  success(message: string | Error, options?: NotifyOptions): Notification {
    return this.notify(message, "success", options);
  }

  has(which: Notification | number): boolean {
    return this.#shown.has(typeof which === "number" ? which : which.id);
  }

  remove(which: Notification | number): void {
    const id = typeof which === "number" ? which : which.id;
    this.#shown.get(id)?.element.remove();
    this.#shown.delete(id);
  }

  clear(): void {
    for (const id of this.#shown.keys()) this.remove(id);
  }
}
strictClass(Notifications);
