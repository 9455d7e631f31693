import { axeFindings, expect, test } from "./table.ts";

const orcs = [1, 2, 3].map((number) => ({ id: `o${number}`, name: `Orc ${number}`, side: "foes" }));
const party = ["Aldric", "Brunna", "Maren"].map((name) => ({ id: name, name, side: "party" }));
test.use({
  setup: { fight: { rules: "osric", combatants: [...party, ...orcs], rounds: [{ dice: { party: 5, foes: 2 } }] } },
});

test("End Combat asks nothing, and the tracker then times what is still running", async ({ gm, player }) => {
  await gm.evaluate(async () => {
    const give = (names, terms) => {
      const who = game.combat.combatants.filter(({ name }) => names.test(name)).map(({ id }) => id);
      return game.modules.get("blow-by-blow").api.send({ type: "condition", who, ...terms });
    };
    await give(/Aldric|Brunna|Maren/, { label: "Blessed", lasts: "6 turns" });
    await give(/Orc/, { label: "Asleep", out: true, lasts: "25 rounds" });
    await give(/Brunna/, { label: "Burning", lasts: "2 rounds", every: "1 round", amount: "-1d6" });
    await give(/Maren/, { label: "Poison", lasts: "7 rounds", secret: true, then: { label: "Dead", out: true } });
    await game.combat.delete();
  });
  const list = gm.locator("#combat .blow-running");
  await expect(list.getByRole("listitem")).toHaveText([/Burning/, /Poison/, /Asleep/, /Blessed/]);
  await list.getByRole("button", { name: "+10 min" }).click();
  await expect(list.getByRole("status")).toHaveText([
    "Brunna · Burning: 2 × −1d6 hp",
    "Maren · Poison runs out. Dead?",
  ]);
  expect(await axeFindings(gm, ".blow-running")).toEqual([]);
  for (const name of ["Skip", "Saved"]) await list.getByRole("button", { name }).click();
  await expect(list.getByRole("listitem")).toHaveText([/Asleep.*15 min/, /Blessed.*50 min/]);
  await list.getByRole("button", { name: "Undo" }).click();
  await expect(list.getByRole("status")).toHaveText(["Maren · Poison runs out. Dead?"]);
  await expect(player.locator("body")).not.toContainText("Poison");
});
