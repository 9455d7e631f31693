import { afterEach, expect, test } from "vitest";
import { idFor, openWorld } from "../host/harness/index.ts";

let world;
afterEach(async () => {
  expect(world.errors).toEqual([]);
  await world.close();
});

async function sitDown(given = {}, data = {}) {
  const settings = Object.fromEntries(Object.entries(given).map(([key, value]) => [`blow-by-blow.${key}`, value]));
  world = await openWorld({ modules: ["."], data: { ...data, settings } });
  const gm = await world.connect("gm");
  const find = (selector) => gm.document.querySelector(`.blow-house ${selector}`);
  return {
    gm,
    find,
    setting: (key) => gm.game.settings.get("blow-by-blow", key),
    async open(menu) {
      await new (gm.game.settings.menus.get(`blow-by-blow.${menu}`).type)().render({ force: true });
    },
    async press(name) {
      find(`[data-action=${name}]`).click();
      await world.settle();
    },
    async enter(selector, value) {
      Object.assign(find(selector), { value }).dispatchEvent(new gm.window.Event("input", { bubbles: true }));
      await world.settle();
    },
  };
}

const QUICK = { id: "multiplexor", name: "Quick", options: { roundSeconds: 12 } };

test("closing's options, and those of the sets with ranks and downward counts, are saved", async () => {
  const { open, press, enter, find, setting } = await sitDown({ welcomed: true });
  const variants = [
    { id: "osric", options: { ties: "speed", tieBlows: true, meleeRange: 15, closingStrikes: true } },
    { id: "speed-factor", options: { die: 12, spoiledBy: "hit" } },
    { id: "strike-ranks", options: { ranks: 10, reload: 3 } },
    { id: "count-down", options: { cost: 10, passes: true } },
    { id: "phases", options: { order: "magic-movement-missiles-melee", interleave: true } },
  ].map((each) => ({ ...each, name: `Our ${each.id}` }));
  await open("rules");
  for (const { id, name, options } of variants) {
    await enter("[name=choice]", id);
    await enter("[name=name]", name);
    for (const [key, value] of Object.entries(options)) {
      const field = `[data-option=${key}]`;
      if (value === true) find(field).click();
      else await enter(field, String(value));
    }
    await press("save");
  }
  expect(JSON.parse(setting("houseRules"))).toEqual(variants);
});

test("variants are renamed, copied and deleted, and the default follows", async () => {
  const orphan = { id: "chess", name: "Orphan", options: { clock: 5 } };
  const houseRules = JSON.stringify([QUICK, orphan]);
  const { open, press, enter, find, setting } = await sitDown({
    welcomed: true,
    houseRules,
    defaultRules: "house:Quick",
  });
  const list = () => JSON.parse(setting("houseRules"));
  await open("rules");
  await enter("[name=name]", "orphan");
  await press("save");
  expect(find("[role=status]").textContent).toContain("already have rules named");
  await enter("[name=name]", "Brisk");
  await enter("[data-option=roundSeconds]", "twelve");
  await press("save");
  expect(find(".blow-house-option").textContent).toContain("“twelve” is not a number.");
  expect(setting("houseRules")).toBe(houseRules);

  await enter("[data-option=roundSeconds]", "12");
  await press("rename");
  await press("copy");
  expect(list()).toEqual([{ ...QUICK, name: "Brisk" }, orphan, { ...QUICK, name: "Brisk (2)" }]);
  expect(setting("defaultRules")).toBe("house:Brisk");

  await enter("[name=choice]", "house:Brisk");
  await press("delete");
  expect([list().length, setting("defaultRules")]).toEqual([2, "multiplexor"]);
  await press("save");
  expect(list()[2]).toEqual({ ...QUICK, name: "Brisk" });
  await enter("[name=choice]", "house:Orphan");
  expect(find(".blow-house-panes").textContent).toContain("“chess”, which is not installed");
});

test("Save under a new name keeps the old variant, and a stale settings window cannot lose the default", async () => {
  const given = { welcomed: true, houseRules: JSON.stringify([QUICK]), defaultRules: "house:Quick" };
  const { gm, open, press, enter, setting } = await sitDown(given);
  const names = () => JSON.parse(setting("houseRules")).map(({ name }) => name);
  const chooseDefault = async (choice) => {
    await gm.game.settings.set("blow-by-blow", "defaultRules", choice);
    await world.settle();
  };
  await open("rules");
  await enter("[name=name]", "Slow");
  await press("save");
  expect([names(), setting("defaultRules")]).toEqual([["Quick", "Slow"], "house:Quick"]);

  await enter("[name=choice]", "house:Quick");
  for (const name of ["Brisk", "Swift"]) {
    await enter("[name=name]", name);
    await press("rename");
  }
  await chooseDefault("house:Quick");
  expect([names(), setting("defaultRules")]).toEqual([["Swift", "Slow"], "house:Swift"]);

  await chooseDefault("house:Unheard of");
  await gm.window.Combat.create({});
  expect(gm.notifications.at(-1).text).toContain("so this one has no timeline");
});

test("a double click on a weapon's bin removes one weapon", async () => {
  const { gm, open, find } = await sitDown({ welcomed: true });
  await open("weaponTable");
  for (const detail of [1, 2]) {
    find("[data-action=remove]").dispatchEvent(new gm.window.MouseEvent("click", { bubbles: true, detail }));
    await world.settle();
  }
  expect(find("[data-column=name]").value).toBe("dagger");
});

test("a set shows only its own options, and another module's go by their keys", async () => {
  const { gm, open, enter, press, setting } = await sitDown({ welcomed: true });
  gm.game.modules.get("blow-by-blow").api.registerRules({
    ...{ id: "drums", name: "Drums", unit: "count", uses: [], rank: () => [0] },
    options: [{ key: "beat", kind: "number", default: 2, least: 1, most: 9 }],
    clock: () => ({ length: 9, seconds: 9, segment: 1 }),
    place: (actors, { options }) => actors.map(({ id }) => ({ who: id, kind: "blow", time: options.beat, why: {} })),
  });
  await open("rules");
  const texts = (selector) => [...gm.document.querySelectorAll(selector)].map((each) => each.textContent);
  expect(texts(".blow-house-name")).toContain("Seconds in a round");
  expect(texts(".blow-house-name")).not.toContain("Faces of the die");
  await enter("[name=choice]", "drums");
  await enter("[data-option=beat]", "7");
  expect([texts(".blow-house-name")[0], texts(".blow-house-sample b")[0]]).toEqual(["beat", "Count 7"]);

  await enter("[name=choice]", "osric");
  await enter("[data-side=foes]", "1");
  await enter("[name=name]", "Wary");
  await press("save");
  expect(JSON.parse(setting("houseRules"))[0].options).toEqual({ surprisedOn: { party: 2, foes: 1, neutrals: 2 } });
});

test.each([
  ["rules", "houseRules", '[{"id":"osric","name":"Cut'],
  ["rules", "houseRules", "[null]"],
  ["weaponTable", "weapons", '{"axe":4}'],
])("the %s window does not save over %s that cannot be read: %s", async (menu, key, text) => {
  const { gm, open, press, enter, find, setting } = await sitDown({ welcomed: true, [key]: text });
  await open(menu);
  await enter("input[type=text]", "New");
  await press("save");
  expect(find("[role=alert]").textContent).toContain("cannot be read");
  expect(setting(key)).toBe(text);
  await press("setAside");
  await press("save");
  expect(gm.record.files[0].data).toBe(text);
  expect(JSON.parse(setting(key))[0].name).toBe("New");
});

test("the welcome comes to the GM alone, writes nothing by appearing, and comes once", async () => {
  const { gm, find, press } = await sitDown();
  const player = await world.connect("player");
  expect([!!find("select"), player.document.querySelector(".blow-house"), world.writes]).toEqual([true, null, []]);
  await press("done");
  await gm.reload();
  await world.settle();
  expect(find("select")).toBeNull();
});

test.each(["closing the welcome", "deleting the encounter"])("a sample leaves no trace after %s", async (way) => {
  const scenes = [{ _id: idFor("scene"), name: "Cave", active: true, tokens: [{ name: "Brad" }, { name: "Otho" }] }];
  const combats = [{ _id: idFor("real"), active: true, scene: idFor("scene") }];
  const { gm, find, press } = await sitDown({ chatSummary: true }, { scenes, combats });
  await press("try");
  find("[data-action=try][value=segments]").click();
  await world.settle();
  expect([gm.game.combats.size, gm.game.combat.combatants.size]).toEqual([2, 11]);
  expect(gm.game.combat.combatants.some(({ tokenId }) => tokenId)).toBe(false);
  while (gm.game.combat.round < 3) await gm.game.combat.nextTurn();

  await gm.reload();
  await world.settle();
  await (way === "closing the welcome" ? press("done") : gm.game.combat.delete());
  await world.settle();
  expect(gm.game.combats.map(({ id, active }) => [id, active])).toEqual([[idFor("real"), true]]);
  expect([gm.game.messages.size, gm.game.time.worldTime]).toEqual([0, 0]);
});
