// Initiative and surprise dice: their fields, and what typing in them does.
import { surprisedSides, willAct, type FightView, type SideView } from "../../engine/index.ts";
import { findIn, own } from "../../util/index.ts";
import {
  diceDrafts,
  guarded,
  notify,
  say,
  send,
  setDieDraft,
  words,
  type Timeline,
  type Typed,
} from "../../foundry/index.ts";
import { isLeftForStep } from "../shared/index.ts";

const sidesIn = ({ sides }: FightView): SideView[] => sides.filter(({ members }) => members.some(willAct));

/** The context of `templates/declare/die.hbs`. */
type DieField = Record<"id" | "key" | "name" | "kind" | "label" | "die", string> & {
  value?: number | string;
  fixed: boolean;
};
/** The context of `templates/declare/surprise.hbs`. */
export type Surprise = { dice: DieField[]; result: string };

/** The field's id is the round's own, so that no typed die outlives its round. */
export function dieField(timeline: Timeline, scope: string, key: string, name: string, surprise = false): DieField {
  const { view, combat } = timeline;
  const { dice, number, rules } = view.page;
  const kind = surprise ? "surprise" : "initiative";
  const stored = own(surprise ? view.surprise : dice, key);
  const value = (surprise ? undefined : own(diceDrafts(timeline), key)) ?? stored;
  const faces = Number(surprise ? (rules.options.surpriseDie ?? 6) : rules.dice?.faces);
  const rolls = surprise ? undefined : findIn(view.creatures, key)?.rolls;
  return {
    ...{ key, name, kind, value },
    id: `${scope}-${combat.id}-${kind}-${number}-${encodeURIComponent(key)}`,
    label: say(`BLOW.declare.dieOf.${kind}`, { name }),
    die: rolls?.replace(/^1d/, "d") ?? say("BLOW.declare.die", { faces }),
    fixed: !view.gm && stored !== undefined,
  };
}

export const sideDice = (timeline: Timeline, scope: string, surprise = false): DieField[] =>
  sidesIn(timeline.view).map((side) => dieField(timeline, scope, side.id, words.side(side), surprise));

/** The surprise dice, while the GM can still roll it. */
export function surpriseOf(timeline: Timeline, scope: string): Surprise | undefined {
  const { view } = timeline;
  if (!view.gm || !view.maySurprise) return undefined;
  const { rules } = view.page;
  const sides = sidesIn(view);
  const caught = surprisedSides(view);
  const surprised = caught.flatMap(({ side, units }) => {
    if (rules.surpriseRound)
      return caught.length < sides.length ? say("BLOW.declare.surprisedRound", { side: words.side(side) }) : [];
    return units ? say("BLOW.declare.surprised", { side: words.side(side), span: words.span(units, rules) }) : [];
  });
  const allIn = sides.length > 0 && sides.every(({ id }) => own(view.surprise, id));
  const alike = rules.surpriseRound && caught.length > 0;
  const result =
    surprised.join(" ") || (allIn ? say(alike ? "BLOW.declare.allSurprised" : "BLOW.declare.noSurprise") : "");
  return { dice: sideDice(timeline, scope, true), result };
}

const diceFields = (root: ParentNode, kind: string): HTMLInputElement[] => [
  ...root.querySelectorAll<HTMLInputElement>(`input[data-die="${kind}"]`),
];

/** Sends a command that carries the dice in these fields. Resolves to why it was refused, naming the field. */
async function sendDice(
  combat: Combat.Implementation,
  command: Typed,
  fields: readonly HTMLInputElement[],
): Promise<string | undefined> {
  const sent = await send(combat, command, { quiet: true });
  if (sent.ok || sent.refusal.code === "stale") return undefined;
  const { place, ...refusal } = sent.refusal;
  const field = fields.find(({ dataset }) => `.${place}`.endsWith(`.${dataset.key}`));
  field?.focus();
  field?.select();
  return words.refusal({ ...refusal, place: field?.getAttribute("aria-label") ?? undefined });
}

async function warnOf(sending: Promise<string | undefined>): Promise<void> {
  const problem = await sending;
  if (problem) notify("warn", problem);
}

/** Places the round. If a typed die is refused, the cursor goes to it. */
export const beginRound = ({ combat }: Timeline): Promise<void> =>
  warnOf(sendDice(combat, { type: "next" }, diceFields(document, "initiative")));

/** Stores a surprise die as it is typed. Emptying one takes it off. */
export async function typeSurprise({ combat, view }: Timeline, field: HTMLInputElement): Promise<string | undefined> {
  const key = field.dataset.key!;
  if (!view.maySurprise) return undefined;
  if (field.value.trim()) return sendDice(combat, { type: "surprise", dice: { [key]: field.value } }, [field]);
  const others = Object.entries(view.surprise).filter(
    ([side]) => side !== key && view.sides.some(({ id }) => id === side),
  );
  const problem = await sendDice(combat, { type: "surprise", dice: {} }, []);
  return (
    problem ??
    (others.length ? sendDice(combat, { type: "surprise", dice: Object.fromEntries(others) }, []) : undefined)
  );
}

/** Stores a die that has been typed and left. Afterwards its field shows what the fight has. */
async function storeDie(timeline: Timeline, field: HTMLInputElement): Promise<void> {
  const { combat, view } = timeline;
  const key = field.dataset.key!;
  const die = own(diceDrafts(timeline), key);
  // A side's die waits for the step that places the round. A creature's does not, since others are rolling theirs.
  if (view.phase !== "play" && view.page.rules.dice?.by !== "combatant") return;
  const problem = die && (await sendDice(combat, { type: "dice", dice: { [key]: die } }, [field]));
  // It stays a draft until it is stored, or Enter in the next field would find it missing.
  if (own(diceDrafts(timeline), key) === die) setDieDraft(timeline, key, "");
  if (problem) notify("warn", problem);
  if (problem || (!die && !field.value.trim())) field.value = String(own(view.page.dice, key) ?? "");
}

/** Enter places the round once every die is in, and until then goes on to the next empty field. */
function entered(timeline: Timeline, field: HTMLInputElement, root: HTMLElement): unknown {
  const { gm, phase, wantsDice } = timeline.view;
  if (!gm || phase === "play") return undefined;
  const typed = diceDrafts(timeline);
  const kind = field.dataset.die!;
  if (kind === "initiative" && phase === "declare" && wantsDice.every((key) => own(typed, key)))
    return beginRound(timeline);
  return diceFields(root, kind)
    .find((each) => each !== field && !each.value.trim())
    ?.focus();
}

/** Events already handled. The bar can be inside the tracker, and then both hear each one. */
const heard = new WeakSet<Event>();

/** Call once for an element that holds `data-die` fields. */
export function listenForDice(root: HTMLElement, current: () => Timeline | undefined): void {
  const on = (type: string, work: (timeline: Timeline, field: HTMLInputElement, event: Event) => unknown): void =>
    root.addEventListener(type, (event) => {
      const field = event.target as HTMLInputElement;
      const timeline = field.dataset.die && !heard.has(event) && current();
      heard.add(event);
      if (timeline) void guarded("a die was not taken", () => work(timeline, field, event));
    });
  on(
    "input",
    (timeline, { dataset, value }) => dataset.die === "initiative" && setDieDraft(timeline, dataset.key!, value),
  );
  on("change", async (timeline, field) => {
    if (field.dataset.die === "surprise") return warnOf(typeSurprise(timeline, field));
    // Storing the die now could reorder the round in the middle of a click on Next, so that step takes it along.
    const waits = (await isLeftForStep(field)) && timeline.view.gm;
    return waits || storeDie(current() ?? timeline, field);
  });
  on("keydown", (timeline, field, event) => {
    const { key, isComposing } = event as KeyboardEvent;
    return key === "Enter" && !isComposing && entered(timeline, field, root);
  });
}
