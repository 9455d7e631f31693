/** Makes an element. Children that are strings stay text. */
export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  attributes: Record<string, string> = {},
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.append(...children);
  return made;
}

export function icon(classes: string): HTMLElement {
  return element("i", { class: classes, inert: "" });
}

export function parseHTML(html: string): DocumentFragment {
  const template = document.createElement("template");
  template.innerHTML = html;
  return template.content;
}

/** The nearest match at or above an event's target, which may belong to another window or be no element. */
export function closest(event: Event, selector: string): HTMLElement | null {
  return (event.target as Partial<Element> | null)?.closest?.<HTMLElement>(selector) ?? null;
}

export function clamp(value: number, least: number, most: number): number {
  return Math.max(least, Math.min(value, most));
}

/** Reports how far the pointer has gone from where it was pressed, until it is let go. */
export function followPointer(
  start: PointerEvent,
  onMove: (dx: number, dy: number) => void,
  onEnd: () => void = () => {},
): void {
  const page = (start.target as Element).ownerDocument;
  const move = (event: PointerEvent): void => onMove(event.clientX - start.clientX, event.clientY - start.clientY);
  const end = (): void => {
    page.removeEventListener("pointermove", move);
    onEnd();
  };
  page.addEventListener("pointermove", move);
  page.addEventListener("pointerup", end, { once: true });
}
