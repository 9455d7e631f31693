import { readdirSync, readFileSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { viewOf } from "../../src/engine/index.ts";
import { say, words } from "../../tools/words.ts";
import { SETS } from "./random-commands.ts";
import { forAnyFight } from "./random-fights.ts";
import { cast, Table } from "./table.ts";

const english = JSON.parse(readFileSync("lang/en.json", "utf8")).BLOW;
const sources = readdirSync("src/engine", { recursive: true })
  .filter((name) => name.endsWith(".ts"))
  .map((name) => ({ name, text: readFileSync(`src/engine/${name}`, "utf8") }));

/** The quoted words in the first group of each match. */
const quotedIn = (files, pattern: RegExp): string[] => [
  ...new Set(
    files.flatMap(({ text }) =>
      [...text.matchAll(pattern)].flatMap(([, part]) => [...part.matchAll(/"([\w.-]+)"/g)].map(([, word]) => word)),
    ),
  ),
];

describe("lang/en.json", () => {
  it("has words for every refusal in the engine", () => {
    const codes = [...quotedIn(sources, /\brefuse\(([^,{]*?)[,)](?! \?)/g), ...quotedIn(sources, /\bcode: ("\w+")/g)];
    expect(codes.length).toBeGreaterThan(50);
    expect(codes.filter((code) => !english.refusal[code])).toEqual([]);
  });

  it("has words for every term and note that the rules give", () => {
    const givers = sources.filter(({ name }) =>
      /^rules.(sets|sums|surprise)|^scheduling.(models|moving|events)|^commands.manual/.test(name),
    );
    const lists = /(uses: |systems: |choiceOption\(|tieRank\().*/g;
    const code = givers.map(({ text }) => ({ text: text.replace(lists, "") }));
    const keys = quotedIn(code, /(?:\[|\[[^[\]]*? \? |const key = .*? \? )("\w+"(?: : "\w+")?)/g);
    expect(keys.length).toBeGreaterThan(30);
    expect(keys.filter((key) => !english.term[key] && !english.why[key])).toEqual([]);
  });

  it("has every key that the engine names in full", () => {
    expect(quotedIn(sources, /("BLOW\.[\w.-]+")/g).filter((key) => say(key) === key)).toEqual([]);
  });

  it.each(SETS)("leaves no key or slot showing in any fight under %s", (rules) => {
    forAnyFight(rules, () => ({ fight }) => {
      const { page } = viewOf(fight);
      const said = page.events.flatMap((event) => [
        words.reason(event.why),
        words.deed(event),
        words.result(event),
        words.time(event, page.rules, 1),
      ]);
      expect(said.join()).not.toMatch(/BLOW|\{|undefined|NaN/);
    });
  });
});

it.each([
  ["segments", { weapon: "dagger", move: 3 }, { party: 4 }, "7 a:blow", "die 4 + move 3 + dagger 0 = 7"],
  ["segments", { blows: 2 }, { party: 4 }, "4 a:blow", "die 4 − several blows 2 + later blow 2 = 4"],
  ["segments", cast(2), { party: 4 }, "6 a:effect", "lands 2 after it begins"],
  ["osric", { action: "missile", reaction: 1 }, { party: 4 }, "3 a:blow", "die 4 − reaction 1 = 3"],
  ["individual", cast(3, { modifier: -1 }), { a: 4 }, "6 a:effect", "die 4 − modifier 1 + casting time 3 = 6"],
  ["count-up", { speed: 6 }, { a: 4 }, "10 a:blow", "last blow 4 + speed 6 = 10"],
  ["multiplexor", { blows: 6 }, undefined, "10/3 a:blow", "6 blows in 20 s: 20 × 1 ÷ 6"],
  ["multiplexor", { weapon: "spear" }, undefined, "0 a:blow", "Initiative: Dexterity 10 + length 9 = 19"],
])("gives the reason under %s for %j", (rules, a, dice, event, reason) => {
  expect(new Table(rules, { a: {} }).begin({ a }, dice).why(event)).toBe(reason);
});

it("shows an exact time as people read it", () => {
  const table = new Table("multiplexor", { a: { blows: 6 } }).begin();
  expect(words.time(table.event("10/3 a:blow"), viewOf(table.fight).page.rules)).toBe("3.33 s");
});

it.each([
  ["osric", { target: "b", distance: 50 }, "Closes in"],
  ["multiplexor", { target: "b", distance: 50 }, "Moves 5 ft"],
  ["osric", { action: "flee" }, "Flees"],
])("does not call a move an attack under %s for %j", (rules, a, deed) => {
  const table = new Table(rules, { a: { movement: 100 }, b: {} });
  table.begin({ a }, rules === "osric" ? { party: 4, foes: 2 } : undefined);
  expect(words.deed(viewOf(table.fight).page.events.find(({ who }) => who === "a"))).toBe(deed);
});
