// What the GM can choose as a fight's rules: the installed sets, and the world's house rules and weapon table.
import { allRules, hasRules, type Rules, type Variant, type Weapon } from "../../engine/index.ts";
import { defined } from "../../util/index.ts";
import { MODULE_ID, say } from "./module.ts";

export const NO_RULES = "none";

const HOUSE = "house:";

export type ListKey = "houseRules" | "weapons" | "spells";

const FIELD_TYPES = {
  houseRules: { id: "string", name: "string" },
  weapons: { name: "string", factor: "number", feet: "number" },
  spells: { name: "string" },
};

/** Undefined if there is none, or if it cannot be read. */
export function storedList<T>(key: ListKey): T[] | undefined {
  try {
    const list: unknown = JSON.parse(game.settings.get(MODULE_ID, key));
    const isWhole = (entry: Record<string, unknown>): boolean =>
      Object.entries(FIELD_TYPES[key]).every(([field, type]) => typeof entry[field] === type);
    return Array.isArray(list) && list.every(isWhole) ? (list as T[]) : undefined;
  } catch {
    return undefined;
  }
}

export const isUnreadable = (key: ListKey): boolean => !!game.settings.get(MODULE_ID, key) && !storedList(key);

/** The GM's named variants. */
export const houseRules = (): (Variant & { name: string })[] => storedList("houseRules") ?? [];

/** Every named variant that can be chosen. One of the GM's takes the place of a set's preset of the same name. */
function namedVariants(): (Variant & { name: string })[] {
  const presets = allRules().flatMap(({ id, presets = [] }) =>
    presets.map(({ name, options }) => ({ id, name: say(name), options })),
  );
  return [...presets, ...houseRules()];
}

/** The GM's weapon table, or undefined while it is the built-in one. */
export const houseWeapons = (): Weapon[] | undefined => storedList("weapons");

/** The value that stands for a variant in a list of choices. */
export const choiceOf = ({ id, name }: Pick<Variant, "id" | "name">): string => (name ? HOUSE + name : id);

export const suitsWorld = ({ systems }: Rules): boolean => !!systems?.includes(game.system.id);

/** All that the GM can pick from, as plain text by choice. Sets that suit the world's game system are first. */
export function rulesChoices(): Record<string, string> {
  return Object.fromEntries([
    [NO_RULES, say("BLOW.settings.defaultRules.none")],
    ...allRules()
      .sort((a, b) => Number(suitsWorld(b)) - Number(suitsWorld(a)))
      .map(({ id, name }) => [id, say(name)]),
    ...namedVariants().flatMap((variant) => (hasRules(variant.id) ? [[choiceOf(variant), variant.name]] : [])),
  ]);
}

/** What a fight takes with it when these rules are chosen. */
export function variantFor(choice: string): Variant | undefined {
  const variant: Variant | undefined = namedVariants().findLast((each) => choiceOf(each) === choice) ?? { id: choice };
  return hasRules(variant.id) ? defined({ ...variant, weapons: variant.weapons ?? houseWeapons() }) : undefined;
}

export interface RulesOption {
  value: string;
  label: string;
  selected: boolean;
}

/** The choices as a list's options. A fight's own house rules, which are `named`, stay listed once they have been deleted. */
export function rulesOptions(chosen?: string, named?: string): RulesOption[] {
  const all = rulesChoices();
  if (chosen && named) all[chosen] ??= named;
  return Object.entries(all).map(([value, label]) => ({ value, label, selected: value === chosen }));
}
