import {
  appendFileSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  realpathSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { linkModule } from "../../tools/package/link.ts";
import { openWorld } from "../host/harness/index.ts";
import { copyOfCheckout, scratch, start } from "./scratch.ts";

function foundryFolder() {
  const folder = scratch();
  mkdirSync(join(folder, "Data/modules"), { recursive: true });
  return { folder, link: join(folder, "Data/modules/blow-by-blow") };
}

test.each(["", "Data", "Data/modules"])("links from the data folder's %j, in place of an old link", (inner) => {
  const [{ folder, link }, checkout] = [foundryFolder(), scratch()];
  symlinkSync(join(folder, "gone"), link, "junction");
  expect(linkModule(checkout, join(folder, inner))).toBe(link);
  expect(linkModule(checkout, folder)).toBe(link);
  expect(realpathSync(link)).toBe(checkout);
});

test("an installed module, and a folder that is not Foundry's, are left alone", () => {
  const [{ folder, link }, other] = [foundryFolder(), scratch()];
  mkdirSync(link);
  writeFileSync(join(link, "module.json"), "{}");
  expect(() => linkModule(scratch(), folder)).toThrow("is not a link");
  expect(() => linkModule(scratch(), other)).toThrow("is not a Foundry data folder");
  expect(() => linkModule(scratch(), join(other, "typo"))).toThrow("There is no folder");
  expect([readdirSync(link), readdirSync(other)]).toEqual([["module.json"], []]);
});

test("npm run link rebuilds when the source changes", { timeout: 300_000 }, async () => {
  const [{ folder, link }, checkout] = [foundryFolder(), await copyOfCheckout({ withDependencies: true })];
  const output = start(checkout, "npm", "run", "link", "--", folder);
  await expect.poll(output, { timeout: 140_000 }).toContain("built in");
  appendFileSync(join(checkout, "src/main.ts"), 'console.log("a change to the source");');
  const scripts = () => readdirSync(join(link, "dist")).filter((name) => name.endsWith(".js"));
  const rebuilt = () =>
    scripts().some((name) => readFileSync(join(link, "dist", name)).includes("a change to the source"));
  await expect.poll(rebuilt, { timeout: 140_000 }).toBe(true);
});

test("a hot-reloaded template is used from the next drawing", async () => {
  const world = await openWorld({ modules: ["."] });
  onTestFinished(() => world.close());
  const gm = await world.connect("gm");
  const path = "modules/blow-by-blow/templates/house/status.hbs";
  gm.Hooks.call("hotReload", { packageId: "blow-by-blow", extension: "hbs", path, content: "<p>Reloaded</p>" });
  const welcome = await gm.foundry.applications.instances.get("blow-welcome").render();
  expect(welcome.element.textContent).toContain("Reloaded");
});
