import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { expect, test } from "vitest";

const read = (name) => readFileSync(new URL(`../../dist/${name}`, import.meta.url), "utf8");

test("the script that every world loads at start-up is within 70 kB gzipped", () => {
  const files = new Set(["blow-by-blow.js"]);
  for (const file of files)
    for (const [, imported] of read(file).matchAll(/\b(?:from|import)\s*"\.\/([^"]+)"/g)) files.add(imported);
  const bytes = [...files].reduce((sum, file) => sum + gzipSync(read(file)).length, 0);
  expect([...files].some((file) => read(file).includes("i18nInit"))).toBe(true);
  expect(bytes).toBeLessThanOrEqual(70_000);
});
