import { test as base, expect, type Page } from "@playwright/test";
import type { AxeResults, RunOptions } from "axe-core";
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

export interface GmTable {
  host: Host;
  gm: Page;
  /** Opens one more page, in a browser profile of its own, for any of the setup's `users`. */
  seat(user: string): Promise<Page>;
  load(fight: Fight, options?: { bare?: boolean }): Promise<void>;
  /** Every page's errors so far. Any left at the end fail the test, so take out those that it expects. */
  errors: string[];
}

export interface Table extends GmTable {
  player: Page;
}

declare const practiceTable: { load(cast: Cast, begun: boolean): Promise<void> };
declare const game: { ready: boolean; settings: { set(scope: string, key: string, value: unknown): Promise<unknown> } };
declare const hostRecord: { files: { data: string }[] };
declare const axe: { run(within: string, options: RunOptions): Promise<AxeResults> };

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

/** The text of the file that `work` saves, which may be after its code has loaded. */
export async function savedBy(page: Page, work: () => Promise<void>): Promise<string> {
  const count = await page.evaluate(() => hostRecord.files.length);
  await work();
  const file = await page.waitForFunction((index) => hostRecord.files[index], count);
  return (await file.jsonValue())!.data;
}

/** What axe-core finds serious or critical on the whole page, or `within` a selector. */
export async function axeFindings(page: Page, within = "html"): Promise<string[]> {
  if (await page.evaluate(() => typeof axe === "undefined"))
    await page.addScriptTag({ path: createRequire(import.meta.url).resolve("axe-core/axe.min.js") });
  // Every rule still runs on every element. Describing the elements that passed would take as long again.
  const violations = await page.evaluate(
    async (selector) => (await axe.run(selector, { resultTypes: ["violations"] })).violations,
    within,
  );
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
  /** The same with the GM's page alone, which takes about half as long. */
  openGmTable(setup?: Setup): Promise<GmTable>;
  gmTable: GmTable;
  table: Table;
  gm: Page;
  player: Page;
}

const withPlayer = async (table: GmTable): Promise<Table> => ({ ...table, player: await table.seat("player") });

export const test = base.extend<Fixtures>({
  setup: [{}, { option: true }],

  openGmTable: async ({ browser }, use) => {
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
      return { host, gm, seat, load, errors };
    });

    const seen = [...errors];
    for (const close of closers.reverse()) await close();
    expect(seen, "errors in the browser's console").toEqual([]);
  },

  openTable: ({ openGmTable }, use) => use(async (setup) => withPlayer(await openGmTable(setup))),

  // The player's page opens only for a test that asks for `player` or `table`.
  gmTable: async ({ openGmTable, setup }, use) => use(await openGmTable(setup)),
  table: async ({ gmTable }, use) => use(await withPlayer(gmTable)),
  gm: ({ gmTable }, use) => use(gmTable.gm),
  player: ({ table }, use) => use(table.player),
});
