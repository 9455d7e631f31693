import { fromMenu } from "./bar.ts";
import { idOf, playTo, send, viewOf } from "./round-table.ts";
import { expect, test } from "./table.ts";

const NAMES = ["Hobgoblin Captain", "Hobgoblin Archer", "Goblin", "Goblin"];
const combatants = [
  { id: "brad", name: "Brad", side: "party", blows: 6, dexterity: 18 },
  ...NAMES.map((name, i) => ({ id: `f${i}`, name, side: "foes", blows: 1, dexterity: 12 - i })),
];

test("the strip and the tracker tell namesakes apart, fold a run, and say what is next", async ({ openGmTable }) => {
  const { gm, load } = await openGmTable({
    fight: { rules: "multiplexor", combatants, rounds: [{ declare: { f0: { action: "move", pace: 5 } } }] },
  });
  const names = gm.locator("#blow-strip .blow-strip-name > .blow-clip:visible");
  await expect(gm.locator("#blow-strip")).toContainText(/H\. Archer|Hobgoblin Archer/);
  expect(
    await names.evaluateAll((all) =>
      all.filter((each) => each.scrollWidth > each.clientWidth).map((each) => each.textContent),
    ),
  ).toEqual([]);
  await expect(gm.locator("#combat .blow-row-name", { hasText: /^Goblin/ })).toHaveText(["Goblin 1", "Goblin 2"]);

  const heading = gm.locator("#combat .blow-tracker-time", { hasText: "Seconds 1 to 3" });
  const row = heading.locator("+ li");
  await expect(row).toContainText("Moves 15 ft");
  await playTo(gm, NAMES[0], "1");
  await expect(row).toHaveAttribute("data-state", "now");
  await expect(row.locator("+ li + li")).toContainText("Brad");
  await expect(gm.locator(".blow-strip-card[data-size=usual]").first()).toContainText("Brad");
  await send(gm, { type: "next" });
  await expect(row).toHaveAttribute("data-state", "played");
  await expect(row).toContainText("Moves 15 ft");

  await load("lizard-men");
  await gm.evaluate(
    (id) =>
      game.combat.combatants
        .get(id)
        .actor.toggleStatusEffect("prone")
        .then(() => {}),
    await idOf(gm, "Lizard man 2"),
  );
  await expect(gm.locator("#combat .blow-row[aria-current] .blow-row-effects")).toHaveAccessibleName("Prone ×1");

  const casting = { action: "cast", label: "Web", time: 5 };
  await load({
    rules: "segments",
    combatants,
    rounds: [{ declare: { f0: casting, f1: casting }, dice: { party: 4, foes: 2 } }],
  });
  await playTo(gm, "Goblin 1", "2");
  await fromMenu(gm, /^Spoil Hobgoblin Archer/);
  await expect(gm.locator(".blow-bar")).toContainText("Hobgoblin Archer loses Web");

  await load("count-up");
  const isLast = ({ page, position }) => page.events[position + 1].round > page.number;
  while (!isLast(await viewOf(gm))) await send(gm, { type: "next" });
  const carried = await gm.locator("#combat .is-carried ~ .blow-row .blow-row-name").first().textContent();
  await expect(gm.locator(".blow-strip-card[data-size=usual]").first()).toContainText(carried);
});
