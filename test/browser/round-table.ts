// What the tests of the battle board and the chart share.
import { expect } from "./table.ts";

export const HOSTILE = [
  '<img src=x onerror="window.broken=1">',
  "{{braces}} {who} & </div>",
  "Sir Archibald Featherstonehaugh-Cholmondeley of the Nine Marches 12",
  "محارب الصحراء العظيم",
  "龍の騎士団長ゴンザレス三世",
];

/** Forty creatures on two sides, with from 1 to `blows` blows each. */
export function crowd(rules, blows = 3, names = []) {
  const combatants = Array.from({ length: 40 }, (_, i) => ({
    id: `c${i}`,
    name: names[i] ?? (i < 8 ? `Hero ${"ABCDEFGH"[i]}` : `Goblin ${i - 7}`),
    side: i < 8 ? "party" : "foes",
    blows: 1 + (i % blows),
    dexterity: 8 + (i % 9),
  }));
  return { rules, combatants, rounds: [rules === "segments" ? { dice: { party: 4, foes: 3 } } : {}] };
}

export async function send(page, command) {
  const answer = await page.evaluate((order) => game.modules.get("blow-by-blow").api.send(order), command);
  expect(answer).toEqual({ ok: true });
}

export const viewOf = (page) => page.evaluate(() => game.modules.get("blow-by-blow").api.view());

export const idOf = async (page, name) => (await viewOf(page)).creatures.find((each) => each.name === name).id;

/** Plays on until the present event is this creature's, at this time. */
export async function playTo(page, name, time, kind?) {
  const who = await idOf(page, name);
  for (let steps = 0; steps < 100; steps++) {
    const [now] = (await viewOf(page)).now;
    if (now?.who === who && now.time === time && (!kind || now.kind === kind)) return;
    await send(page, { type: "next" });
  }
  throw new Error(`${name} never acts at ${time}.`);
}

/** Opens the board or the chart by its key. */
export async function open(page, which) {
  await expect(page.locator(".blow-tracker-title").first()).toBeAttached();
  await page.evaluate(() => document.activeElement.blur());
  await page.keyboard.press(which === "board" ? "Shift+KeyG" : "Shift+KeyV");
  const window = page.locator(`.blow-${which}-window`);
  await expect(window.locator(".blow-part").first()).toBeAttached();
  return window;
}

/** Presses a print button, and gives the pages as a PDF, with the words and the colours that were on the paper. */
export async function printed(window, button, format) {
  const page = window.page();
  await page.evaluate(() => {
    globalThis.prints = 0;
    globalThis.print = () => globalThis.prints++;
  });
  await window.getByRole("button", { name: button, exact: true }).click();
  expect(await page.evaluate(() => globalThis.prints)).toBe(1);
  await page.emulateMedia({ media: "print" });
  const seen = await page.evaluate(() => {
    const papers = [...document.querySelectorAll(".blow-paper")];
    const fits = (paper) => {
      const [edge, face] = [paper, paper.firstElementChild].map((each) => each.getBoundingClientRect());
      return face.right <= edge.right + 1 && face.bottom <= edge.bottom + 1;
    };
    const written = [...document.querySelectorAll(".blow-paper :not(.blow-board-outcome *)")].filter(
      (each) => each.checkVisibility() && [...each.childNodes].some((node) => node.nodeType === 3 && node.data.trim()),
    );
    return {
      shown: [...document.body.children].filter((each) => each.checkVisibility()).map((each) => each.classList[1]),
      fits: papers.every(fits),
      pages: papers.length,
      scale: Math.min(...papers.map((paper) => Number(paper.firstElementChild.style.scale))),
      inks: [...new Set(written.map((each) => getComputedStyle(each).color))].filter(
        (ink) => ink !== "rgb(255, 255, 255)",
      ),
      text: papers.map((paper) => paper.innerText).join("\n"),
    };
  });
  await page.emulateMedia({ media: null });
  const pdf = await page.pdf({ format });
  expect(seen).toMatchObject({ shown: Array(seen.pages).fill("blow-paper"), fits: true, inks: ["rgb(0, 0, 0)"] });
  expect(pdf.toString("latin1").match(/\/Type\s*\/Page\b/g)).toHaveLength(seen.pages);
  expect(seen.scale).toBeGreaterThanOrEqual(0.7);
  await expect(page.locator(".blow-paper")).toHaveCount(0);
  return { pdf, text: seen.text, pages: seen.pages };
}

/** Moves a window into a browser window of its own (generation 14), and gives that page. */
export async function detach(window) {
  const page = window.page();
  const id = await window.getAttribute("id");
  const [popup] = await Promise.all([
    page.waitForEvent("popup"),
    page.evaluate((app) => void foundry.applications.instances.get(app).detachWindow(), id),
  ]);
  await expect(popup.locator(".blow-round")).toHaveCSS("overflow-y", "auto");
  return popup;
}
