// Named house rules, and the file that they travel in.
import * as v from "valibot";
import { deepEqual } from "../../util/index.ts";
import { at, fold, foldWord, LIMITS, quoted, refuse, type Variant } from "../model/index.ts";
import { entriesOf, fields, listOf, read, typed, whole } from "../input/index.ts";
import { variant } from "../rules/index.ts";
import { parseJson, refuseSize } from "./json.ts";

export type Named = Variant & { name: string };

const FORMAT = 1;
const MOST_VARIANTS = 200;

const named = typed((input): Named => {
  const given = read(variant, input);
  return { ...given, name: given.name || at("name", () => refuse("missing")) };
});

const fileFields = fields({
  format: whole(1),
  comment: v.optional(v.unknown()),
  houseRules: listOf(named, MOST_VARIANTS),
});

export const writeVariants = (houseRules: readonly Named[]): string =>
  `${JSON.stringify({ format: FORMAT, houseRules }, null, 2)}\n`;

/** Throws a refusal that names the place of the first fault. */
export function readVariants(text: string): Named[] {
  refuseSize(text.length, LIMITS.listBytes);
  const json = parseJson(text);
  const given = new Map(Array.isArray(json) ? [] : entriesOf(json).map(([key, value]) => [foldWord(key), value]));
  if (given.has("combatants")) refuse("isFight");
  if (Number(given.get("format")) > FORMAT) refuse("newerFile", { value: quoted(given.get("format")) });
  if (!given.has("houserules")) refuse("notHouseRules");
  const { houseRules } = read(fileFields, json);
  return houseRules.length ? houseRules : refuse("notHouseRules");
}

export const findNamed = (list: readonly Named[], name: string): Named | undefined =>
  list.find((each) => fold(each.name) === fold(name));

/** The first that fits of "Quick", "Quick (2)", "Quick (3)"… */
function firstName(name: string, fits: (name: string) => boolean): string {
  const stem = name.replace(/ \(\d+\)$/, "").slice(0, LIMITS.text - 10);
  let tried = name;
  for (let count = 2; !fits(tried); count++) tried = `${stem} (${count})`;
  return tried;
}

export const freeName = (list: readonly Named[], name: string): string =>
  firstName(name, (each) => !findNamed(list, each));

export interface Arrival {
  /** Its name in the file, and in the list. */
  given: string;
  name: string;
  outcome: "added" | "renamed" | "known";
}

/** Adds variants to a list. None is replaced: one whose name is taken by other rules gets a number. */
export function withImported(before: readonly Named[], incoming: Named[]): { list: Named[]; arrivals: Arrival[] } {
  const list = [...before];
  const arrivals = incoming.map((each): Arrival => {
    const name = firstName(each.name, (name) => {
      const holder = findNamed(list, name);
      return !holder || deepEqual(holder, { ...each, name: holder.name });
    });
    const known = findNamed(list, name);
    if (known) return { given: each.name, name: known.name, outcome: "known" };
    list.push({ ...each, name });
    return { given: each.name, name, outcome: name === each.name ? "added" : "renamed" };
  });
  return { list, arrivals };
}
