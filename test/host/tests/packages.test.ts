import { describe, expect, it } from "vitest";
import { GENERATIONS, openWorld, quenchModule } from "../harness/index.ts";
import { sampleModule, testWorld } from "./table.ts";

const START_UP = `
  import { note } from "./note.js";
  note("script");
  for (const hook of ["init", "i18nInit", "setup", "ready"]) {
    Hooks.once(hook, () => note([hook, "combats" in game, "combat" in ui, game.ready].join(" ")));
  }
  Hooks.once("ready", async () => (await import("./chunk.js")).run());`;

const BATCH = `
  Hooks.on("quenchReady", (quench) => quench.registerBatch("sample.batch", ({ describe, it, before, after, assert, expect }) => {
    describe("outer", () => {
      before(() => (window.made = true));
      after(() => (window.made = false));
      it("passes", async () => assert.isTrue(window.made));
      it("fails", () => expect(1).to.equal(2));
      it("skips", function () { this.skip(); });
    });
  }, { displayName: "Sample" }));`;

describe.each(GENERATIONS)("packages in Foundry %i", (generation) => {
  it.each([true, false])("start in order, chunks and all (system first: %s)", async (systemLoadsFirst) => {
    const folder = sampleModule(
      { esmodules: ["dist/main.js"] },
      {
        "dist/main.js": START_UP,
        "dist/note.js": "export const note = (text) => (window.notes ??= []).push(text);",
        "dist/chunk.js": 'import { note } from "./note.js"; export const run = () => note("chunk");',
      },
    );
    const system = { id: "ose", script: () => void (window.notes ??= []).push("system") };
    const world = await testWorld({ generation, modules: [folder], system, switches: { systemLoadsFirst } });
    const { window, game } = await world.connect("gm");
    expect(window.notes).toEqual([
      ...(systemLoadsFirst ? ["system", "script"] : ["script", "system"]),
      "init false false false",
      "i18nInit false false false",
      "setup true false false",
      "ready true true true",
      "chunk",
    ]);
    expect([game.release.generation, game.system.id, game.modules.get("sample").active]).toEqual([
      generation,
      "ose",
      true,
    ]);
  });

  it("have their words, in English where a language lacks them", async () => {
    const languages = ["en", "de"].map((lang) => ({ lang, path: `${lang}.json` }));
    const files = {
      "en.json": '{"S.Hi": "Hello {name}", "S": {"Bye": "Bye"}}',
      "de.json": '{"S": {"Hi": "Hallo {name}"}}',
    };
    const world = await testWorld({ generation, language: "de", modules: [sampleModule({ languages }, files)] });
    const { i18n } = (await world.connect("gm")).game;
    expect([i18n.format("S.Hi", { name: "<b>" }), i18n.localize("S.Bye"), i18n.has("S.No")]).toEqual([
      "Hallo <b>",
      "Bye",
      false,
    ]);
    expect(() => i18n.localize("S.No")).toThrow('"S.No" is missing');
    expect(() => i18n.format("S.Hi")).toThrow("no value for {name}");
  });

  it("run a Quench batch", async () => {
    const modules = [sampleModule({ esmodules: ["main.js"] }, { "main.js": BATCH }), await quenchModule()];
    const { window } = await (await testWorld({ generation, modules })).connect("gm");
    const { stats, failures } = await window.quench.runBatches("sample.**");
    expect(stats).toEqual({ tests: 3, passes: 1, failures: 1, pending: 1 });
    expect(failures).toMatchObject([{ fullTitle: "Sample outer fails", err: { message: "expected 1 to equal 2" } }]);
    expect(window.made).toBe(false);
  });
});

it("names what is wrong with a module", async () => {
  await expect(openWorld({ modules: [sampleModule({ id: "a/b" })] })).rejects.toThrow("id: may hold only");
  await expect(openWorld({ modules: [sampleModule({}, { "module.json": "{" })] })).rejects.toThrow("Cannot read");
  await expect(openWorld({ modules: [sampleModule({ compatibility: { minimum: "14" } })] })).rejects.toThrow(
    "leaves out Foundry 13",
  );
  const world = await testWorld({ modules: [sampleModule({ esmodules: ["gone.js"], styles: ["gone.css"] })] });
  const { errors } = await world.connect("gm");
  expect(errors.splice(0)).toEqual([
    expect.stringContaining("gone.css is missing"),
    expect.stringContaining("gone.js is missing"),
  ]);
});
