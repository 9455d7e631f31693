import { sampleText } from "../../tools/practice/table.ts";
import { bar, now, press } from "./bar.ts";
import { viewOn, whoIsOut } from "./fight-state.ts";
import { expect, test } from "./table.ts";

declare const CONFIG: { Dice: { randomUniform(): number } };
declare const inputs: string[];

const { rounds, ...opening } = JSON.parse(sampleText("lizard-men"));
const nameOf = (id: string): string => opening.combatants.find((each: { id: string }) => each.id === id).name;

test.use({ setup: { fight: opening } });

test("the lizard men's round takes the GM at most 9 clicks and keys", async ({ gm, player }) => {
  await gm.evaluate(() => {
    Object.assign(window, { inputs: [] });
    for (const type of ["pointerdown", "keydown"]) window.addEventListener(type, () => inputs.push(type), true);
    const faces = [4, 3];
    CONFIG.Dice.randomUniform = () => 1 - (faces.shift()! - 0.5) / 6;
  });

  const panel = player.locator(".blow-panel");
  for (const id of ["djaron", "higgins", "otho", "lucius", "oceanus", "richmond"]) {
    const { action, label, time, move, target } = rounds[0].declare[id];
    const row = player.locator("#combat .blow-declarer", { hasText: nameOf(id) });
    await row.locator("[data-action=declareFor]").click();
    await expect(panel.locator("[name=who] :checked")).toHaveText(nameOf(id));
    await panel.getByRole("radiogroup").getByText(new RegExp(action, "i")).click();
    if (move) await panel.getByRole("button", { name: "More", exact: true }).click();
    if (time) await panel.locator("[name=spell]").fill(label);
    if (time) await panel.locator("[name=time]").fill(time);
    if (move) await panel.locator("[name=move]").fill(String(move));
    if (target) await panel.locator("[name=target]").selectOption({ label: nameOf(target) });
    // With More shut, choosing a target declares.
    if (time || move || !target) await player.locator("[data-action=ready]").click();
    await expect(row).toContainText("Ready");
  }

  const tracker = gm.locator("#combat");
  const done = async (...names: string[]) => {
    for (const name of names) {
      await expect(now(player)).toContainText(name);
      await press(bar(player), "Done");
    }
  };

  await expect(tracker).toContainText("6 of 6 ready");
  await press(tracker, "Declare for all 5");
  await expect(tracker).toContainText("5 of 5 ready");
  await press(bar(gm), "Roll and begin");
  await expect(now(gm)).toContainText("Lizard man ×5");
  await press(bar(gm), "Next");
  await done("Richmond");
  await expect(now(gm)).toContainText("Lizard man ×5");
  await press(bar(gm), "Next");
  await done("Begins casting Sleep", "Richmond");

  await expect(now(gm)).toContainText("Sleep lands");
  await press(bar(gm), "Affects…");
  const menu = gm.locator(".blow-menu");
  await expect(menu).toContainText("With no level, it lasts until you end it.");
  await menu.getByLabel("Lizards").click();
  await menu.getByLabel("Lizard man 4").click();
  await menu.getByRole("button", { name: "Apply to 4" }).click();
  await expect.poll(() => whoIsOut(player)).toEqual([1, 2, 3, 5].map((n) => `Lizard man ${n}: Asleep`));

  await done("Otho", "Oceanus");
  await expect(now(gm)).toContainText("Lizard man 4");
  await press(bar(gm), "Hit");
  await done("Lucius", "Higgins");
  await expect.poll(() => viewOn(gm)).toMatchObject({ round: 2, phase: "declare" });

  const { length } = await gm.evaluate(() => inputs);
  test.info().annotations.push({ type: "GM's clicks and keys", description: String(length) });
  expect(length).toBe(9);
});
