import Handlebars from "handlebars";
import { readdirSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { HELPER_NAMES } from "./host/systems/names.ts";

const TAKEN = Object.values(HELPER_NAMES).flat();

/** The names that stand alone in braces, where a global helper would win over the template's own key. */
function bareNames(template) {
  const names = [];
  const visitor = new Handlebars.Visitor();
  visitor.MustacheStatement = ({ path }) => void names.push(path.original);
  visitor.accept(Handlebars.parse(template));
  return names;
}

test("no template's key has the name of a game system's helper", () => {
  expect(bareNames("{{#if a}}{{times}}{{this.pad}}{{/if}}")).toEqual(["times", "this.pad"]);
  const clashes = readdirSync("templates", { recursive: true })
    .filter((file) => file.endsWith(".hbs"))
    .flatMap((file) =>
      bareNames(readFileSync(`templates/${file}`, "utf8")).flatMap((name) =>
        TAKEN.includes(name) ? `${file}: ${name}` : [],
      ),
    );
  expect(clashes).toEqual([]);
});
