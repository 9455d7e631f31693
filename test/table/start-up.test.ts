import { readdirSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";

const DIST = new URL("../../dist/", import.meta.url);
const read = (name) => readFileSync(new URL(name, DIST), "utf8");
const scripts = () => readdirSync(DIST).filter((name) => name.endsWith(".js"));

/** A script's text, with that of all that it cannot start without. */
function withImports(name) {
  const files = new Set([name]);
  for (const file of files)
    for (const [, imported] of read(file).matchAll(/\b(?:from|import)\s*"\.\/([^"]+)"/g)) files.add(imported);
  return [...files].map(read).join("\n");
}

test("the module is at most eight scripts", () => {
  expect(scripts().length).toBeLessThanOrEqual(8);
});

test("a world with no fight loads none of the views, and a fight loads them all at once", () => {
  const start = withImports("blow-by-blow.js");
  const play = withImports(scripts().find((name) => name.startsWith("play-")));
  expect(start).toContain("i18nInit");
  for (const view of ["blow-strip", "blow-declare-", "blow-board-", "blow-chart-", "blow-history-", "blow-menu"]) {
    expect(start.includes(view), view).toBe(false);
    expect(play.includes(view), view).toBe(true);
  }
  const later = new Set([...play.matchAll(/\bimport\(\W+(\w+)-/g)].map(([, name]) => name));
  expect([...later].sort()).toEqual(["batch", "play", "setup"]);
});
