// What the condition menu starts from: the usual conditions, and what was chosen for a spell last time.
import { fold, type EventView } from "../../engine/index.ts";
import { MODULE_ID, say, setting, sheetItemsOf, tabledSpell, type Timeline } from "../../foundry/index.ts";
import { durationText } from "../shared/index.ts";
import { isInstant } from "./spell-duration.ts";

/** As the menu's fields hold it. */
export interface Choice {
  label: string;
  lasts: string;
  out: boolean;
  rate: string;
  secret: boolean;
}

export const NO_CHOICE: Choice = { label: "", lasts: "", out: false, rate: "", secret: false };

/** `spells` are those that give it. */
const USUAL = {
  asleep: { out: true, spells: /^(deep )?(sleep|slumber)$/ },
  held: { out: true, spells: /^(hold (person|monster|animal|undead)|paraly\w+)/ },
  stunned: { out: true, spells: /\bstun$/ },
  hasted: { rate: "2", spells: /^haste$|\bof speed$/ },
  slowed: { rate: "1/2", spells: /^slow$/ },
  blessed: { spells: /^bless$/ },
};

export function usualChoices(): (Pick<Choice, "label" | "out" | "rate"> & { spells: RegExp })[] {
  return Object.entries(USUAL).map(([key, usual]) => ({
    label: say(`BLOW.condition.usual.${key}`),
    out: false,
    rate: "",
    ...usual,
  }));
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

function sheetDuration({ combat }: Timeline, { who, item, label = "" }: EventView): string | undefined {
  const combatant = combat.combatants.get(who ?? "");
  const items = combatant ? sheetItemsOf(combatant) : [];
  const spell = items.find(({ id }) => id === item) ?? items.find(({ name }) => fold(name) === fold(label));
  return spell?.duration && (isInstant(spell.duration) ? "" : durationText(spell.duration));
}

const RATES: Partial<Record<string, string>> = { haste: USUAL.hasted.rate, slow: USUAL.slowed.rate };

/** What was declared, or else what was chosen last time, or else what the spell's sheet, the spell table and its name say. */
export function choiceFor(timeline: Timeline, event: EventView): Choice {
  const { label = "", condition } = event;
  if (condition) {
    const { who: _who, ...terms } = condition;
    return { ...NO_CHOICE, label, ...terms, lasts: durationText(terms.lasts) };
  }
  const { spells: _spells, ...usual } = usualChoices().find(({ spells }) => spells.test(fold(label))) ?? {};
  const last = savedChoices().find(([spell]) => spell === fold(label))?.[1];
  const tabled = tabledSpell(timeline.combat.combatants.get(event.who ?? ""), event, timeline.view.page.rules);
  const effect = tabled && { out: tabled.effect === "out", rate: RATES[tabled.effect ?? ""] ?? "" };
  const lasts = sheetDuration(timeline, event) ?? tabled?.lasts ?? "";
  return { ...NO_CHOICE, label, lasts, ...usual, ...effect, ...last };
}
