// Two rounds of each set of rules, from bare combatants, by clicking in both seats.
// Ann has a mace (factor 7). She attacks in round 1, and casts a spell of 3 units in round 2. The orc has two blows.
import type { Page } from "@playwright/test";
import { bar, now, presentTime } from "./bar.ts";
import { viewOn } from "./fight-state.ts";
import { expect, test } from "./table.ts";

interface Round {
  /** Ann's or her side's die, then the orc's. */
  dice?: [number, number];
  /** "who @ time", then for Ann's blows on a running clock, "for" the cost that she chooses. */
  stops: string[];
}

type Die = { by: "side" | "own"; faces: number };

const SETS: Record<string, { die?: Die; oneBlow?: true; rounds: [Round, Round] }> = {
  "Events Multiplexor": {
    rounds: [
      { stops: ["Ann @ 0.00 s", "Orc @ 0.00 s", "Orc @ 10.00 s"] },
      { stops: ["Begins casting Sleep @ 0.00 s", "Orc @ 0.00 s", "Sleep lands @ 3.00 s", "Orc @ 10.00 s"] },
    ],
  },
  "Segment of action (AD&D 1e)": {
    die: { by: "side", faces: 6 },
    rounds: [
      // The orc's last blow is put back from 3 to the segment after the party's die.
      { dice: [3, 2], stops: ["Orc @ segment 1", "Orc @ segment 4", "Ann @ segment 5"] },
      {
        dice: [1, 5],
        stops: ["Begins casting Sleep @ segment 1", "Orc @ segment 3", "Sleep lands @ segment 4", "Orc @ segment 5"],
      },
    ],
  },
  OSRIC: {
    die: { by: "side", faces: 6 },
    rounds: [
      { dice: [3, 2], stops: ["Ann @ segment 2", "Orc @ segment 3", "Orc @ segment 4"] },
      {
        dice: [5, 1],
        stops: ["Begins casting Sleep @ segment 1", "Sleep lands @ segment 4", "Orc @ segment 5", "Orc @ segment 6"],
      },
    ],
  },
  "Individual initiative (AD&D 2e)": {
    die: { by: "own", faces: 10 },
    rounds: [
      { dice: [2, 4], stops: ["Orc @ count 4", "Ann @ count 9", "Orc @ count 10"] },
      { dice: [5, 6], stops: ["Orc @ count 6", "Sleep lands @ count 8", "Orc @ count 9"] },
    ],
  },
  "Speed chart": {
    rounds: [
      { stops: ["Ann @ segment 12", "Orc @ segment 12", "Recovers @ segment 12"] },
      {
        stops: [
          ...["Orc @ segment 6", "Begins casting Sleep @ segment 7", "Sleep lands @ segment 10"],
          ...["Orc @ segment 12", "Recovers @ segment 12"],
        ],
      },
    ],
  },
  "Count-up": {
    die: { by: "own", faces: 12 },
    oneBlow: true,
    rounds: [
      { dice: [2, 4], stops: ["Ann @ count 2 for 3", "Orc @ count 4", "Ann @ count 5", "Orc @ count 9"] },
      { stops: ["Begins casting Sleep @ count 12", "Orc @ count 14", "Sleep lands @ count 15", "Orc @ count 19"] },
    ],
  },
};

const combatants = [
  { id: "ann", name: "Ann", side: "party" },
  { id: "orc", name: "Orc", side: "foes" },
];
test.use({ setup: { fight: { rules: "multiplexor", combatants, rounds: [{}] }, bare: true } });

const tracker = (page: Page) => page.locator("#combat");
const press = (page: Page, name: string) => bar(page).getByRole("button", { name, exact: true }).click();

async function setUp(gm: Page, rules: string, stats: Record<string, string>) {
  await gm.locator("#combat .encounter-context-menu").click();
  await gm.locator("#context-menu").getByText("Use the Blow by Blow timeline…").click();
  await gm.locator(".blow-rules-choice").getByRole("button", { name: rules }).first().click();
  await tracker(gm).getByRole("button", { name: "Sides and stats" }).click();
  const roster = gm.locator(".application", { has: gm.getByLabel("Side of Ann") });
  for (const [label, value] of Object.entries(stats)) {
    await roster.getByLabel(label).fill(value);
    await roster.getByLabel(label).press("Tab");
  }
  await roster.locator("[data-action=close]").click();
}

async function declare(player: Page, spell?: string) {
  const panel = player.locator(".blow-panel");
  await expect(tracker(player).locator(".blow-tracker-title")).toBeVisible();
  await player.keyboard.press("Shift+I");
  await panel
    .getByRole("radiogroup")
    .getByText(spell ? "Cast" : "Attack")
    .click();
  if (spell) {
    await panel.locator("[name=spell]").fill(spell);
    await panel.locator("[name=time]").fill("3");
    await panel.locator("[name=target]").selectOption({ label: "Orc" });
  }
  if (await player.getByLabel("For next round").count()) await player.getByLabel("For next round").check();
  await player.locator("[data-action=ready]").click();
  await expect(panel).toHaveCount(0);
}

/** Loads the dice on every seat, since it is not the test's business which of them rolls. */
async function loadDice(pages: Page[], faces: number, rolls: number[]) {
  for (const page of pages) {
    await page.evaluate(([n, left]) => void (CONFIG.Dice.randomUniform = () => 1 - (left.shift()! - 0.5) / n), [
      faces,
      rolls,
    ] as const);
  }
}

async function roll(gm: Page, player: Page, { by, faces }: Die, [hers, his]: [number, number]) {
  if (by === "side") {
    await loadDice([gm], faces, [hers, his]);
    return press(gm, "Roll and begin");
  }
  await loadDice([gm, player], faces, [hers]);
  await press(player, "Roll my die");
  await expect(tracker(gm).getByLabel("Initiative die of Ann")).toHaveValue(String(hers));
  await loadDice([gm], faces, [his]);
  await press(gm, "Roll the rest");
}

async function play(gm: Page, player: Page, round: number, stop: string) {
  const [what, time, cost] = stop.split(/ @ | for /) as [string, string, string?];
  await expect(now(gm)).toContainText(what);
  for (const page of [gm, player]) {
    await expect(tracker(page).locator(".blow-tracker-title h3")).toHaveText(`Round ${round}`);
    await expect(presentTime(page)).toContainText(new RegExp(`${time}\\b`, "i"));
  }
  if (what === "Recovers") return press(gm, "Next");
  if (what === "Orc") {
    await expect(bar(player).getByRole("button", { name: "Done" })).toHaveCount(0);
    return press(gm, "Miss");
  }
  await expect(now(player)).toContainText(what);
  if (cost) {
    await bar(player).getByLabel("Cost").fill(cost);
    await expect(bar(player).locator(".blow-bar-cost output")).toHaveText("Next blow at count 5");
  }
  await press(player, "Done");
  // A landing waits for the GM.
  if (what.endsWith("lands")) await press(gm, "Next");
}

for (const [rules, { die, oneBlow, rounds }] of Object.entries(SETS)) {
  test(`two rounds of ${rules}`, async ({ gm, player }) => {
    await setUp(gm, rules, { "Weapon of Ann": "mace", ...(!oneBlow && { "Blows of Orc": "2" }) });
    await declare(player);
    await expect(tracker(gm).locator(".blow-declarer", { hasText: "Ann" })).toContainText(/Mace\s+Ready/);
    await gm.locator("#combat [data-action=startCombat]").click();

    for (const [index, round] of rounds.entries()) {
      if (round.dice) {
        if (index === 1) await declare(player, "Sleep");
        await roll(gm, player, die!, round.dice);
      }
      for (const stop of round.stops) {
        // Rules that do not stop between rounds take her next declaration while this round runs.
        if (index === 0 && !rounds[1].dice && stop === round.stops.at(-1)) await declare(player, "Sleep");
        await play(gm, player, index + 1, stop);
      }
    }
    for (const page of [gm, player]) await expect.poll(async () => (await viewOn(page)).round).toBe(3);
  });
}
