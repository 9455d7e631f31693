// What the condition menu starts from: the usual conditions, and what was chosen for a spell last time.
import {
  conditionText,
  durationText,
  fold,
  isInstant,
  refuse,
  termsInText,
  type EventView,
  type GivenCondition,
} from "../../engine/index.ts";
import {
  activeAdapter,
  MODULE_ID,
  say,
  setting,
  sheetItemsOf,
  tabledSpell,
  type Timeline,
} from "../../foundry/index.ts";

/** As the menu's fields hold it. */
export interface Choice {
  label: string;
  lasts: string;
  out: boolean;
  rate: string;
  secret: boolean;
  /** "+3 each round", "1d6, twice" */
  ongoing: string;
  /** The condition that follows, in one line. */
  then: string;
  sustained: boolean;
  withdraws: boolean;
}

export const NO_CHOICE: Choice = {
  label: "",
  lasts: "",
  out: false,
  rate: "",
  secret: false,
  ongoing: "",
  then: "",
  sustained: false,
  withdraws: false,
};

/** `spells` are those that give it. */
const USUAL = {
  asleep: { out: true, spells: /^(deep )?(sleep|slumber)$/ },
  held: { out: true, sustained: true, spells: /^hold (person|monster|animal|undead)/ },
  stunned: { out: true, spells: /\bstun$/ },
  hasted: { rate: "2", spells: /^haste$|\bof speed$/ },
  slowed: { rate: "1/2", spells: /^slow$/ },
  blessed: { spells: /^bless$/ },
  paralysed: { out: true, lasts: "3d4 turns", spells: /^paraly/ },
  poisoned: { lasts: "1d4 rounds", secret: true, then: "Dead", spells: /^poison$/ },
  burning: { ongoing: "1d6, twice", spells: /\b(flaming|burning) oil$/ },
  bleeding: { ongoing: "1 each round" },
  regenerating: { ongoing: "+3 each round" },
  turned: { withdraws: true, lasts: "3d4 rounds", spells: /^turn(ing|s)?( (the )?undead)?$/ },
};

export function usualChoices(): (Partial<Choice> & { label: string; spells?: RegExp })[] {
  return Object.entries(USUAL).map(([key, usual]) => ({ label: say(`BLOW.condition.usual.${key}`), ...usual }));
}

/** As a command takes it. `lasts` has had any levels worked out. Throws a refusal. */
export function termsOf({ ongoing, ...choice }: Choice, lasts = choice.lasts): Record<string, unknown> {
  const {
    amount,
    every,
    lasts: counted,
    label,
  } = ongoing ? termsInText(ongoing, choice.label) : ({} as Record<string, unknown>);
  if (label) refuse("notATerm", { value: String(label) });
  const then = choice.then ? termsInText(choice.then) : undefined;
  const following = (terms: typeof then): typeof then =>
    terms && { ...terms, then: following(terms.then ? termsInText(String(terms.then)) : undefined) };
  const given = { ...choice, amount, every, lasts: counted ?? lasts, then: following(then) };
  return Object.fromEntries(Object.entries(given).filter(([, value]) => value));
}

/** The usual conditions that a creature or a weapon may carry, each in one line. */
export function usualLines(): string[] {
  return usualChoices().flatMap(({ spells: _spells, ...usual }) => {
    const { label, ongoing, lasts, then, ...others } = { ...NO_CHOICE, ...usual };
    const switches = (["out", "secret", "withdraws"] as const).filter((each) => others[each]);
    return ongoing || lasts
      ? [label, ongoing, lasts, ...switches, then && `then ${then}`].filter(Boolean).join(", ")
      : [];
  });
}

const MOST_SAVED = 200;

function savedChoices(): [spell: string, choice: Choice][] {
  return JSON.parse(setting("spellConditions")) as [string, Choice][];
}

export async function remember(spell: string, choice: Choice): Promise<void> {
  const others = savedChoices().filter(([each]) => each !== fold(spell));
  const text = JSON.stringify([...others, [fold(spell), choice]].slice(-MOST_SAVED));
  if (text !== setting("spellConditions")) await game.settings.set(MODULE_ID, "spellConditions", text);
}

function sheetSpell({ combat }: Timeline, { who, item, label = "" }: EventView) {
  const combatant = combat.combatants.get(who ?? "");
  const items = combatant ? sheetItemsOf(combatant) : [];
  const spell = items.find(({ id }) => id === item) ?? items.find(({ name }) => fold(name) === fold(label));
  const held = combatant?.actor?.items.get(spell?.id ?? "");
  return { duration: spell?.duration, sustained: held && activeAdapter().item?.(held, held.actor)?.sustained };
}

export const tabledFor = ({ combat, view }: Timeline, event: EventView): ReturnType<typeof tabledSpell> =>
  tabledSpell(combat.combatants.get(event.who ?? ""), event, view.page.rules);

const RATES: Partial<Record<string, string>> = { haste: USUAL.hasted.rate, slow: USUAL.slowed.rate };

function declaredChoice({
  who: _who,
  rolled: _rolled,
  lasts,
  amount,
  every,
  then,
  ...terms
}: GivenCondition & { who?: string[] }): Partial<Choice> {
  const ongoing = conditionText({ amount, every }, durationText);
  return { ...terms, lasts: durationText(lasts), ongoing, then: then ? conditionText(then, durationText) : "" };
}

/** What was declared, or else what was chosen last time, or else what the spell's sheet, the spell table and its name say. */
export function choiceFor(timeline: Timeline, event: EventView): Choice {
  const { label = "", condition } = event;
  if (condition) return { ...NO_CHOICE, label, ...declaredChoice(condition) };
  const { spells: _spells, ...usual } = usualChoices().find(({ spells }) => spells?.test(fold(label))) ?? { lasts: "" };
  const last = savedChoices().find(([spell]) => spell === fold(label))?.[1];
  const tabled = tabledFor(timeline, event);
  const effect = tabled && { out: tabled.effect === "out", rate: RATES[tabled.effect ?? ""] ?? "" };
  const { duration, sustained } = sheetSpell(timeline, event);
  const lasts = (duration && (isInstant(duration) ? "" : durationText(duration))) ?? tabled?.lasts ?? usual.lasts ?? "";
  return { ...NO_CHOICE, label, ...usual, lasts, ...effect, ...(sustained && { sustained }), ...last };
}

/** Whether a spell leaves anything behind. Undefined where nothing says. */
export function isKnownToLast(timeline: Timeline, event: EventView): boolean | undefined {
  const { lasts, out, rate, ongoing, withdraws } = choiceFor(timeline, event);
  if (lasts || out || rate || ongoing || withdraws || event.condition) return true;
  const { duration } = sheetSpell(timeline, event);
  return (duration ? isInstant(duration) : tabledFor(timeline, event)) ? false : undefined;
}

/** Its sheet says that it is over at once. The spell table does not tell these from those that have no set end. */
export const isInstantSpell = (timeline: Timeline, event: EventView): boolean =>
  isInstant(sheetSpell(timeline, event).duration ?? "") && !isKnownToLast(timeline, event);
