// A set's options as form fields, and what is typed in them as options again.
import {
  attempt,
  BUILT_IN_SIDES,
  capital,
  optionSpecs,
  readOptions,
  refuse,
  type Options,
  type OptionSpec,
  type OptionValue,
  type Refusal,
  type Rules,
} from "../../engine/index.ts";
import { own } from "../../util/index.ts";
import { say, words } from "../../foundry/index.ts";
import type { Choice, Optional } from "../shared/index.ts";

/** Options as typed. Whatever is absent has its default. */
export type Entered = Record<string, unknown>;

/** An option that goes by side, with a value for each. */
export function bySide(spec: OptionSpec, value: unknown = spec.default): Record<string, unknown> {
  const given = typeof value === "object" ? value : undefined;
  return { ...Object.fromEntries(BUILT_IN_SIDES.map((side) => [side, given ? spec.default : value])), ...given };
}

function readOne(rules: Rules, spec: OptionSpec, entered: unknown): OptionValue {
  const value = own(readOptions(rules, { [spec.key]: entered }), spec.key) ?? refuse("empty");
  if (typeof value !== "object") return value;
  const [first, ...others] = new Set(Object.values(bySide(spec, value)));
  return others.length ? value : (first as number);
}

/** Only what differs from the set's defaults is kept. */
export function readEntered(rules: Rules, entered: Entered): { options: Options; faults: Map<string, Refusal> } {
  const options: Record<string, OptionValue> = {};
  const faults = new Map<string, Refusal>();
  for (const spec of optionSpecs(rules)) {
    const read = attempt(() => ({ value: readOne(rules, spec, own(entered, spec.key) ?? spec.default) }));
    if (!read.ok) faults.set(spec.key, { ...read.refusal, place: undefined });
    else if (read.value !== spec.default) options[spec.key] = read.value;
  }
  return { options, faults };
}

const known = (key: string): string | undefined => (game.i18n.has(key) ? say(key) : undefined);

function valueWords(spec: OptionSpec, value: OptionValue): string {
  const { key, kind } = spec;
  const isOrder = spec.kind === "choice" && spec.isOrder;
  if (kind === "switch") return say(value ? "BLOW.house.on" : "BLOW.house.off");
  if (kind === "number" || !known(`BLOW.house.option.${key}`)) return String(value);
  const parts = key === "ties" || isOrder ? String(value).split("-") : [String(value)];
  const said = parts.map((part) => known(`BLOW.house.choice.${part}`) ?? known(`BLOW.phase.${part}`) ?? part);
  return capital(said.reduce((first, then) => say("BLOW.house.then", { first, then })));
}

/** The context of `templates/house/option.hbs`. */
export interface OptionField {
  key: string;
  id: string;
  value: unknown;
  label: string;
  hint?: string;
  usual: Optional<string>;
  error?: string;
  isSwitch: boolean;
  sides?: { id: string; value: unknown; name: string }[];
  choices: Optional<Choice[]>;
}

/** An option from another module's set goes by its own key. */
export function optionFields(rules: Rules, entered: Entered): OptionField[] {
  const { options, faults } = readEntered(rules, entered);
  return optionSpecs(rules).map((spec, index) => {
    const { key } = spec;
    const value = own(entered, key) ?? spec.default;
    const fault = faults.get(key);
    const sides = spec.kind === "number" && spec.bySide ? Object.entries(bySide(spec, value)) : undefined;
    return {
      key,
      id: `blow-option-${index}`,
      value,
      label: known(`BLOW.house.option.${key}`) ?? key,
      hint: known(`BLOW.house.hint.${key}`),
      usual: Object.hasOwn(options, key) && say("BLOW.house.usual", { value: valueWords(spec, spec.default) }),
      error: fault && words.refusal(fault),
      isSwitch: spec.kind === "switch",
      sides: sides?.map(([id, value]) => ({ id, value, name: words.side({ id }) })),
      choices:
        spec.kind === "choice" &&
        spec.choices.map((each) => ({ value: each, label: valueWords(spec, each), selected: each === value })),
    };
  });
}
