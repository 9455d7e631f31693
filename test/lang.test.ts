import { readdirSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";
import english from "../lang/en.json";

const keysOf = (table, prefix = "") =>
  Object.entries(table).flatMap(([key, value]) =>
    typeof value === "string" ? prefix + key : keysOf(value, `${prefix}${key}.`),
  );

const sources = ["src", "templates", "tools/play"]
  .flatMap((folder) => readdirSync(folder, { recursive: true }).map((name) => `${folder}/${name}`))
  .filter((path) => /\.(ts|hbs)$/.test(path))
  // Comments may name a key without using it.
  .map((path) => readFileSync(path, "utf8").replace(/\/\*[^]*?\*\/|^\s*\/\/.*$/gm, ""))
  .join("\n");

/** Keys written whole, and the fixed beginnings of those whose ends are computed. */
function mentions(text) {
  const found = [...text.matchAll(/["'`](BLOW\.[\w.-]*)(\$\{|["'`])/g)].filter(([, key]) => key !== "BLOW.");
  const isOpen = ([, key, end]) => end === "${" || key.endsWith(".");
  return {
    whole: found.filter((each) => !isOpen(each)).map(([, key]) => key),
    open: found.filter(isOpen).map(([, key]) => key),
  };
}

/** A computed key counts as used only if each of its computed parts is a word somewhere in the source. */
function faults(keys, text) {
  const { whole, open } = mentions(text);
  const words = new Set(text.match(/[\w-]+/g));
  const computed = (key) =>
    open.some(
      (start) =>
        key.startsWith(start) &&
        key
          .slice(start.length)
          .split(".")
          .every((part) => isWord(part)),
    );
  const isWord = (part) => words.has(part) || part.split("-").every((piece) => words.has(piece));
  return {
    missing: [
      ...new Set([
        ...whole.filter((key) => !keys.includes(key)),
        ...open.filter((start) => !keys.some((key) => key.startsWith(start))),
      ]),
    ],
    unused: keys.filter((key) => !whole.includes(key) && !computed(key)),
  };
}

test("no lang key is missing or unused", () => {
  expect(faults(keysOf(english), sources)).toEqual({ missing: [], unused: [] });
});

test("the check finds both kinds of fault", () => {
  const text =
    'say("BLOW.a.here"); say("BLOW.a.gone"); say(`BLOW.b.${kind}`); say(`BLOW.c.${kind}`); const kind = "big";';
  expect(faults(["BLOW.a.here", "BLOW.a.spare", "BLOW.b.big", "BLOW.b.small"], text)).toEqual({
    missing: ["BLOW.a.gone", "BLOW.c."],
    unused: ["BLOW.a.spare", "BLOW.b.small"],
  });
});
