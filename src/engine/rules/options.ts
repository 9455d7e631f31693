import { byId, read, readChoice, readKeys, readText, readWhole, readYesNo, typed } from "../input/index.ts";
import { at, fold, LIMITS, quoted, refuse, type Options, type OptionValue, type Rank } from "../model/index.ts";
import type { OptionSpec, Rules } from "./types.ts";

export function numberOption(key: string, value: number, least: number, most: number): OptionSpec {
  return { key, kind: "number", default: value, least, most };
}

export const switchOption = (key: string, value: boolean): OptionSpec => ({ key, kind: "switch", default: value });

export function choiceOption(key: string, value: string, choices: readonly string[]): OptionSpec {
  return { key, kind: "choice", default: value, choices };
}

function ordersOf(parts: readonly string[]): string[] {
  if (parts.length < 2) return [...parts];
  return parts.flatMap((first, i) => ordersOf(parts.toSpliced(i, 1)).map((rest) => `${first}-${rest}`));
}

/** Any order of the parts that the usual one has: "movement-missiles-magic-melee". */
export function orderOption(key: string, usual: string): OptionSpec {
  return { key, kind: "choice", default: usual, choices: ordersOf(partsOfOrder(usual)), isOrder: true };
}

export const partsOfOrder = (order: string): string[] => order.split("-");

export const surpriseOptions = (): OptionSpec[] => [
  numberOption("surpriseDie", 6, 2, 100),
  { key: "surprisedOn", kind: "number", default: 2, least: 0, most: 100, bySide: true },
];

export const dieOptions = (faces: number, wins: "low" | "high"): OptionSpec[] => [
  numberOption("die", faces, 2, 100),
  choiceOption("wins", wins, ["low", "high"]),
];

/** The die as a time: where high wins, the top face is 1. */
export function dieAsTime(die: number, options: { die: number; wins: string }): number {
  return options.wins === "high" ? options.die + 1 - die : die;
}

/** Each choice lists tie-breaks in order: "blows-dexterity". */
export function tieOption(value: string, ...breaks: [string] | [string, string]): OptionSpec {
  const both = breaks.length === 2 ? [breaks.join("-"), breaks.toReversed().join("-")] : [];
  return choiceOption("ties", value, ["none", ...breaks, ...both]);
}

/** The rank that the `ties` option gives, from each tie-break's figure. Lower is first. */
export function tieRank(ties: string, figures: Record<string, number>): Rank {
  // Rounded so that 10.1 + 0.2 ties with 10.3, and added to 0 because JSON has no -0.
  return ties === "none" ? [] : ties.split("-").map((key) => Math.round((figures[key] ?? 0) * 1e6) / 1e6 + 0);
}

/** The engine itself honours these, under every set. A set can give one another default. */
const COMMON: OptionSpec[] = [
  choiceOption("spoiledBy", "hit", ["hit", "out"]),
  switchOption("triggerSurvives", true),
  switchOption("moveAbandons", false),
  switchOption("partingBlows", false),
  numberOption("deadAt", 0, -100, 0),
  choiceOption("holdLapses", "round", ["round", "blow", "never"]),
];

export function optionSpecs(rules: Rules): OptionSpec[] {
  const particular = rules.options ?? [];
  const dice = rules.dice ? [numberOption("die", 6, 2, 100)] : [];
  const common = [...dice, ...COMMON].filter(({ key }) => !particular.some((spec) => spec.key === key));
  return [...particular, ...common];
}

/** As a list, or as words with anything between them. */
function readOrder(input: unknown, choices: readonly string[]): string {
  const text = [input]
    .flat()
    .map((part) => readText(part))
    .join();
  const order = (fold(text).match(/[\p{L}\p{N}]+/gu) ?? [])
    .filter((word) => word !== "then" && word !== "and")
    .join("-");
  const parts = partsOfOrder(choices[0]!).join(", ");
  return choices.includes(order) ? order : refuse("notAnOrder", { value: quoted(text), parts });
}

function readOption(spec: OptionSpec, input: unknown): OptionValue {
  if (spec.kind === "switch") return readYesNo(input);
  if (spec.kind === "choice") return (spec.isOrder ? readOrder : readChoice)(input, spec.choices);
  const number = typed((each) => readWhole(each, spec.least, spec.most));
  return spec.bySide && typeof input === "object" ? read(byId(number, LIMITS.combatants), input) : read(number, input);
}

export function readOptions(rules: Rules, input: unknown): Options {
  const specs = optionSpecs(rules);
  const given = readKeys(
    input,
    specs.map(({ key }) => key),
  );
  return Object.fromEntries(
    specs
      .filter(({ key }) => key in given)
      .map((spec) => [spec.key, at(spec.key, () => readOption(spec, given[spec.key]))]),
  );
}
