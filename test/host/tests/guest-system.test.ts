import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { idFor, openWorld } from "../harness/index.ts";
import { sampleModule, testWorld } from "./table.ts";
import { click, press, texts } from "./ui-input.ts";

const system = { folder: "test/host/guests/skirmish" };
const club = { _id: idFor("club"), name: "Club", type: "weapon" };
const data = {
  actors: [
    { _id: idFor("ann"), name: "Ann", type: "hero", system: { agility: 13 }, ownership: { default: 2 } },
    { _id: idFor("orc"), name: "Orc", type: "monster", items: [club] },
    { _id: idFor("cart"), name: "Cart", type: "cart" },
  ],
  scenes: [{ name: "Cave", active: true, tokens: [{ _id: idFor("token"), name: "Orc 1", actorId: idFor("orc") }] }],
};

async function skirmish(options = {}) {
  const world = await testWorld({ system, data, ...options });
  const gm = await world.connect("gm");
  const open = async (actor) => (actor.sheet.render(true), await world.settle(), actor.sheet.element[0]);
  return { world, gm, open, ann: gm.game.actors.getName("Ann"), token: gm.window.canvas.tokens.get(idFor("token")) };
}

describe("a game system in a folder", () => {
  it("gives its actors their template, then their model, and prepares them afresh at each change", async () => {
    const { world, gm, ann, token } = await skirmish();
    expect(gm.game.documentTypes.Item).toEqual(["base", "weapon", "spell"]);
    expect(token.actor.toObject().system).toEqual({
      hp: { value: 4, max: 6 },
      scores: { dex: 9 },
      tongues: ["Common"],
    });
    expect(token.actor.items.contents[0].system).toEqual({ damage: "1d6" });
    expect([ann.system.scores.bonus, ann.system.load]).toEqual([3, 0]);

    await ann.createEmbeddedDocuments("Item", [club]);
    await ann.update({ system: { hp: { value: "2.6", max: -1 }, "scores.dex": 8, unknown: 1 } });
    expect(world.writes.at(-1).entries[0].system).toEqual({ hp: { value: 3, max: 0 }, scores: { dex: 8 } });
    expect([ann.system.scores.bonus, ann.system.load]).toEqual([-2, 1]);
  });

  it("opens its own sheet, which saves what is typed and keeps its tab", async () => {
    const { world, gm, ann, open } = await skirmish();
    const sheet = await open(ann);
    expect(texts(gm, ".skirmish output, .skirmish nav .active")).toEqual(["SKIRMISH.Untranslated", "3"]);
    click(sheet, "nav [data-tab=gear]");
    const field = Object.assign(sheet.querySelector("input"), { value: "2" });
    field.dispatchEvent(new gm.window.Event("change", { bubbles: true }));
    await world.settle();
    expect(world.read(ann.uuid).system.hp).toEqual({ value: 2 });
    expect(field.isConnected).toBe(false);
    expect(texts(gm, ".skirmish nav .active")).toEqual(["Gear"]);

    press(gm, "Escape");
    await world.settle();
    await ann.update({ name: "Anne" });
    await world.settle();
    expect(texts(gm, ".skirmish")).toEqual([]);
    expect(gm.game.actors.getName("Cart").sheet.constructor.name).toBe("PlainActorSheet");
  });

  it("locks the sheet for an observer, and keeps it from a stranger", async () => {
    const { world, open } = await skirmish();
    const { game } = await world.connect("player");
    expect((await open(game.actors.getName("Ann"))).querySelector("input").disabled).toBe(true);
    expect(await open(game.actors.getName("Orc"))).toBeUndefined();
  });

  it.each([13, 14])("rolls through its dialog, and applies damage from the card's menu, in %i", async (generation) => {
    const { world, gm, token, open } = await skirmish({ generation });
    world.queueDice(3);
    click(await open(token.actor), ".item-name");
    await world.settle();
    click(gm.document, ".dialog [data-button=roll]");
    await world.settle();
    expect(gm.game.messages.contents[0].speaker).toMatchObject({ token: token.id, scene: null });

    token.control();
    click(gm.document, ".chat-message .damage", "contextmenu");
    expect(texts(gm, "#context-menu li")).toEqual(["Apply damage"]);
    click(gm.document, "#context-menu li");
    await world.settle();
    expect([token.actor, token.document.baseActor].map(({ system }) => system.hp.value)).toEqual([1, 4]);
    expect(gm.warnings).toContain('Guest skirmish: Actor has no field "bleeding", so it was dropped.');
  });

  it("is forgiven what a module beside it is still refused", async () => {
    const script = `globalThis.tries = [
      () => foundry.appv1,
      () => Dialog,
      () => new Roll(""),
      () => game.actors.getName("Ann").mood,
      () => game.actors.getName("Ann").update({ bleeding: true }),
      () => foundry.applications.handlebars.renderTemplate("/modules/sample/own.hbs"),
      () => foundry.applications.handlebars.renderTemplate("modules/sample/own.hbs"),
    ];`;
    const files = { "main.js": script, "own.hbs": '{{localize "SAMPLE.Untranslated"}}' };
    const { gm, ann, open } = await skirmish({ modules: [sampleModule({ esmodules: ["main.js"] }, files)] });
    await open(ann);
    expect(gm.warnings).toContainEqual(expect.stringContaining("Guest skirmish: SkirmishActor#mood is not modelled"));
    const outcomes = await Promise.allSettled(gm.window.tries.map(async (attempt) => attempt()));
    const reasons = ["deprecated", "deprecated", "empty", "not modelled", "no field", "slash", "is missing"];
    expect(outcomes.map(({ reason }) => reason?.message)).toEqual(
      reasons.map((words) => expect.stringContaining(words)),
    );
  });

  it("is refused if it is missing, is no system, or has not been built", async () => {
    const folder = sampleModule();
    await expect(openWorld({ system: { folder: join(folder, "absent") } })).rejects.toThrow("folder does not exist");
    await expect(openWorld({ system: { folder } })).rejects.toThrow("has no system.json");
    const manifest = { id: "raw", title: "Raw", version: "1", esmodules: ["dist/raw.js"] };
    writeFileSync(join(folder, "system.json"), JSON.stringify(manifest));
    await expect(openWorld({ system: { folder } })).rejects.toThrow(
      /dist\/raw\.js, which is missing\. Build the system/,
    );
  });
});
