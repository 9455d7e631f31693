// The form that asks for a further blow or an event with no token, in a window or a popover.
import { unitOf, type Refusal } from "../../engine/index.ts";
import { say, send, words, type Timeline } from "../../foundry/index.ts";
import {
  targetsFor,
  template,
  timeChoices,
  timeUnderstood,
  type Choice,
  type Optional,
  type Refusals,
  type TargetGroup,
} from "../shared/index.ts";

export interface AddPreset {
  time?: string;
  round?: number;
  who?: string;
}

/** The field that a refusal is about, where it does not say so itself. */
const FIELD_OF: Record<string, string> = {
  noLabel: "label",
  isOut: "who",
  badRepeat: "every",
  roundGone: "round",
  beforeRound: "time",
  notWhole: "time",
  tooFar: "time",
};
const FIELDS = ["who", "label", "target", "time", "round", "after", "every"];

export interface AddContext {
  scope: string;
  preset: AddPreset;
  who: string;
  owners: TargetGroup[];
  targets: TargetGroup[];
  timeLabel: string;
  times?: Choice[];
  round: Optional<{ current: number }>;
  example: string;
  understood: Record<"after" | "every", Optional<string>>;
  refused: Refusals;
}

export const ADD_FORM = template<AddContext>("ruling/add");

/** `form` is null until it has been drawn. */
export function addContext(
  { view }: Timeline,
  preset: AddPreset,
  form: HTMLFormElement | null,
): Omit<AddContext, "scope" | "refused"> {
  const { rules } = view.page;
  const typed = (name: string): string | undefined => form?.querySelector<HTMLInputElement>(`[name=${name}]`)?.value;
  const understood = (name: string): Optional<string> => timeUnderstood(typed(name) ?? "", rules);
  return {
    preset,
    who: typed("who") ?? preset.who ?? "",
    owners: targetsFor(view, undefined, preset.who),
    targets: targetsFor(view, preset.who),
    timeLabel: say(`BLOW.ruling.add.at.${unitOf(rules)}`),
    times: timeChoices(view.page, typed("time") ?? preset.time),
    round: !rules.clock.running && { current: view.page.number },
    example: view.page.times ? words.length(rules.clock.length, rules) : words.span(3, rules),
    understood: { after: understood("after"), every: understood("every") },
  };
}

const fieldOf = ({ code, place = "" }: Refusal): string =>
  FIELDS.includes(place) ? place : (FIELD_OF[code] ?? "form");

const sending = new WeakSet<HTMLFormElement>();

/** Adds what the form says and closes it, or shows why not and puts the cursor there. */
export async function submitAdd(
  { combat }: Timeline,
  form: HTMLFormElement,
  close: () => unknown,
  show: (field: string, text: string) => unknown,
): Promise<void> {
  if (sending.has(form)) return;
  const refuse = async (field: string, text: string): Promise<void> => {
    await show(field, text);
    form.querySelector<HTMLElement>(`[name="${field}"]`)?.focus();
  };
  const data = new FormData(form);
  const typed = Object.fromEntries(FIELDS.map((name) => [name, String(data.get(name) ?? "").trim()]));
  if (typed.after && (typed.time || typed.round)) return refuse("after", say("BLOW.ruling.add.both"));
  sending.add(form);
  const outcome = await send(combat, { type: "add", ...typed, secret: data.has("secret") }, { quiet: true });
  sending.delete(form);
  await (outcome.ok ? close() : refuse(fieldOf(outcome.refusal), words.cause(outcome.refusal)));
}
