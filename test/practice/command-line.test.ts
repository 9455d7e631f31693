import { chmodSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, describe, expect, it, onTestFinished } from "vitest";
import { castFight } from "../../tools/practice/cast.ts";
import { readFlags } from "../../tools/practice/flags.ts";
import { sampleText } from "../../tools/practice/table.ts";
import { findChromium } from "../../tools/setup/chromium.js";
import { runPractice } from "./command.ts";

const folder = mkdtempSync(join(tmpdir(), "practice-"));
afterAll(() => rmSync(folder, { recursive: true }));

async function refusal(...flags) {
  const { output, status, stop } = await runPractice(...flags);
  stop();
  expect(status).toBe(1);
  expect(output.trim().split("\n")).toHaveLength(1);
  return output;
}

describe("the practice table's flags", () => {
  it("are all read", () => {
    const argv = "--port 8 --no-open --fight f --generation=14 --module a --module b --system rerolls".split(" ");
    expect(readFlags(argv)).toEqual({
      ...{ port: 8, open: false, fight: "f", generation: 14, modules: ["a", "b"], help: false },
      system: { id: "rerolls", fake: "rerolls" },
    });
  });

  it.each([
    ["--prot 1", /--prot.*--help/],
    ["--port", /--port.*missing/],
    ["--port 70000", /0 to 65535, not "70000"/],
    ["--port 1e3", /not "1e3"/],
    ["--generation 12", /13 or 14, not "12"/],
    ["--system=", /folder, or an id/],
    ["fight.json", /fight\.json/],
  ])("refuse %s", (line, message) => expect(() => readFlags(line.split(" "))).toThrow(message));
});

describe("the practice table's command", () => {
  it("serves on 127.0.0.1, and says when its port is taken", async () => {
    const { url, stop } = await runPractice("--port", "0");
    onTestFinished(stop);
    const { hostname, port } = new URL(url);
    expect(hostname).toBe("127.0.0.1");
    expect(await (await fetch(url)).text()).toContain("a stand-in, not Foundry");
    expect(await refusal("--port", port)).toContain(`Port ${port} is already in use`);
  });

  it("names a bad fight file or module folder in one line", async () => {
    const file = join(folder, "bad.json");
    writeFileSync(file, '{"rules": "chess", "combatants": [{"id": "a"}]}');
    expect(await refusal("--port", "0", "--fight", file)).toMatch(/bad\.json: .*chess/);
    expect(await refusal("--port", "0", "--fight", join(folder, "absent.json"))).toContain("absent.json: ");
    expect(await refusal("--port", "0", "--module", folder)).toContain("module.json");
  });

  it("begins a fight under a game system from a folder, and blames a bad folder rather than the fight", async () => {
    const flags = ["--port", "0", "--fight", "samples/lizard-men.json", "--system"];
    const { output, url, stop } = await runPractice(...flags, "test/host/guests/skirmish");
    onTestFinished(stop);
    expect(output).toContain("It runs the code of A small game system 1.0.0.");
    expect((await fetch(`${url}/systems/skirmish/main.js`)).ok).toBe(true);
    expect(await refusal(...flags, join(folder, "absent"))).toMatch(/^There is no game system at .*absent/);
  });
});

describe("casting a fight", () => {
  it("gives like creatures one actor", () => {
    const { roles } = castFight(sampleText("lizard-men"));
    expect(roles.filter(({ friendly }) => friendly)).toHaveLength(6);
    expect(roles.at(-1)).toMatchObject({ name: "Lizard man", friendly: false, figures: { length: 5 } });
  });

  it("finds a place of its own on the map for each of a crowd", () => {
    const combatants = Array.from({ length: 200 }, (_, n) => ({ id: `c${n}`, side: n % 2 ? "b" : "a" }));
    const { roles, map } = castFight(JSON.stringify({ rules: "multiplexor", combatants, rounds: [{}] }));
    const figures = roles.flatMap((role) => role.figures);
    expect(new Set(figures.map(({ x, y }) => `${x} ${y}`)).size).toBe(200);
    expect(figures.filter(({ x, y }) => x < 0 || x >= map.width || y >= map.height)).toEqual([]);
  });
});

describe("finding Chromium", () => {
  it("prefers the setting to PATH, and refuses a setting that is no program", () => {
    const program = join(folder, "chromium");
    writeFileSync(program, "");
    chmodSync(program, 0o755);
    expect(findChromium({ PATH: folder })).toBe(program);
    expect(findChromium({ PATH: folder, CHROMIUM_PATH: process.execPath })).toBe(process.execPath);
    expect(() => findChromium({ CHROMIUM_PATH: folder })).toThrow(/CHROMIUM_PATH .* not a program/);
  });
});
