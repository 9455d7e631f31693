// What the section's buttons and fields do.
import { isIn, isStrike, type CreatureView, type FightView } from "../../engine/index.ts";
import { findIn, own } from "../../util/index.ts";
import { notifyRefusal, send, type Timeline } from "../../foundry/index.ts";
import { openRoster } from "../roster/index.ts";
import { groupsOf, lastRound } from "./creatures.ts";
import { diceFields, sendDice, typedDice, typeSurprise } from "./dice.ts";
import { openDeclare } from "./open.ts";
import { choosingChanged } from "./presence.ts";
import { remind } from "./prompts.ts";
import { diceProblems, OWN_TARGETS, unfolded } from "./section.ts";

function groupWith(view: FightView, id: string): CreatureView[] {
  const members = findIn(view.sides, findIn(view.creatures, id)?.side)?.members ?? [];
  return (
    groupsOf(members)
      .find((group) => group.some((each) => each.id === id))
      ?.filter(isIn) ?? []
  );
}

/** Each keeps its own weapon, and takes the group's routine and target. */
async function declareAll({ combat, view }: Timeline, id: string, card: Element): Promise<void> {
  const routine = card.querySelector("input");
  const target = card.querySelector("select")!.value;
  const entries = groupWith(view, id).map((creature) => {
    const now = own(view.page.declared, creature.id);
    const base = now && isStrike(now.action) ? now : { action: "attack", target: now?.target };
    const named = routine && routine.value !== routine.defaultValue && { routine: routine.value, blows: undefined };
    return [creature.id, { ...base, ...named, ...(target !== OWN_TARGETS && { target }) }];
  });
  const sent = await send(combat, { type: "declare", declare: Object.fromEntries(entries) }, { quiet: true });
  if (!sent.ok) notifyRefusal({ ...sent.refusal, place: undefined });
}

function goOn({ combat }: Timeline, root: HTMLElement): Promise<string | undefined> {
  const fields = diceFields(root, "initiative");
  const dice = typedDice(fields);
  return sendDice(combat, Object.keys(dice).length ? { type: "next", dice } : { type: "next" }, fields);
}

function press(timeline: Timeline, button: HTMLElement): unknown {
  const { combat, view } = timeline;
  const { declare: what, key = "" } = button.dataset;
  const creature = findIn(view.creatures, key);
  if (what === "open") return openDeclare(combat, creature && [key]);
  if (what === "openGroup")
    return openDeclare(
      combat,
      groupWith(view, key).map(({ id }) => id),
    );
  if (what === "all") return declareAll(timeline, key, button.closest("li")!);
  if (what === "same" && creature)
    return send(combat, { type: "declare", declare: { [key]: lastRound(creature, view) } });
  if (what === "remind") return remind(combat, key);
  if (what === "roster") return openRoster(combat);
  if (what === "roll" || what === "rollSurprise") return send(combat, { type: what });
  if (what === "unfold" && !unfolded.delete(key)) unfolded.add(key);
  return redrawAll();
}

// Held weakly, because a popout's root goes without saying so.
const roots = new Set<WeakRef<HTMLElement>>();
const redraws = new WeakMap<HTMLElement, () => void>();

function redrawAll(): void {
  for (const held of roots) {
    const root = held.deref();
    if (!root) roots.delete(held);
    else if (root.isConnected) redraws.get(root)!();
  }
}
choosingChanged.listen(redrawAll);

/** Call once for the element that holds the section. `redraw` is for changes that are not the fight's. */
export function listenForDeclaring(root: HTMLElement, current: () => Timeline | undefined, redraw: () => void): void {
  roots.add(new WeakRef(root));
  redraws.set(root, redraw);
  const report = async (work: Promise<string | undefined>): Promise<void> => {
    const problem = await work;
    const view = current()?.view;
    if (view) diceProblems.set(view, problem);
    redraw();
  };

  root.addEventListener("click", ({ target, detail }) => {
    const [button, timeline] = [(target as Element).closest<HTMLElement>("[data-declare]"), current()];
    if (!button || !timeline) return;
    const { declare: what = "" } = button.dataset;
    // A double click must not roll twice.
    if (detail > 1 && what.startsWith("roll")) return;
    if (what !== "go") void press(timeline, button);
    else if (timeline.view.phase === "declare") void report(goOn(timeline, root));
  });

  root.addEventListener("change", ({ target }) => {
    const [field, timeline] = [target as HTMLInputElement, current()];
    if (!field.dataset.die || !timeline || timeline.view.phase === "play") return;
    if (field.dataset.die === "surprise") return void report(typeSurprise(timeline, field));
    // A side's die waits for Enter. A creature's is stored at once, since others are rolling theirs.
    const dice = timeline.view.page.rules.dice?.by === "combatant" ? typedDice([field]) : {};
    if (Object.keys(dice).length) void report(sendDice(timeline.combat, { type: "dice", dice }, [field]));
  });

  root.addEventListener("keydown", (event) => {
    const [field, timeline] = [event.target as HTMLInputElement, current()];
    if (event.key !== "Enter" || event.isComposing || !timeline?.view.gm || field.localName !== "input") return;
    const { die } = field.dataset;
    if (!die) return field.closest(".blow-group")?.querySelector<HTMLElement>('[data-declare="all"]')?.click();
    const fields = diceFields(root, die);
    const typed = typedDice(fields);
    const allIn = timeline.view.wantsDice.every((key) => own(typed, key));
    if (die === "initiative" && allIn && timeline.view.phase === "declare") {
      event.preventDefault();
      void report(goOn(timeline, root));
    } else fields.find((each) => each !== field && !each.value.trim())?.focus();
  });
}
