// The panel's fields behind More: what each shows, and which one a refusal is about.
import {
  defaultStats,
  isTimed,
  rulesetOf,
  traitsOf,
  WEAPONS,
  type Refusal,
  type RulesView,
} from "../../engine/index.ts";
import { say, setting, spellsInUse, words } from "../../foundry/index.ts";
import { routineUnderstood, timeUnderstood, weaponUnderstood, type Optional } from "../shared/index.ts";
import { draftFor, tabledFor, type Choosing } from "./choosing.ts";
import { fieldsFor, type Draft, type Field } from "./draft.ts";
import { figuresOf } from "./figures.ts";
import type { Preview } from "./panel-choices.ts";

const FIELD_OF: Record<string, Field> = { label: "spell", factor: "speed", speed: "spellSpeed" };

/** The field that a refusal is about. */
export function fieldAtFault({ place = "" }: Refusal, { action }: Draft, rules: RulesView): Field | undefined {
  const key = /(\w+)(\[\d+\])?$/.exec(place)?.[1] ?? "";
  return fieldsFor(action, rules).find((field) => field === key || field === FIELD_OF[key]);
}

/** Whether the choice lacks something that only the fields behind More can give. */
export function needsFields(choosing: Choosing, preview: () => Preview): boolean {
  const [who] = choosing.group;
  const { action, spell, target, targets, distance, rest } = draftFor(choosing, who);
  // A spell that has no card has to be named, and one whose sheet gives no time needs that.
  if (isTimed(action) && (!spell || !preview().ok)) return true;
  // A charge is placed by its distance, which has to be typed unless the map gives it.
  const hasToken = !!choosing.timeline.combat.combatants.get(who.id)?.token;
  const isMeasured = target ? !!rest.measured : setting("measureDistance") && (!targets || hasToken);
  return !!traitsOf(action).charges && !distance && !isMeasured;
}

function understood(choosing: Choosing, draft: Draft, field: Field): string | undefined {
  const { rules, group } = choosing;
  const spell = field === "time" && !draft.time && tabledFor(choosing, group[0], draft);
  if (spell) return say(`BLOW.understood.${spell.caster ? "spellFor" : "spell"}`, { ...spell });
  if (field === "time") return timeUnderstood(draft.time, rules);
  if (field === "routine") return routineUnderstood(draft.routine);
  return field === "weapon" && !draft.item ? weaponUnderstood({ weapon: draft.weapon }, rules) : undefined;
}

/** An empty field shows what will be used in its place. */
function hintsFor(choosing: Choosing, draft: Draft): Partial<Record<Field, string>> {
  const { group, rules, timeline } = choosing;
  const [who] = group;
  const choice = { action: draft.action, weapon: draft.weapon || undefined, item: draft.item };
  const { blows, routine, speed, speedSource } = figuresOf(who, choice, rules, timeline.view.unknownFactor);
  return {
    weapon: who.stats?.weapon,
    blows: draft.routine ? undefined : blows,
    routine: routine?.join(", ") || say("BLOW.declare.routineExample"),
    speed: speed ? say("BLOW.words.noted", { result: speed, note: speedSource }) : say("BLOW.declare.usualSpeed"),
    label: say("BLOW.declare.labelExample"),
    defence: say("BLOW.declare.defenceExample"),
    spell: traitsOf(draft.action).timeOptional && say("BLOW.declare.otherExample"),
    time: traitsOf(draft.action).timeOptional
      ? say("BLOW.declare.atOnce")
      : rules.timeOptional
        ? say("BLOW.declare.thisRound")
        : (tabledFor(choosing, who, draft)?.time ?? words.span(2, rules)),
    spellSpeed: "0",
    distance: say("BLOW.declare.feet", { feet: Number(draft.rest.measured ?? 0) }),
    movement: say("BLOW.declare.feet", { feet: who.stats?.movement ?? defaultStats(rules).movement }),
    move: words.span(0, rules),
  };
}

function suggestionsFor(field: Field, { action }: Draft, rules: RulesView): Optional<string[]> {
  if (field === "weapon") return (rules.weapons ?? WEAPONS).map(({ name }) => name);
  const isTabled = field === "spell" && traitsOf(action).spell && rulesetOf({ id: rules.id }).rules.spellTable;
  return isTabled && [...new Set(spellsInUse().map(({ name }) => name))];
}

/** The context of `templates/declare/field.hbs`. */
interface FieldContext {
  name: Field;
  value: string;
  hint?: string;
  label: string;
  steps: boolean;
  suggestions: Optional<string[]>;
  problem: Optional<string>;
  understood?: string;
}

export function fieldsOf(choosing: Choosing, draft: Draft, preview: Preview): FieldContext[] {
  const { rules } = choosing;
  const hints = hintsFor(choosing, draft);
  const { spell, timeOptional } = traitsOf(draft.action);
  const named = spell ? "spell" : timeOptional ? "deed" : "item";
  const fault = preview.ok ? undefined : fieldAtFault(preview.refusal, draft, rules);
  return fieldsFor(draft.action, rules)
    .filter((name) => name !== "target")
    .map((name) => ({
      name,
      value: draft[name],
      hint: hints[name],
      label: say(`BLOW.declare.field.${name === "spell" ? named : name}`),
      steps: name === "move",
      suggestions: suggestionsFor(name, draft, rules),
      problem: !preview.ok && name === fault && words.cause(preview.refusal),
      understood: understood(choosing, draft, name),
    }));
}
