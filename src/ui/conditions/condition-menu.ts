import {
  attempt,
  needsLevel,
  readWhole,
  spellDuration,
  type ConditionView,
  type CreatureView,
  type EventView,
} from "../../engine/index.ts";
import { figuresOf, say, words, type Timeline, type Typed } from "../../foundry/index.ts";
import { findIn, idsOf } from "../../util/index.ts";
import { CreaturePicks, pointedAt, Popover, template, type Actions, type PicksContext } from "../shared/index.ts";
import { choiceFor, NO_CHOICE, remember, tabledFor, termsOf, usualChoices, type Choice } from "./choices.ts";
import { bearersOf, groupAlike, isDeath, leftText } from "./shown.ts";

export interface ConditionFor {
  /** Who is ticked. Without it, the selected tokens. */
  who?: readonly string[];
  /** The landing that gives it. */
  event?: string;
}

interface MenuContext {
  title: string;
  sides: PicksContext;
  running: { label: string; who: string; left?: string }[];
  usual: { label: string; chosen: boolean }[];
  choice: Choice;
  /** For a spell: those ticked, any of whom may have saved. */
  saves?: { id: string; name: string; saved: boolean }[];
  isSpell: boolean;
  level?: { value: string; optional: boolean };
  submit: string;
}

/** Casters' levels that the GM has had to type. */
const typedLevels = new WeakMap<object, string>();

/** The GM's last roll leaves its attacker selected and its victim targeted, which says nothing of a spell. */
function pointedAtSinceRoll(timeline: Timeline): ReturnType<typeof pointedAt> {
  const { page, creatures } = timeline.view;
  const rolled = page.events.findLast(({ rolls, who }) => rolls && !findIn(creatures, who)?.played);
  const { selected, targeted } = pointedAt(timeline);
  return {
    selected: selected.join() === rolled?.who ? [] : selected,
    targeted: targeted.join() === rolled?.target ? [] : targeted,
  };
}

/** A single tick may be a guess that is out of sight in the list, so it is named. */
function submitLabel(chosen: readonly CreatureView[]): string {
  if (chosen.length === 1) return say("BLOW.condition.giveOne", { name: chosen[0]!.name });
  return say(chosen.length ? "BLOW.condition.give" : "BLOW.condition.giveNobody", { count: chosen.length });
}

/** Gives a condition to any number of creatures, by hand or from a landing, and extends or ends those that they have. */
class ConditionMenu extends Popover<MenuContext> {
  protected readonly template = template<MenuContext>("conditions/menu");
  readonly #picks: CreaturePicks;
  readonly #landing: EventView | undefined;
  readonly #caster: Combatant.Implementation | undefined;
  readonly #saved = new Set<string>();
  #choice: Choice;
  #level: string;
  #running: ConditionView[][] = [];

  constructor(timeline: Timeline, { who, event }: ConditionFor) {
    super(timeline);
    const landing = (this.#landing =
      findIn(timeline.view.page.events, event) ?? findIn([timeline.lastOfRoundBefore() ?? []].flat(), event));
    const caster = (this.#caster = timeline.combat.combatants.get(landing?.who ?? ""));
    this.#choice = landing ? choiceFor(timeline, landing) : NO_CHOICE;
    const { selected, targeted } = landing ? pointedAtSinceRoll(timeline) : pointedAt(timeline);
    // A caster's token is often selected just to roll for it.
    const harms = this.#choice.out || this.#choice.withdraws;
    const others = selected.length > 1 && !harms ? selected : selected.filter((id) => id !== landing?.who);
    const aimed = landing?.condition?.who ?? [landing?.target ?? []].flat();
    // Nobody puts themselves to sleep for want of a target.
    const own = landing?.who && !harms ? [landing.who] : [];
    this.#picks = new CreaturePicks(
      who ??
        [others.length < 2 && targeted.length > 1 ? targeted : others, aimed, targeted, own].find(
          (ids) => ids.length,
        ) ??
        [],
      landing?.who,
    );
    this.#level = caster ? String(figuresOf(caster).casterLevel ?? typedLevels.get(caster) ?? "") : "";
  }

  protected context(): MenuContext {
    const { timeline } = this;
    const { view } = timeline;
    const chosen = this.#picks.chosen(view);
    const who = idsOf(chosen);
    const theirs = view.conditions.filter((each) => each.who === null || who.includes(each.who));
    const endable = theirs.filter((each) => !isDeath(each));
    this.#running = this.#landing ? [] : groupAlike(endable);
    const choice = this.#choice;
    const caster = findIn(view.creatures, this.#landing?.who);
    const mayResist = !!this.#landing && chosen.some(({ side }) => side !== caster?.side);
    const affected = chosen.filter(({ id }) => !this.#saved.has(id));
    return {
      title: this.#landing ? say("BLOW.condition.affects", { what: this.#spell }) : say("BLOW.condition.title"),
      sides: this.#picks.context(timeline),
      running: this.#running.map((like) => ({
        label: words.condition(like[0]!),
        who: bearersOf(view, like),
        left: leftText(view, like[0]!),
      })),
      usual: usualChoices().map(({ label }) => ({ label, chosen: label === choice.label })),
      choice,
      level: needsLevel(choice.lasts)
        ? { value: this.#level, optional: this.#mayLackLevel && !this.#level }
        : undefined,
      saves: mayResist ? chosen.map(({ id, name }) => ({ id, name, saved: this.#saved.has(id) })) : undefined,
      isSpell: !!caster,
      submit: chosen.length > 0 && affected.length === 0 ? say("BLOW.condition.allSaved") : submitLabel(affected),
    };
  }

  get #spell(): string {
    return this.#landing!.label ?? words.what(this.#landing!);
  }

  #readFields(): void {
    const ticked = (name: string): boolean => this.element.querySelector(`[name="${name}"]:checked`) !== null;
    const fields = Object.entries(NO_CHOICE).map(([name, blank]) => [
      name,
      blank === "" ? this.value(name) : ticked(name),
    ]);
    this.#choice = Object.fromEntries(fields) as Choice;
    this.#level = this.value("level") || this.#level;
  }

  protected override changed(field: HTMLInputElement): void {
    this.#picks.changed(field);
    this.#readFields();
    // A text field changes as it loses the focus, and a redraw then could move the button that is being pressed.
    if (field.type === "checkbox") this.draw();
  }

  /** A duration that the spell table only suggests must not hold up a caster whose level nobody has given. */
  get #mayLackLevel(): boolean {
    const { lasts } = this.#choice;
    return needsLevel(lasts) && !!this.#landing && lasts === tabledFor(this.timeline, this.#landing)?.lasts;
  }

  async #give(): Promise<void> {
    this.#readFields();
    const choice = this.#choice;
    const lasts = this.#mayLackLevel && !this.#level ? "" : choice.lasts;
    const perLevel = needsLevel(lasts);
    const read = attempt(() => ({ lasts: spellDuration(lasts, perLevel ? readWhole(this.#level, 1, 99) : 1) }));
    if (!read.ok) {
      if (this.#level || !perLevel) return this.refuse("give", words.cause(read.refusal));
      this.refuse("give", say("BLOW.condition.levelWanted"));
      return this.element.querySelector<HTMLElement>("[name=level]")?.focus();
    }
    if (perLevel && this.#caster) typedLevels.set(this.#caster, this.#level);

    const { view } = this.timeline;
    const ticked = this.#picks.chosen(view).map(({ id }) => id);
    const [saved, who] = [ticked.filter((id) => this.#saved.has(id)), ticked.filter((id) => !this.#saved.has(id))];
    const typed = attempt(() => ({ terms: termsOf(choice, read.lasts) }));
    if (!typed.ok) return this.refuse("give", words.cause(typed.refusal));
    if (ticked.length === 0 && (choice.out || choice.rate || choice.withdraws))
      return this.refuse("give", say("BLOW.condition.tickSomebody"));
    const event = this.#landing?.id;
    const commands: Typed[] =
      who.length > 0 || saved.length === 0 ? [{ type: "condition", ...typed.terms, who, event }] : [];
    if (event && saved.length > 0) commands.push({ type: "save", event, who: saved, saved: true });
    if (event && view.now.some(({ id }) => id === event)) commands.push({ type: "next", events: [event] });
    await this.rule("give", commands);
    if (this.#landing?.label && !this.element.isConnected) await remember(this.#landing.label, choice);
  }

  #change(button: HTMLButtonElement, command: Typed): Promise<void> {
    const like = this.#running[Number(button.value)]!;
    const which = { who: like.flatMap(({ who }) => who ?? []), label: like[0]!.label };
    return this.rule("running", [{ ...command, ...which }], true);
  }

  protected readonly actions: Actions = {
    usual: ({ button }) => {
      this.#readFields();
      const { spells: _spells, ...usual } = usualChoices()[Number(button.value)]!;
      // A length that was typed stays, and one that came with the last pick goes with it.
      const isTyped = !usualChoices().some(({ lasts }) => lasts === this.#choice.lasts);
      const { lasts, secret, then } = this.#choice;
      this.#choice = { ...NO_CHOICE, secret: secret && !then, ...usual, ...(isTyped && lasts && { lasts }) };
      this.draw();
    },
    saved: ({ button }) => {
      this.#readFields();
      if (!this.#saved.delete(button.value)) this.#saved.add(button.value);
      this.draw();
    },
    give: () => this.#give(),
    extend: ({ button }) => this.#change(button, { type: "extend", by: this.value("lasts") || "1 round" }),
    end: ({ button }) => this.#change(button, { type: "end" }),
  };
}

/** Asks who has a condition, and for how long. */
export function openConditions(timeline: Timeline, anchor: HTMLElement, given: ConditionFor = {}): void {
  if (timeline.view.gm) new ConditionMenu(timeline, given).open(anchor);
}
