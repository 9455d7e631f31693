// Initiative and surprise dice: their fields, and what typing in them does.
import { surprisedFor, willAct, type FightView, type SideView } from "../../engine/index.ts";
import { findIn, own } from "../../util/index.ts";
import { say, send, words, type Timeline, type Typed } from "../../foundry/index.ts";

const sidesIn = ({ sides }: FightView): SideView[] => sides.filter(({ members }) => members.some(willAct));

/** The context of `templates/declare/die.hbs`. */
type DieField = Record<"id" | "key" | "name" | "kind" | "label" | "die", string> & { value?: number; fixed: boolean };
/** The context of `templates/declare/surprise.hbs`. */
export type Surprise = { dice: DieField[]; result: string };

/** The field's id is the round's own, so that no typed die outlives its round. */
export function dieField(
  { view, combat }: Timeline,
  scope: string,
  key: string,
  name: string,
  surprise = false,
): DieField {
  const { dice, number, rules } = view.page;
  const kind = surprise ? "surprise" : "initiative";
  const value = own(surprise ? view.surprise : dice, key);
  const faces = Number(surprise ? (rules.options.surpriseDie ?? 6) : rules.dice?.faces);
  const rolls = surprise ? undefined : findIn(view.creatures, key)?.rolls;
  return {
    ...{ key, name, kind, value },
    id: `${scope}-${combat.id}-${kind}-${number}-${encodeURIComponent(key)}`,
    label: say(`BLOW.declare.dieOf.${kind}`, { name }),
    die: rolls?.replace(/^1d/, "d") ?? say("BLOW.declare.die", { faces }),
    fixed: !view.gm && value !== undefined,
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
  const surprised = sides.flatMap((side) => {
    const lengths = side.members
      .filter(willAct)
      .map(({ stats }) =>
        surprisedFor({ side: side.id, reaction: stats?.reaction ?? 0 }, view.surprise, rules.options),
      );
    const longest = Math.max(...lengths);
    return longest ? say("BLOW.declare.surprised", { side: words.side(side), span: words.span(longest, rules) }) : [];
  });
  const allIn = sides.length > 0 && sides.every(({ id }) => own(view.surprise, id));
  const result = surprised.join(" ") || (allIn ? say("BLOW.declare.noSurprise") : "");
  return { dice: sideDice(timeline, scope, true), result };
}

export const diceFields = (root: HTMLElement, kind: string): HTMLInputElement[] => [
  ...root.querySelectorAll<HTMLInputElement>(`input[data-die="${kind}"]`),
];

/** What has been typed in these fields and is not stored yet. */
export function typedDice(fields: readonly HTMLInputElement[]): Record<string, string> {
  const typed = fields.filter(({ value, defaultValue }) => value.trim() && value.trim() !== defaultValue);
  return Object.fromEntries(typed.map(({ dataset, value }) => [dataset.key!, value]));
}

/** Sends a command that carries the dice in these fields. Resolves to why it was refused, naming the field. */
export async function sendDice(
  combat: Combat.Implementation,
  command: Typed,
  fields: readonly HTMLInputElement[],
): Promise<string | undefined> {
  const sent = await send(combat, command, { quiet: true });
  if (sent.ok || sent.refusal.code === "stale") return undefined;
  const { place, ...refusal } = sent.refusal;
  const field = fields.find(({ dataset }) => place === dataset.key || place === `dice.${dataset.key}`);
  field?.focus();
  field?.select();
  return words.refusal({ ...refusal, place: field?.getAttribute("aria-label") ?? undefined });
}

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
