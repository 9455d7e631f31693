// Templates draw structure, and only when it changes. What a plain step changes is state, which CSS shows.
import { Idiomorph } from "idiomorph";

/** Kept on the element, because a WeakMap would keep its capacity for the elements of windows that have closed. */
const LAST_DRAWN = Symbol("last drawn");
const INPUTS = Symbol("inputs");
type Drawn = Element & { [LAST_DRAWN]?: string; [INPUTS]?: unknown[] };

/** What the user has typed or picked stands until the template says something new about that field. */
const sameState = (a: Element, b: Element): boolean =>
  ["value", "checked", "selected"].every((name) => a.getAttribute(name) === b.getAttribute(name)) &&
  (a.localName !== "textarea" || a.textContent === b.textContent);

/** A portrait whose image does not load shows its initial. */
function hideMissingImage({ target }: Event): void {
  (target as Element).classList.add("is-missing");
}

function parse(near: Element, html: string): DocumentFragment {
  const holder = near.ownerDocument.createElement("template");
  // Indentation changes with every condition in a template, and would be patched like any other text.
  holder.innerHTML = html.replace(/>\s*\n\s*</g, "> <");
  return holder.content;
}

const isList = (node: Node): node is Element =>
  node.nodeType === Node.ELEMENT_NODE && (node as Element).hasAttribute("data-list");

export const sameItems = (a: readonly unknown[], b: readonly unknown[]): boolean =>
  a.length === b.length && a.every((item, i) => item === b[i]);

function morph(element: Element, content: Element | Node[], morphStyle: "innerHTML" | "outerHTML"): void {
  const untouched = new WeakSet<Node>();
  Idiomorph.morph(element, content, {
    morphStyle,
    callbacks: {
      beforeNodeMorphed(before, after) {
        if (isList(before) && isList(after)) {
          before.className = after.className;
          return false;
        }
        if (before.isEqualNode(after)) return false;
        if (before.nodeType === Node.ELEMENT_NODE && sameState(before as Element, after as Element))
          untouched.add(before);
        return true;
      },
      beforeAttributeUpdated: (name, node) => !(untouched.has(node) && ["value", "checked", "selected"].includes(name)),
    },
  });
}

/** Makes `element`'s content match `html`. Elements that stay keep their focus, scroll and typed text. Give list items an `id`. */
export function patch(element: Drawn, html: string): void {
  if (element[LAST_DRAWN] === html) return;
  if (!(LAST_DRAWN in element)) element.addEventListener("error", hideMissingImage, true);
  element[LAST_DRAWN] = html;
  element[INPUTS] = undefined;
  morph(element, [...parse(element, html).childNodes], "innerHTML");
}

/** Like `patch`, but it renders nothing while each of `from` stays the same value or object. */
export function patchFrom(element: Drawn, from: unknown[], html: () => string): void {
  if (!element[INPUTS] || !sameItems(element[INPUTS], from)) patch(element, html());
  element[INPUTS] = from;
}

/** Attributes by name, and with `text` an element's words. False or undefined takes an attribute off. */
export type State = Record<string, string | number | boolean | undefined>;

/** Sets what differs. The template must leave these attributes out, so that it need not be drawn again for them. */
export function setState(element: Element, { text, ...attributes }: State): void {
  if (text !== undefined && element.textContent !== String(text)) element.textContent = String(text);
  for (const [name, value] of Object.entries(attributes)) {
    if (value === undefined || value === false) element.removeAttribute(name);
    else if (element.getAttribute(name) !== String(value)) element.setAttribute(name, String(value));
  }
}

export interface ListItem {
  key: string;
  /** All that its markup depends on. While each of these stays the same value or object, it is not rendered again. */
  from: readonly unknown[];
  /** One element. */
  html(): string;
  state?: State;
}

const ITEM = Symbol("list item");
type Listed = Element & { [ITEM]: Pick<ListItem, "key" | "from"> & { html: string } };

/** Makes `list`'s children match `items`. Mark the list `data-list`, so that patching its parent leaves them alone. */
export function patchList(list: Element, items: readonly ListItem[]): void {
  const wanted = new Set(items.map(({ key }) => key));
  const drawn = new Map(([...list.children] as Listed[]).map((child) => [child[ITEM].key, child]));
  for (const [key, child] of drawn) if (!wanted.has(key)) child.remove();
  let next = list.firstElementChild;
  for (const { key, from, html: render, state } of items) {
    const known = drawn.get(key);
    const html = known && sameItems(known[ITEM].from, from) ? known[ITEM].html : render();
    const fresh = (): Element => parse(list, html).firstElementChild!;
    if (known && known[ITEM].html !== html) morph(known, fresh(), "outerHTML");
    const child = Object.assign(known ?? fresh(), { [ITEM]: { key, from, html } });
    if (state) setState(child, state);
    if (child === next) next = child.nextElementSibling;
    else list.insertBefore(child, next);
  }
}
