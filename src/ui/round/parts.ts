// A step changes a few events of hundreds, so a round is a list of parts, and only those that changed are drawn again.
import type { ListItem } from "../shared/index.ts";

/** A part may be several cells of a grid, so it is wrapped in an element that takes no box of its own. */
export const part = (key: string, from: readonly unknown[], html: () => string): ListItem => ({
  key,
  from,
  html: () => `<div class="blow-part">${html()}</div>`,
});

export const markupOf = (parts: readonly ListItem[]): string => parts.map(({ html }) => html()).join("");
