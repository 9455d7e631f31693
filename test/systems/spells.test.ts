import { afterEach, expect, it, vi } from "vitest";
import { adapterFor } from "../../src/systems/index.ts";

afterEach(() => vi.unstubAllGlobals());

const heal = { type: "heal" };

it.each([
  ["dnd5e", { activities: { a: heal, b: { type: "save", damage: { parts: [] } } } }, true],
  ["dnd5e", { activities: { a: heal, b: { type: "save", damage: { parts: [{}] } } } }, undefined],
  ["dnd5e", { activities: { a: { type: "summon" } } }, undefined],
  ["dnd5e", {}, undefined],
  ["pf2e", { damage: {} }, true],
  ["pf2e", { damage: { 0: { kinds: new Set(["healing"]) } } }, true],
  ["pf2e", { damage: { 0: { kinds: ["damage", "healing"] } } }, undefined],
  ["pf2e", { damage: {}, overlays: { a: {} } }, undefined],
  ["pf2e", {}, undefined],
  ["ose", {}, undefined],
])("under %s, a spell of %j is harmless: %s", (id, system, harmless) => {
  expect(adapterFor(id).item({ type: "spell", system }, null).harmless).toBe(harmless);
});

it("ARS lists a compendium's memorised spell at once, has its sheet when that is loaded, and rolls an unspent slot", async () => {
  const web = { id: "web", documentName: "Item", type: "spell", runMacro: vi.fn() };
  vi.stubGlobal("fromUuidSync", () => ({ _id: "web", name: "Web" }));
  vi.stubGlobal("fromUuid", async () => web);
  const slot = { id: "web", name: "Web", uuid: "Compendium.ars.spells.Item.web" };
  const memorization = { arcane: { 2: [{ ...slot, cast: true }, slot] } };
  const [ars, actor] = [adapterFor("ars"), { items: new Map(), system: { spellInfo: { memorization } } }];
  expect(ars.spells(actor)).toEqual([{ id: "web", name: "Web" }]);
  await Promise.resolve();
  expect(ars.spells(actor)).toEqual([{ id: "web", name: "Web", item: web }]);
  ars.roll(web, actor)();
  expect(web.runMacro).toHaveBeenCalledWith({ actor, type: "arcane", level: "2", index: "1" });
});
