// What the section's buttons and fields do.
import {
  isStrike,
  lastRound,
  usualChoice,
  willAct,
  type CreatureView,
  type FightView,
  type Outcome,
} from "../../engine/index.ts";
import { findIn, own } from "../../util/index.ts";
import { beforeTheDice, notifyRefusal, send, timelineOf, type Timeline } from "../../foundry/index.ts";
import { openRoster } from "../roster/index.ts";
import { listenForActions, type Actions } from "../shared/index.ts";
import { groupsOf, OWN_TARGETS } from "./creatures.ts";
import { diceFields, sendDice, typedDice, typeSurprise } from "./dice.ts";
import { openDeclare } from "./declare-window.ts";
import { sectionChanged } from "./presence.ts";
import { remind } from "./prompts.ts";
import { diceProblems, unfolded } from "./section.ts";
import { aimOf } from "./aims.ts";

function groupWith(view: FightView, id: string): CreatureView[] {
  const members = findIn(view.sides, findIn(view.creatures, id)?.side)?.members ?? [];
  return (
    groupsOf(members)
      .find((group) => group.some((each) => each.id === id))
      ?.filter(willAct) ?? []
  );
}

const routineIn = (group: Element): string | undefined => {
  const field = group.querySelector("input");
  return field && field.value !== field.defaultValue ? field.value : undefined;
};

/** Each keeps its own weapon, and takes the group's routine and target. One that has been given another action keeps it. */
async function declareAll({ combat, view }: Timeline, group: Element): Promise<Outcome<object>> {
  const { key } = group.querySelector<HTMLElement>('[data-action="all"]')!.dataset;
  const routine = routineIn(group);
  const { value, dataset } = group.querySelector("select")!;
  // A rule that has not been changed keeps the targets that it gave.
  const keeps = value === dataset.stored;
  const entries = groupWith(view, key!).flatMap((creature) => {
    const now = own(view.page.declared, creature.id);
    if (creature.ready && !isStrike(now?.action)) return [];
    const base = now && isStrike(now.action) ? now : usualChoice(creature, view.page.rules);
    const named = routine !== undefined && { routine, blows: undefined };
    return [
      [
        creature.id,
        {
          ...base,
          ...named,
          ...(value !== OWN_TARGETS && (keeps ? { target: now?.target, targets: now?.targets } : aimOf(value))),
        },
      ],
    ];
  });
  const sent = await send(combat, { type: "declare", declare: Object.fromEntries(entries) }, { quiet: true });
  if (!sent.ok) notifyRefusal({ ...sent.refusal, place: undefined });
  return sent;
}

/** Sends the groups' routines and targets, and the dice, that have been typed and not sent. */
async function sendTyped(timeline: Timeline, root: HTMLElement, next: object): Promise<Outcome<object> | undefined> {
  for (const list of root.querySelectorAll<HTMLSelectElement>(".blow-group select")) {
    const group = list.closest("li")!;
    const typed = routineIn(group) !== undefined || list.value !== list.dataset.stored;
    const sent = typed ? await declareAll(timeline, group) : undefined;
    if (sent && !sent.ok) return sent;
  }
  const dice = "dice" in next ? {} : typedDice(diceFields(root, "initiative"));
  return Object.keys(dice).length ? send(timeline.combat, { type: "dice", dice }) : undefined;
}

/** Shows under the dice why they were refused, or takes that message away. */
async function report(combat: Combat.Implementation, sending: Promise<string | undefined>): Promise<void> {
  const problem = await sending;
  const view = timelineOf(combat)?.view;
  if (view) diceProblems.set(view, problem);
  sectionChanged.emit();
}

async function goOn({ combat, view }: Timeline, root: HTMLElement): Promise<void> {
  if (view.phase !== "declare") return;
  const fields = diceFields(root, "initiative");
  const dice = typedDice(fields);
  await report(combat, sendDice(combat, Object.keys(dice).length ? { type: "next", dice } : { type: "next" }, fields));
}

/** `key` is the button's `data-key`: a creature, or a list that folds. */
const ACTIONS: Actions<{ timeline: Timeline; root: HTMLElement; key: string }> = {
  declareFor: ({ timeline: { combat, view }, key }) => openDeclare(combat, findIn(view.creatures, key) && [key]),
  openGroup({ timeline: { combat, view }, key }) {
    const who = groupWith(view, key).map(({ id }) => id);
    return openDeclare(combat, who);
  },
  all: ({ timeline, button }) => declareAll(timeline, button.closest("li")!),
  same({ timeline: { combat, view }, key }) {
    const creature = findIn(view.creatures, key);
    return creature && send(combat, { type: "declare", declare: { [key]: lastRound(creature, view) } });
  },
  remind: ({ timeline, key }) => remind(timeline, key),
  setup: ({ timeline }) => openRoster(timeline.combat),
  rollDice: ({ timeline }) => send(timeline.combat, { type: "roll" }),
  rollSurprise: ({ timeline }) => send(timeline.combat, { type: "rollSurprise" }),
  go: ({ timeline, root }) => goOn(timeline, root),
  unfold({ key }) {
    if (!unfolded.delete(key)) unfolded.add(key);
    sectionChanged.emit();
  },
};

/** Call once for the element that holds the section. */
export function listenForDeclaring(root: HTMLElement, current: () => Timeline | undefined): void {
  listenForActions(root, ACTIONS, ({ dataset }) => {
    const timeline = current();
    return timeline && { timeline, root, key: dataset.key ?? "" };
  });

  beforeTheDice(async (combat, next) => {
    const timeline = root.isConnected ? current() : undefined;
    return timeline?.combat === combat ? sendTyped(timeline, root, next) : undefined;
  });

  root.addEventListener("change", ({ target }) => {
    const [field, timeline] = [target as HTMLInputElement, current()];
    if (!field.dataset.die || !timeline || timeline.view.phase === "play") return;
    if (field.dataset.die === "surprise") return void report(timeline.combat, typeSurprise(timeline, field));
    // A side's die waits for Enter. A creature's is stored at once, since others are rolling theirs.
    const dice = timeline.view.page.rules.dice?.by === "combatant" ? typedDice([field]) : {};
    if (Object.keys(dice).length)
      void report(timeline.combat, sendDice(timeline.combat, { type: "dice", dice }, [field]));
  });

  root.addEventListener("keydown", (event) => {
    const [field, timeline] = [event.target as HTMLInputElement, current()];
    if (event.key !== "Enter" || event.isComposing || !timeline?.view.gm || field.localName !== "input") return;
    const { die } = field.dataset;
    if (!die) return field.closest(".blow-group")?.querySelector<HTMLElement>('[data-action="all"]')?.click();
    const fields = diceFields(root, die);
    const typed = typedDice(fields);
    const allIn = timeline.view.wantsDice.every((key) => own(typed, key));
    if (die === "initiative" && allIn && timeline.view.phase === "declare") {
      event.preventDefault();
      void goOn(timeline, root);
    } else fields.find((each) => each !== field && !each.value.trim())?.focus();
  });
}
