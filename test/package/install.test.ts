import { cpSync, existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, test } from "vitest";
import { WebSocket } from "ws";
import { ROOT } from "../../tools/root.ts";
import { copyOfCheckout, run, scratch, start } from "./scratch.ts";

const PROGRAM = `import { readFightFile, playFightFile, briefOf, type Fight } from "blow-by-blow/engine";
const read = readFightFile({ rules: "multiplexor", combatants: [{ id: "ann", blows: 2 }], rounds: [{}] });
const played = read.ok ? playFightFile(read.file) : read;
if (played.ok) {
  const fight: Fight = played.fight;
  // @ts-expect-error It would pass if the types had been lost.
  const wrong: string = fight.round.number;
  console.log(briefOf(fight).join());
}`;

async function packed() {
  const copy = await copyOfCheckout({ withDependencies: true });
  const name = (await run(copy, "npm", "pack", "--silent")).trim().split("\n").at(-1);
  return join(copy, name);
}

async function committed() {
  const copy = await copyOfCheckout();
  const author = ["-c", "user.name=Test", "-c", "user.email=test@example.invalid", "-c", "commit.gpgsign=false"];
  await run(copy, "git", "init", "--quiet");
  await run(copy, "git", "add", "--all");
  await run(copy, "git", ...author, "commit", "--quiet", "--message", "The tracked files");
  return `git+${pathToFileURL(copy)}`;
}

/** The world as the server first tells it to the player's seat. */
function worldAt(url) {
  const socket = new WebSocket(`${url.replace("http", "ws")}/socket?user=player`);
  return new Promise((resolve, reject) => socket.once("message", resolve).once("error", reject))
    .then(String)
    .finally(() => socket.close());
}

test.each([
  ["npm pack", packed],
  ["a git URL", committed],
])("the package installs from %s", { timeout: 1_200_000 }, async (_way, source) => {
  const home = scratch();
  writeFileSync(join(home, "package.json"), JSON.stringify({ private: true, type: "module" }));
  await run(home, "npm", "install", "--prefer-offline", "--no-audit", "--no-fund", await source());
  expect(["vite", "tsx"].filter((tool) => existsSync(join(home, "node_modules", tool)))).toEqual([]);
  const npx = ["npx", "--no-install", "blow-by-blow"];

  cpSync(join(ROOT, "samples/lizard-men.json"), join(home, "fight.json"));
  const brief = await run(home, ...npx, "play", "--brief", "fight.json");
  expect(brief).toBe(readFileSync(join(ROOT, "samples/lizard-men.txt"), "utf8"));

  writeFileSync(join(home, "program.ts"), PROGRAM);
  const tsc = join(ROOT, "node_modules/typescript/bin/tsc");
  await run(home, process.execPath, tsc, "--strict", "--module", "nodenext", "--skipDefaultLibCheck", "program.ts");
  expect(await run(home, process.execPath, "program.js")).toBe("1 0 ann:blow,1 10 ann:blow\n");

  for (const fight of [[], ["--fight", "fight.json"]]) {
    const output = start(home, ...npx, "--no-open", "--port", "0", ...fight);
    await expect.poll(output, { timeout: 180_000 }).toContain("Ctrl+C");
    const [url] = /http:\/\/[\d.:]+/.exec(output());
    const page = await (await fetch(`${url}/?user=gm`)).text();
    const linked = [...page.matchAll(/(?:src|href)="([^"?]+\.(?:js|css))"/g)].map(([, path]) => path);
    expect(linked).toContain("client.js");
    const module = "modules/blow-by-blow/dist/blow-by-blow.js";
    for (const path of [...linked, module, "practice/samples/lizard-men", "practice/portraits/1.svg", ""])
      expect((await fetch(new URL(path, url))).status, path).toBe(200);
    expect((await worldAt(url)).includes("Djaron")).toBe(fight.length > 0);
  }
});
