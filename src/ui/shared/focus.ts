// Foundry takes Tab while nothing has the focus, so a keyboard that loses its place cannot find it again.

type Place = HTMLElement | null | undefined;

/** Focuses a part of the page, from which Tab goes on. It is focusable only for now, or a click on it would take Foundry's keys. */
export function focusOn(place: HTMLElement): void {
  if (place.tabIndex < 0 && !place.hasAttribute("tabindex")) {
    place.tabIndex = -1;
    place.addEventListener("focusout", function release() {
      // It still has the focus if the user has only gone to another browser window.
      if (place.ownerDocument.activeElement === place) return;
      place.removeAttribute("tabindex");
      place.removeEventListener("focusout", release);
    });
  }
  place.focus({ preventScroll: true });
}

/** What the keyboard is on within `root`. A button that was only clicked does not count. */
export function keyboardIn(root: Element): Element | undefined {
  const { activeElement } = root.ownerDocument;
  return root.contains(activeElement) && activeElement?.matches(":focus-visible") ? activeElement : undefined;
}

/**
 * Draws. If that removes or disables what the keyboard was on, it goes to the element that now has its id, or else to the
 * first of `places` that can take it.
 */
export function keepingFocus(root: Element, draw: () => void, places: () => Place[]): void {
  const had = keyboardIn(root);
  draw();
  if (!had) return;
  const page = root.ownerDocument;
  const isKept = (): boolean =>
    root.contains(page.activeElement) && !page.activeElement?.matches(":disabled, div:empty");
  for (const place of [page.getElementById(had.id), ...places()]) if (place && !isKept()) focusOn(place);
}

/** A function that returns to `from`, or to its part of our page if it has gone. None if `from` is not ours. */
export function wayBackTo(from: HTMLElement): (() => void) | undefined {
  const part = from.closest<HTMLElement>(".blow-tracker > *, .blow .window-content, .blow");
  return part ? () => focusOn(from.isConnected && !from.matches(":disabled") ? from : part) : undefined;
}

/** Call as a field changes. Resolves to whether it was left for a button that steps, which will take its draft along. */
export async function isLeftForStep(field: HTMLElement): Promise<boolean> {
  // The focus reaches whatever was clicked only after the field's event.
  await new Promise((resolve) => setTimeout(resolve));
  return !!field.ownerDocument.activeElement?.matches('[data-steps], [data-action^="next"]');
}
