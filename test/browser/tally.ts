// Counts the real clicks and keys on a page.
import type { Page } from "@playwright/test";

export interface Tally {
  /** On anything that is not plainly Foundry's or the game system's. */
  clicks: number;
  keys: number;
  /** Foundry's own: clicks on the map, and T over a token. */
  selections: number;
  targets: number;
}

/** Resolves to a function that gives the count since it was last called. */
export async function tally(page: Page): Promise<() => Promise<Tally>> {
  const counts = await page.evaluateHandle(() => {
    const counts = { clicks: 0, keys: 0, selections: 0, targets: 0 };
    const clicked = ({ target }: Event) => {
      const within = (selector: string) => (target as Element).closest(selector);
      if (within("#board")) counts.selections++;
      else if (within(".blow-sheet-declare") || !within(".sheet.actor, .chat-message, #sidebar-tabs")) counts.clicks++;
    };
    const pressed = ({ code, key, target }: KeyboardEvent) => {
      if (code === "KeyT" && !(target as Element).matches("input[type=text]")) counts.targets++;
      else if (key !== "Shift") counts.keys++;
    };
    window.addEventListener("pointerdown", clicked, true);
    window.addEventListener("keydown", pressed, true);
    return counts;
  });
  return () =>
    counts.evaluate((live) => {
      const sofar = { ...live };
      Object.assign(live, { clicks: 0, keys: 0, selections: 0, targets: 0 });
      return sofar;
    });
}
