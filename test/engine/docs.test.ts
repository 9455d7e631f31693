import { readFileSync } from "node:fs";
import { expect, it } from "vitest";
import { briefOf, findRules, optionSpecs } from "../../src/engine/index.ts";
import { SETS } from "./random-commands.ts";
import { played } from "./table.ts";

const text = (path: string) => readFileSync(path, "utf8");
const block = (page: string, language: string) => page.split(`\`\`\`${language}\n`)[1].split("\n```")[0];

it.each(SETS)("the page for %s shows what its sample plays, and each option with its default", (rules) => {
  const page = text(`docs/rules/${rules}.md`);
  expect(page).toMatch(/## A worked round[^]*## Credits\n\n\S/);
  const [sample] = /samples\/[\w-]+\.json/.exec(page);
  expect(block(page, "text").split("\n")).toEqual(briefOf(played(text(sample))));

  const rows = [...(page + text("docs/rules/common.md")).matchAll(/^\| `(\w+)` +\| (.*?) +\|/gm)];
  for (const { key, default: value } of optionSpecs(findRules(rules))) {
    const [usual, otherwise] = rows.find((row) => row[1] === key)[2].split(", but ");
    const shown = otherwise?.includes(`\`${rules}\``) ? otherwise.split(" ")[0] : usual;
    expect(shown.replaceAll("`", ""), key).toBe(typeof value === "boolean" ? (value ? "on" : "off") : String(value));
  }
});

it("the fight file's example plays as its page says", () => {
  const page = text("docs/fight-file.md");
  expect(briefOf(played(block(page, "json")))).toEqual(block(page, "text").split("\n"));
});
