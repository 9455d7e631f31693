// Makes the manual's pictures from the built module, on the practice table.
import { chromium, type Locator, type Page } from "@playwright/test";
import { mkdirSync } from "node:fs";
import { join } from "node:path";
import type { FightView } from "../src/engine/index.ts";
import { type Cast, castFight } from "./practice/cast.ts";
import { MELEE } from "./practice/orc-raid.ts";
import { ROOT, sampleText, servePracticeTable, welcomed } from "./practice/table.ts";
import { findChromium } from "./setup/chromium.js";

declare const practiceTable: { load(cast: Cast, begun: boolean): Promise<void> };
declare const game: {
  ready: boolean;
  modules: Map<string, { api: { view(): FightView; send(order: object): Promise<{ ok: boolean }> } }>;
  users: { getName(name: string): { id: string } };
  actors: { contents: { name: string; update(changes: object): Promise<unknown> }[] };
};
declare const canvas: {
  tokens: { placeables: { name: string; document: Changeable; actor: Changeable }[] };
};

interface Changeable {
  update(changes: object): Promise<unknown>;
}

const FOLDER = join(ROOT, "docs", "images");
const [NONE, OWNER] = [0, 3];

const viewOn = (page: Page): Promise<FightView> => page.evaluate(() => game.modules.get("blow-by-blow")!.api.view());

async function send(page: Page, order: object): Promise<void> {
  const answer = await page.evaluate((given) => game.modules.get("blow-by-blow")!.api.send(given), order);
  if (!answer.ok) throw new Error(`${JSON.stringify(order)} was refused: ${JSON.stringify(answer)}`);
}

async function load(gm: Page, text: string): Promise<void> {
  await gm.evaluate((cast) => practiceTable.load(cast, true), castFight(text));
}

/** Plays one blow for each result: a miss, or a hit and its note. */
async function blows(gm: Page, ...notes: (string | false)[]): Promise<void> {
  for (const note of notes) await send(gm, note ? { type: "next", hit: true, note } : { type: "next", hit: false });
}

function playOnly(gm: Page, name: string): Promise<void> {
  return gm.evaluate(
    async ([only, none, owner]) => {
      const { id } = game.users.getName("player");
      for (const actor of game.actors.contents)
        await actor.update({ ownership: { [id]: actor.name === only ? owner : none } });
    },
    [name, NONE, OWNER] as const,
  );
}

async function openWindow(gm: Page, which: "board" | "chart"): Promise<Locator> {
  await gm.locator(`#combat [data-action=${which}]`).click();
  const window = gm.locator(`.blow-${which}-window`);
  await window.locator(".blow-part").first().waitFor({ state: "attached" });
  await gm.mouse.move(0, 0);
  return window;
}

async function shoot(name: string, subject: Page | Locator): Promise<void> {
  const path = join(FOLDER, `${name}.png`);
  await subject.screenshot({ path, animations: "disabled" });
  console.log(path);
}

async function lizardMen(gm: Page, player: Page): Promise<void> {
  const fight = JSON.parse(sampleText("lizard-men")) as { combatants: { side: string; routine?: string }[] };
  for (const each of fight.combatants) if (each.side === "lizards") each.routine = "claw, bite, club";
  await load(gm, JSON.stringify(fight));
  await playOnly(gm, "Lucius");
  await blows(gm, false, false, "1 hp", false, "2 hp", "3 hp", false, false, "1 hp", false, false);
  await send(gm, { type: "next" });
  const strip = player.locator(".blow-strip-panel");
  await strip.getByText("You: after 4 stops").first().waitFor();
  await player.locator("#combat .blow-row[aria-current]", { hasText: "2 of 2" }).waitFor();
  await shoot("player", player);
  await shoot("strip", strip);

  await blows(gm, "2 hp");
  await send(gm, { type: "next", note: "4 asleep" });
  const sleepers = (await viewOn(gm)).creatures.filter(({ name }) => /^Lizard man [1235]$/.test(name));
  await send(gm, { type: "out", who: sleepers.map(({ id }) => id), reason: "asleep" });
  const board = await openWindow(gm, "board");
  await board
    .locator(".blow-round")
    .getByRole("button", { name: /^Higgins/ })
    .hover();
  await board.getByRole("tooltip").waitFor();
  await shoot("board", board);
  await board.locator("[data-action=close]").click();

  while ((await viewOn(gm)).round === 1) await send(gm, { type: "next" });
  const panel = player.locator(".blow-panel");
  await panel.getByText("Lands from segment").waitFor();
  await player.mouse.move(0, 0);
  await shoot("declare", panel);
}

async function bradAndWilbur(gm: Page): Promise<void> {
  await load(gm, sampleText("brad-and-wilbur"));
  await send(gm, { type: "next", note: "dents armour" });
  await send(gm, { type: "next" });
  const chart = await openWindow(gm, "chart");
  await shoot("chart", chart);
  await chart.locator("[data-action=close]").click();
}

const change = (gm: Page, name: string, part: "document" | "actor", changes: object): Promise<unknown> =>
  gm.evaluate(
    async (given) =>
      void (await canvas.tokens.placeables.find((each) => each.name === given.name)![given.part].update(given.changes)),
    { name, part, changes },
  );

/** The charge has arrived, and Brunna's spear has just met it. */
async function orcRaid(gm: Page): Promise<void> {
  await gm.setViewportSize({ width: 1366, height: 768 });
  await load(gm, sampleText("orc-raid"));
  for (const [name, [column, row]] of Object.entries(MELEE))
    await change(gm, name, "document", { x: 100 * column, y: 100 * row });
  await send(gm, { type: "next" });
  await blows(gm, "3 hp", false, false, "2 hp", false);
  await change(gm, "Orc 2", "actor", { "system.attributes.hp.value": 0 });
  await gm.locator("#blow-strip").getByText("Brunna hits Orc 2").waitFor();
  await gm.locator("#blow-strip").getByRole("button", { name: "Dead" }).waitFor();
  await gm.mouse.move(0, 0);
  await shoot("orc-raid", gm);
}

mkdirSync(FOLDER, { recursive: true });
const browser = await chromium.launch({ executablePath: findChromium() });

async function seat(url: string, user: string, height: number): Promise<Page> {
  const page = await browser.newPage({ viewport: { width: 1366, height }, reducedMotion: "reduce" });
  await page.goto(`${url}/?user=${user}`);
  await page.waitForFunction(() => typeof game !== "undefined" && game.ready);
  // Its heading stays, to say that this is not Foundry.
  await page.locator("#practice-table summary").click();
  return page;
}

try {
  // A world for each, because what one fight leaves running would show in the next.
  for (const play of [lizardMen, bradAndWilbur, orcRaid]) {
    const { url, close } = await servePracticeTable({ data: welcomed() });
    try {
      await play(await seat(url, "gm", 900), await seat(url, "player", 768));
    } finally {
      await close();
    }
  }
} finally {
  await browser.close();
}
