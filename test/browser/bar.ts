// The bar under the strip, and its menu.
import { expect, type Locator, type Page } from "@playwright/test";

export const bar = (page: Page): Locator => page.locator("#blow-strip .blow-bar");
export const now = (page: Page): Locator => bar(page).locator(".blow-bar-now");
export const menu = (page: Page): Locator => page.locator(".blow-menu");

export const press = (within: Locator, name: string | RegExp): Promise<void> =>
  within.getByRole("button", { name, exact: typeof name === "string" }).click();

export async function openBarMenu(page: Page): Promise<Locator> {
  await expect(menu(page)).toHaveCount(0);
  await press(bar(page), "More rulings");
  return menu(page);
}

export const fromMenu = async (page: Page, name: string | RegExp): Promise<void> =>
  press(await openBarMenu(page), name);

/** The heading of the present row in the tracker. */
export const presentTime = (page: Page): Locator =>
  page.locator("#combat [aria-current=step]").first().locator("xpath=preceding-sibling::li[h4][1]");
