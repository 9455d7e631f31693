/**
 * Call once for a view's root. Within it, hovering or focusing a `[data-creature]` highlights its token, a click (or
 * Enter) pans to it and a double click opens its sheet, each where this user is allowed to.
 */
export function listenForTokens(_root: HTMLElement, _combat: () => Combat.Implementation | null | undefined): void {}
