import { test as base, expect, type Page } from "@playwright/test";
import type { AxeResults } from "axe-core";
import { createRequire } from "node:module";
import { type Cast, castFight } from "../../tools/practice/cast.ts";
import { sampleText, servePracticeTable, type TableOptions, welcomed } from "../../tools/practice/table.ts";
import type { Host } from "../host/server/index.ts";

export { expect };

/** A sample's name, or the contents of a fight file. */
export type Fight = string | object;

export interface Setup extends TableOptions {
  fight?: Fight;
  /** Load only the fight's combatants, with no timeline. */
  bare?: boolean;
  /** Start as a new world does, with the GM's welcome still to come. */
  welcome?: boolean;
}

export interface Table {
  host: Host;
  gm: Page;
  player: Page;
  /** Opens one more page, in a browser profile of its own, for any of the setup's `users`. */
  seat(user: string): Promise<Page>;
  load(fight: Fight, options?: { bare?: boolean }): Promise<void>;
  /** Every page's errors so far. Any left at the end fail the test, so take out those that it expects. */
  errors: string[];
}

declare const practiceTable: { load(cast: Cast, begun: boolean): Promise<void> };
declare const game: { ready: boolean; settings: { set(scope: string, key: string, value: unknown): Promise<unknown> } };
declare const axe: { run(within: string): Promise<AxeResults> };

/** Waits for the `ready` hook, as after a reload. */
export async function ready(page: Page): Promise<void> {
  await page.waitForFunction(() => typeof game !== "undefined" && game.ready);
}

export async function setTheme(page: Page, theme: "light" | "dark"): Promise<void> {
  const colorScheme = { applications: theme, interface: theme };
  await page.evaluate((value) => game.settings.set("core", "uiConfig", value), { colorScheme });
  // Colours that are still fading would be misjudged.
  await page.waitForFunction(() => !document.getAnimations().some((each) => each instanceof CSSTransition));
}

/** What axe-core finds serious or critical on the whole page, or `within` a selector. */
export async function axeFindings(page: Page, within = "html"): Promise<string[]> {
  await page.addScriptTag({ path: createRequire(import.meta.url).resolve("axe-core/axe.min.js") });
  const { violations } = await page.evaluate((selector) => axe.run(selector), within);
  return violations
    .filter(({ impact }) => impact === "serious" || impact === "critical")
    .flatMap(({ id, nodes }) =>
      nodes.map(({ target, failureSummary }) => `${id} at ${target.join(" ")}: ${failureSummary}`),
    );
}

interface Fixtures {
  /** For `test.use`: how the `table`, `gm` and `player` fixtures are set. */
  setup: Setup;
  /** Opens a fresh practice table, on a free port, with whatever module is built. */
  openTable(setup?: Setup): Promise<Table>;
  table: Table;
  gm: Page;
  player: Page;
}

export const test = base.extend<Fixtures>({
  setup: [{}, { option: true }],

  openTable: async ({ browser }, use) => {
    const errors: string[] = [];
    const closers: (() => Promise<void>)[] = [];

    await use(async ({ fight, bare, welcome, ...options } = {}) => {
      const data = welcome ? options.data : welcomed(options.data);
      const host = await servePracticeTable({ seed: 1, ...options, data });
      closers.push(host.close);
      const seat = async (user: string): Promise<Page> => {
        const context = await browser.newContext();
        closers.push(() => context.close());
        context.on("weberror", (thrown) => errors.push(`${user}: ${thrown.error().stack}`));
        context.on("console", (line) => {
          if (line.type() === "error") errors.push(`${user}: ${line.text()} (${line.location().url})`);
        });
        const page = await context.newPage();
        await page.goto(`${host.url}/?user=${encodeURIComponent(user)}`);
        await ready(page);
        return page;
      };
      const gm = await seat("gm");
      const load: Table["load"] = (given, { bare = false } = {}) => {
        const cast = castFight(typeof given === "string" ? sampleText(given) : JSON.stringify(given));
        return gm.evaluate(([what, begun]) => practiceTable.load(what, begun), [cast, !bare] as const);
      };
      if (fight) await load(fight, { bare });
      return { host, gm, player: await seat("player"), seat, load, errors };
    });

    const seen = [...errors];
    for (const close of closers.reverse()) await close();
    expect(seen, "errors in the browser's console").toEqual([]);
  },

  table: async ({ openTable, setup }, use) => use(await openTable(setup)),
  gm: ({ table }, use) => use(table.gm),
  player: ({ table }, use) => use(table.player),
});
