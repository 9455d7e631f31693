import type { Client } from "../harness/index.ts";

/** Sends a mouse event to the one element that a selector must find. */
export function click(within: ParentNode, selector: string, type = "click"): void {
  const target = within.querySelector(selector);
  const view = target?.ownerDocument.defaultView;
  if (!target || !view) throw new Error(`Nothing on the page matches ${selector}.`);
  target.dispatchEvent(new view.MouseEvent(type, { bubbles: true, cancelable: true }));
}

export function press({ window, document }: Client, code: string, more: KeyboardEventInit = {}): void {
  const event = new window.KeyboardEvent("keydown", { code, key: code, bubbles: true, cancelable: true, ...more });
  document.activeElement?.dispatchEvent(event);
}

export const texts = ({ document }: Client, selector: string): string[] =>
  [...document.querySelectorAll(selector)].map(({ textContent }) => textContent.trim());
