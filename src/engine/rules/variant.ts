import * as v from "valibot";
import { defined } from "../../util/index.ts";
import { fields, maybe, read, readText, text, typed, weapons, type Schema } from "../input/index.ts";
import { at, type Variant } from "../model/index.ts";
import { readOptions } from "./options.ts";
import { findRules } from "./registry.ts";

const variantFields = fields({
  id: typed((input) => findRules(readText(input)).id),
  name: maybe(text),
  options: maybe(v.unknown()),
  weapons: maybe(weapons),
});

/** A set of rules by its id alone, or with its options. */
export const variant: Schema<Variant> = typed((input) => {
  const given = read(variantFields, typeof input === "string" ? { id: input } : input);
  const options =
    given.options === undefined ? {} : at("options", () => readOptions(findRules(given.id), given.options));
  return defined({ ...given, options: Object.keys(options).length ? options : undefined });
});
