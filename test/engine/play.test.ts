import { spawnSync } from "node:child_process";
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, describe, expect, it } from "vitest";
import { briefOf, exportFight, playFightFile, readFightFile, viewOf } from "../../src/engine/index.ts";
import { accepted, played } from "./table.ts";

const samples = readdirSync("samples")
  .filter((name) => name.endsWith(".json"))
  .map((name) => `samples/${name}`);
const text = (path: string) => readFileSync(path, "utf8");
const expected = (path: string) => text(path.replace(/json$/, "txt"));

describe.each(samples)("%s", (path) => {
  it("gives its moments, and so does its export", () => {
    const fight = played(text(path));
    expect(`${briefOf(fight).join("\n")}\n`).toBe(expected(path));
    expect(briefOf(played(JSON.stringify(exportFight(fight))))).toEqual(briefOf(fight));
  });

  it("can be begun with the marker at its first event", () => {
    const { fight } = accepted(playFightFile(accepted(readFightFile(text(path))).file, "start"));
    const [{ time, who, kind }] = viewOf(fight).now;
    expect(expected(path).split("\n")[0].split(" ").slice(1)).toEqual(expect.arrayContaining([time, `${who}:${kind}`]));
    expect(briefOf(fight)).toEqual([]);
  });
});

it("plays an export of the first release in which a blow was ended ahead of its moment", () => {
  const rulings = [
    { played: 0, do: { type: "next", events: ["1.1.c"] } },
    { played: 2, do: { type: "result", event: "1.1.b", hit: true } },
  ];
  const combatants = [{ id: "a" }, { id: "b", side: "foes" }, { id: "c", side: "foes" }];
  const file = { rules: "segments", combatants, rounds: [{ dice: { party: 1, foes: 2 }, rulings }] };
  expect(briefOf(played(JSON.stringify(file)))).toEqual(["1 1 a:blow", "1 2 b:blow c:blow"]);
});

describe("npm run play", () => {
  const folder = mkdtempSync(join(tmpdir(), "play-"));
  afterAll(() => rmSync(folder, { recursive: true }));
  const saved = (name: string, content: string | Buffer) => {
    writeFileSync(join(folder, name), content);
    return join(folder, name);
  };
  const play = (...words: string[]) =>
    spawnSync(process.execPath, ["--import", "tsx", "tools/play.ts", ...words], { encoding: "utf8" });
  const throughNpm = (...words: string[]) =>
    spawnSync("npm", ["run", "-s", "play", "--", ...words], { encoding: "utf8", shell: process.platform === "win32" });

  it("heads each of several files with its name", () => {
    const stdout = samples.map((path) => `# ${path}\n${expected(path)}`).join("");
    expect(throughNpm("--brief", ...samples)).toMatchObject({ status: 0, stdout, stderr: "" });
  });

  it("reads a single file as Windows saves it, with no heading", () => {
    const path = saved("wide.json", Buffer.from(`\ufeff${text(samples[0]).replaceAll("\n", "\r\n")}`, "utf16le"));
    expect(play(path, "--brief")).toMatchObject({ status: 0, stdout: expected(samples[0]) });
  });

  it("prints a fight for people to read", () => {
    const { stdout } = play("samples/lizard-men.json");
    expect(stdout).toContain("Round 1: Segment of action (AD&D 1e) (Party 4, Lizards 3)");
    expect(stdout).toContain("Segment 7  Higgins: Backstab → Lizard man 4  [die 4 + move 3 + dagger 0 = 7]");
  });

  it("names each bad file with its place and cause, plays the others, and exits with 1", () => {
    const bad = saved("bad.json", '{"rules": "osric", "combatants": [{"id": "a"}], "rounds": [{}]}');
    const absent = join(folder, "absent.json");
    expect(play("--brief", bad, samples[0], absent, folder)).toMatchObject({
      status: 1,
      stdout: `# ${samples[0]}\n${expected(samples[0])}`,
      stderr: `${bad}: rounds[0].dice: The die for “party” is missing.\n${absent}: There is no such file.\n${folder}: This is a folder, not a file.\n`,
    });
  });

  it("says how it is used when given an unknown flag", () => {
    expect(play("--breif", samples[0])).toMatchObject({
      status: 1,
      stdout: "",
      stderr: expect.stringMatching(/^Unknown flag --breif\.\n\nUsage/),
    });
  });
});
