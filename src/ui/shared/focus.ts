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
 * Draws. If that removes, hides or disables what the keyboard was on, it goes to the element that now has its id, or else to the
 * first of `places` that can take it.
 */
export function keepingFocus(root: Element, draw: () => void, places: () => Place[]): void {
  const had = keyboardIn(root);
  draw();
  if (!had) return;
  const page = root.ownerDocument;
  const isKept = (): boolean =>
    root.contains(page.activeElement) && !page.activeElement?.matches(":disabled, div:empty, [hidden] *");
  for (const place of [page.getElementById(had.id), ...places()]) if (place && !isKept()) focusOn(place);
}

/** What holds the bar. A player's keyboard waits there while the bar has nothing for them to press. */
export const barHolder = (): HTMLElement | null =>
  document.getElementById("blow-strip") ?? document.querySelector(".blow-tracker");

/**
 * A function that gives the keyboard back to `from`. If that has gone by then, or a redraw has made it another button, the
 * keyboard goes to the bright button of its part of the page, or to that part. With no `from`, that is the bar's holder.
 */
export function wayBackTo(from?: HTMLElement): () => void {
  const [id, action] = [from?.id ?? "", from?.dataset.action];
  const part = from?.closest<HTMLElement>(".blow-tracker > *, .blow .window-content, .blow");
  return () => {
    const again = from?.isConnected ? from : from?.ownerDocument.getElementById(id);
    const same = again && again.dataset.action === action && !again.matches(":disabled") ? again : undefined;
    const near = part?.isConnected ? part : barHolder();
    const place = same ?? near?.querySelector<HTMLElement>(".is-primary") ?? near;
    if (place) focusOn(place);
  };
}

/** Call as a field changes. Resolves to whether it was left for a button that steps, which will take its draft along. */
export async function isLeftForStep(field: HTMLElement): Promise<boolean> {
  // The focus reaches whatever was clicked only after the field's event.
  await new Promise((resolve) => setTimeout(resolve));
  return !!field.ownerDocument.activeElement?.matches('[data-steps], [data-action^="next"]');
}
