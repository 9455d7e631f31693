import { expect, test } from "vitest";
import { ID, idFor } from "./seats.ts";
import { underSystem } from "./system-table.ts";

test("blows typed for a player's character go on its actor, and come off again with Undo", async () => {
  const { gm, must, token } = await underSystem("ose", { users: ["gm"] });
  const kept = (name) => gm.game.actors.get(token(gm, name).document.actorId).getFlag(ID, "stats")?.blows;
  const type = (name, blows) => must({ type: "edit", edit: { [idFor(name)]: { stats: { blows } } } });
  await type("Orc 1", 3);
  await type("Brunna", "3/2");
  await type("Brunna", 2);
  expect([kept("Brunna"), kept("Orc 1")]).toEqual(["2", undefined]);
  await must({ type: "undo" });
  expect(kept("Brunna")).toBe("3/2");
  await must({ type: "undo" });
  expect(kept("Brunna")).toBeUndefined();
});
