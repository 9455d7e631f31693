import {
  attempt,
  capital,
  conditionText,
  durationText,
  findRules,
  parseDuration,
  type GivenCondition,
  type Page,
  type RulesView,
  type Stats,
} from "../../engine/index.ts";
import { say, words } from "../../foundry/index.ts";
import type { Choice } from "./draw.ts";

/** A stat as it stands in a field, in the words that are read back. */
export function statText(value: unknown): string {
  if (typeof value === "boolean") return value ? "yes" : "no";
  if (typeof value === "object" && value && "label" in value)
    return conditionText(value as GivenCondition, durationText);
  return Array.isArray(value) ? value.join(", ") : String(value ?? "");
}

/** Whether these rules turn a speed factor into a delay of another size. */
const convertsFactor = ({ id }: RulesView): boolean => !!findRules(id).speedOfFactor;

/** "factor 7", or a delay: "2 segments". */
export function speedText({ speed, factor }: Stats, rules: RulesView): string {
  if (speed !== undefined) return convertsFactor(rules) ? words.span(speed, rules) : String(speed);
  return factor === undefined ? "" : say("BLOW.declare.factor", { factor });
}

/** The way back from `speedText`. Where the two differ, a bare number is a factor, as in the weapon table. */
export function typedSpeed(text: string, rules: RulesView): { speed: string } | { factor: string } {
  const figure = text.replace(/^\s*\p{L}+\s*(?=\d)/u, "");
  const read = attempt(() => ({ terms: parseDuration(text) }));
  const [term, ...more] = read.ok ? read.terms : [];
  if (term?.unit === "segment" && more.length === 0) return { speed: term.amount };
  return figure !== text || convertsFactor(rules) ? { factor: figure } : { speed: text };
}

/** Where times have names, they are picked and not typed. */
export const timeChoices = ({ times }: Page, chosen?: string): Choice[] | undefined =>
  times?.map(({ at, named }) => ({
    value: String(at),
    label: capital(words.timeName(named!)),
    selected: String(at) === chosen,
  }));
