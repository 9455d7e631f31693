// One world in Chromium, with a GM and a player, and the means to measure what each page does.
import { gzipSync } from "node:zlib";
import { serve } from "../host/server/index.ts";
import { sizeOf, worldData } from "../table/world.ts";
import { heapOf } from "./heap.ts";
import { busyBetweenMarks, CATEGORIES } from "./trace.ts";
import { timeline } from "./work.ts";

const KINDS = ["Goblin", "Orc", "Wolf", "Skeleton", "Guard", "Bandit", "Ogre", "Kobold"];

/** Four heroes, of whom the player has two, and the rest in eight kinds. */
function creatures(count) {
  const heroes = ["Aldo", "Bryn", "Cora", "Dain"].map((name, i) => ({
    name,
    disposition: 1,
    owner: i < 2 ? "player" : undefined,
  }));
  const others = Array.from({ length: count - 4 }, (_, i) => ({
    name: `${KINDS[i % 8]} ${i + 1}x`,
    actor: KINDS[i % 8],
  }));
  return [...heroes, ...others].map((each, i) => ({
    ...each,
    x: 100 + (i % 25) * 40,
    y: 150 + Math.floor(i / 25) * 40,
  }));
}

/** Runs in the page. It keeps the nodes that are added, and counts them later, outside the timing. */
function watchElements() {
  let added = [];
  new MutationObserver((records) => records.forEach(({ addedNodes }) => added.push(...addedNodes))).observe(
    document.body,
    {
      childList: true,
      subtree: true,
    },
  );
  globalThis.takeElements = () => {
    const elements = added.filter(({ nodeType }) => nodeType === 1);
    added = [];
    return elements.reduce((count, element) => count + 1 + element.querySelectorAll("*").length, 0);
  };
}

async function openSeat(browser, url, user) {
  const context = await browser.newContext({ viewport: { width: 1366, height: 768 } });
  const page = await context.newPage();
  const scripts = [];
  page.on("pageerror", (error) => console.error(`${user}: ${error.stack}`));
  page.on("response", (response) => /\/modules\/.*\.js$/.test(response.url()) && scripts.push(response.body()));
  // tsx names the functions that it compiles, with a helper that the page lacks.
  await page.addInitScript("globalThis.__name = (f) => f");
  const session = await context.newCDPSession(page);
  await session.send("Performance.enable");
  const load = async () => {
    scripts.length = 0;
    await page.goto(`${url}/?user=${user}`);
    await page.waitForFunction(() => globalThis.game?.ready);
    await page.evaluate(() => ui.combat.activate());
    await page.waitForLoadState("networkidle");
    await page.evaluate(watchElements);
  };
  await load();
  const metrics = async () =>
    Object.fromEntries((await session.send("Performance.getMetrics")).metrics.map(({ name, value }) => [name, value]));
  return {
    page,
    session,
    load,
    close: () => context.close(),
    scriptBytes: async () => (await Promise.all(scripts)).reduce((sum, body) => sum + gzipSync(body).length, 0),
    async memory() {
      for (let i = 0; i < 3; i++) await session.send("HeapProfiler.collectGarbage");
      const { Nodes, JSEventListeners } = await metrics();
      return { ...(await heapOf(session)), nodes: Nodes, listeners: JSEventListeners };
    },
  };
}

export async function openStage(browser, { count, modules, guests = [], switches = {}, generation = 14 }) {
  const data = worldData(creatures(count), { settings: { openDeclare: false } });
  for (const token of data.scenes[0].tokens) token.name = token.name.replace(/x$/, "");
  const host = await serve({ generation, modules, guests, switches, data, seed: 1, port: 0 });
  const writes = [];
  host.world.beforeWrite = (record) => writes.push(record);
  const seats = { gm: await openSeat(browser, host.url, "gm"), player: await openSeat(browser, host.url, "player") };
  const pages = Object.values(seats);
  const frames = () =>
    new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(() => setTimeout(resolve))));

  /** Runs `work` on the GM's page as a task of its own, and waits until both pages have drawn. */
  async function run(work, argument?) {
    await seats.gm.page.evaluate(
      `new Promise((resolve, reject) => setTimeout(() => (${work})(${JSON.stringify(argument)}).then(() => resolve(), reject)))`,
    );
    for (let seen = -1; seen !== writes.length;) {
      seen = writes.length;
      await Promise.all(pages.map(({ page }) => page.evaluate(frames)));
    }
  }

  /** Runs `work` so many times, and says what each run cost. */
  async function measure(work, times = 1) {
    const names = Object.keys(seats);
    const mark = (name) => (console.timeStamp(name), takeElements());
    const markAll = () => Promise.all(names.map((name) => seats[name].page.evaluate(mark, name)));
    const runs = [];
    await browser.startTracing(undefined, { categories: CATEGORIES });
    for (let i = 0; i < times; i++) {
      await markAll();
      writes.length = 0;
      await run(work);
      runs.push({
        elements: await markAll(),
        writes: writes.length,
        bytes: writes.reduce((sum, write) => sum + sizeOf(write), 0),
      });
    }
    const { traceEvents } = JSON.parse(await browser.stopTracing());
    const busy = names.map((name) => busyBetweenMarks(traceEvents, name));
    return runs.map(({ elements, ...rest }, i) => ({
      ...rest,
      ...Object.fromEntries(names.map((name, seat) => [name, { ms: busy[seat][i], elements: elements[seat] }])),
    }));
  }

  /** Nobody presses Begin Combat in the same second as they set the fight up. */
  async function idle() {
    await new Promise((resolve) => setTimeout(resolve, 1000));
    // On a busy machine that second may not have been the pages' own.
    await Promise.all(pages.map(({ page }) => page.evaluate(() => new Promise((done) => requestIdleCallback(done)))));
  }

  const close = async () => {
    for (const seat of pages) await seat.close();
    await host.close();
  };
  return { ...seats, host, writes, run, measure, idle, close };
}

/** A stage with a fight under the Events Multiplexor, at its first event. */
export async function begun(browser, count) {
  const stage = await openStage(browser, { count, modules: ["."] });
  await stage.run(timeline.prepare, "multiplexor");
  await stage.run(timeline.firstDraw);
  return stage;
}
