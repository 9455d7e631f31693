import { unzipSync } from "fflate";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { briefOf, playFightFile } from "../../src/engine/index.ts";
import { manifestFor } from "../../tools/package/manifest.ts";
import { writeZip } from "../../tools/package/zip.ts";
import { ROOT } from "../../tools/root.ts";
import { openWorld } from "../host/harness/index.ts";
import { scratch } from "./scratch.ts";

const repository = "https://git.example/owner/name";
const readText = (...path) => readFileSync(join(...path), "utf8");

test("the zip holds what Foundry needs, and plays a founding fight from its welcome", async () => {
  const files = unzipSync(readFileSync(writeZip(ROOT, scratch())));
  const paths = Object.keys(files);
  const tops = new Set(paths.map((path) => path.split("/")[0]).filter((top) => top !== "README.md"));
  expect([...tops].sort()).toEqual(["LICENSE", "dist", "lang", "module.json", "styles", "templates"]);
  expect(paths).toContainEqual(expect.stringMatching(/^dist\/start-.*\.js\.map$/));

  const folder = scratch();
  for (const [path, bytes] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), bytes);
  }
  expect(JSON.parse(readText(folder, "module.json"))).toEqual(JSON.parse(readText(ROOT, "module.json")));
  const sources = paths.flatMap((path) => (path.endsWith(".map") ? JSON.parse(readText(folder, path)).sources : []));
  const bundled = new Set(sources.flatMap((source) => /.*node_modules\/((?:@[^/]+\/)?[^/]+)/.exec(source)?.[1] ?? []));
  expect(bundled).toContain("papaparse");
  const licences = readText(folder, "dist/THIRD-PARTY-LICENSES.md").split("\n## ");
  for (const name of bundled) expect(licences.find((each) => each.startsWith(`${name} `))).toMatch(/permission/i);

  const world = await openWorld({ modules: [folder] });
  onTestFinished(() => world.close());
  const { document, game } = await world.connect("gm");
  document.querySelector("#blow-welcome [data-action=try][value=multiplexor]").click();
  await world.settle();
  const { api } = game.modules.get("blow-by-blow");
  const { combat } = game;
  const idOf = (name) => combat.combatants.getName(name).id;
  await combat.nextTurn();
  await combat.nextTurn();
  await combat.nextTurn();
  await api.send({ type: "hit", who: [idOf("Wilbur")] });
  await combat.nextTurn();
  await api.send({ type: "out", who: [idOf("Brad")] });
  while (combat.round === 1) await combat.nextTurn();
  await world.settle();
  const played = briefOf(playFightFile(JSON.parse(JSON.stringify(await api.exportFight()))).fight).join("\n");
  const named = played.replaceAll(idOf("Brad"), "brad").replaceAll(idOf("Wilbur"), "wilbur");
  expect(named).toBe(readText(ROOT, "samples/brad-and-wilbur.txt").trim());
  expect(world.errors).toEqual([]);
});

test("a release's zip and the manifest beside it have the repository's addresses", () => {
  const out = scratch();
  const tag = `v${JSON.parse(readText(ROOT, "package.json")).version}`;
  const inside = Buffer.from(unzipSync(readFileSync(writeZip(ROOT, out, { tag, repository })))["module.json"]);
  expect(inside.toString()).toBe(readText(out, "module.json"));
  expect(JSON.parse(inside.toString())).toMatchObject({
    manifest: `${repository}/releases/latest/download/module.json`,
    download: `${repository}/releases/download/${tag}/blow-by-blow.zip`,
  });
});

test.each([
  ["1.2.4", {}, "module.json has version 1.2.3, but package.json has 1.2.4"],
  ["1.2.3", { tag: "v1.2.30", repository }, "The tag is v1.2.30, but the version is 1.2.3"],
  ["1.2.3", { tag: "v1.2.3" }, "needs both"],
  ["1.2.3", { tag: "", repository: "" }, "needs both"],
  ["1.2.3", { tag: "1.2.3", repository: "owner/name" }, 'not "owner/name"'],
])("package %s with %j is refused", (version, release, message) => {
  expect(() => manifestFor({ version: "1.2.3" }, version, release)).toThrow(message);
});
