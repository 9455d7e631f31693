import { Hooks } from "../../hooks.ts";
import { element } from "../dom.ts";
import type { ApplicationV2 } from "./application.ts";
import type { HeaderControl } from "./types.ts";

const windows = new Map<ApplicationV2, Window>();

/** Listeners that every window needs: tooltips, menus and keys. */
export const windowListeners: ((page: Document) => void)[] = [];

/** The documents of the main window and of every detached one. */
export const openPages = (): Document[] => [document, ...[...windows.values()].map((other) => other.document)];

function openWindow({ offsetWidth, offsetHeight }: HTMLElement): Window {
  // jsdom opens no windows, but its frames have documents and classes of their own, which is the point.
  const opened = navigator.userAgent.includes("jsdom")
    ? document.body.appendChild(element("iframe")).contentWindow
    : window.open("", "_blank", `popup,width=${offsetWidth},height=${offsetHeight}`);
  if (!opened) throw new Error("The browser did not allow a new window.");
  return opened;
}

export function closeWindowOf(app: ApplicationV2): void {
  const other = windows.get(app);
  if (!other) return;
  windows.delete(app);
  Hooks.callAll("closeDetachedWindow", app.id, other);
  if (other.frameElement) other.frameElement.remove();
  else other.close();
}

/** What generation 14 adds to ApplicationV2. */
export const detaching = {
  async detachWindow(this: ApplicationV2): Promise<ApplicationV2> {
    if (!this.hasFrame) throw new Error(`"${this.id}" has no frame, so it cannot be detached.`);
    if (!this.rendered) await this.render({ force: true });
    if (windows.has(this)) return this;
    const other = openWindow(this.element);
    const page = other.document;
    windows.set(this, other);
    // Styles are copied once: one that is added later does not reach this window.
    const styles = [...document.querySelectorAll("link[rel=stylesheet], style")].map((style) => style.cloneNode(true));
    page.head.append(element("base", { href: document.baseURI }), ...styles);
    page.title = this.title;
    page.documentElement.lang = document.documentElement.lang;
    page.body.className = `${document.body.className} detached`;
    for (const listen of windowListeners) listen(page);
    other.addEventListener("pagehide", () => void (windows.get(this) === other && this.close()));
    Hooks.callAll("openDetachedWindow", this.id, other);
    page.body.append(this.element);
    this._updateFrame({ window: { controls: true } });
    (this as Detachable)._onDetach(document, page);
    return this;
  },

  async attachWindow(this: ApplicationV2): Promise<ApplicationV2> {
    const page = windows.get(this)?.document;
    if (!page) return this;
    document.body.append(this.element);
    closeWindowOf(this);
    this._updateFrame({ window: { controls: true } });
    this.setPosition();
    (this as Detachable)._onAttach(page, document);
    return this;
  },

  _onDetach(_from: Document, _to: Document): void {},
  _onAttach(_from: Document, _to: Document): void {},
};

type Detachable = ApplicationV2 & typeof detaching;

export function detachControls(app: ApplicationV2): HeaderControl[] {
  if (app.options.tag === "dialog") return [];
  const [action, label, method] = windows.has(app)
    ? (["attach", "APPLICATION.ACTIONS.Attach", "attachWindow"] as const)
    : (["detach", "APPLICATION.ACTIONS.Detach", "detachWindow"] as const);
  return [{ action, label, icon: "fa-solid fa-window-restore", onClick: () => (app as Detachable)[method]() }];
}
