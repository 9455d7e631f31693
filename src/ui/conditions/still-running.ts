// The GM's list of what is running outside any fight, with its questions and the buttons that move the world's clock.
import {
  answersToUndo,
  awaitsOutcome,
  isDying,
  isHealed,
  isRunning,
  pointsOf,
  pointsToDeath,
  say,
  settleRunning,
  storedRunning,
  timesOwed,
  words,
  type Running,
  type Settlement,
} from "../../foundry/index.ts";
import { findIn, groupBy, memoize } from "../../util/index.ts";
import { listenForActions, patch, template, type Actions } from "../shared/index.ts";

interface Question {
  ids: string;
  text: string;
  choices: { how: Settlement; label: string }[];
}

const LIST = template<{
  questions: Question[];
  rows: { ids: string; what: string; who: string; left: string; secret: boolean; dying: boolean; end: string }[];
  /** What Undo would take back. */
  last?: string;
  steps: { seconds: number; label: string }[];
}>("conditions/running");

const UNITS = { days: 86_400, hours: 3600, minutes: 60, seconds: 1 };
const STEPS = [60, 600, 3600];

/** Its largest unit, and the next if there is any of that: "1 h 5 min". */
function timeText(seconds: number): string {
  const units = Object.entries(UNITS);
  const first = units.findIndex(([, size]) => seconds >= size || size === 1);
  return units
    .slice(first, first + 2)
    .map(([unit, size], i) => ({ unit, count: Math.floor((i ? seconds % units[first]![1] : seconds) / size) }))
    .filter(({ count }, i) => count > 0 || i === 0)
    .map(({ unit, count }) => say(`BLOW.condition.running.${unit}`, { count }))
    .join(" ");
}

const idsAsText = (like: readonly Running[]): string => JSON.stringify(like.map(({ id }) => id));
const namesOf = (like: readonly Running[]): string => like.flatMap(({ name }) => name ?? []).join(", ");
const choice = (how: Settlement): Question["choices"][number] => ({ how, label: say(`BLOW.condition.running.${how}`) });

function owedText(each: Running): string {
  const { amount } = each.terms;
  const signed = String(amount)
    .replace(/^(?!-)/, "+")
    .replace("-", "−");
  const data = { what: words.condition(each.terms), count: timesOwed(each), amount: signed };
  return say(`BLOW.condition.running.${amount === undefined ? "owedPlain" : "owed"}`, data);
}

const nameAndPoints = (each: Running): { who: string; figure: string } => ({
  who: each.name ?? "",
  figure: String(pointsOf(each) ?? 0).replace("-", "−"),
});

/** Each has a save of its own. */
function outcomeOf(each: Running): Question {
  const [ids, next] = [idsAsText([each]), words.condition(each.then!.terms)];
  const begin = { how: "begin", label: next } as const;
  if (each.asks === "fall")
    return {
      ids,
      text: say("BLOW.question.dead.text", nameAndPoints(each)),
      choices: [begin, { ...choice("skip"), how: "saved" }],
    };
  const text = each.asks
    ? say("BLOW.question.save.text", { ...nameAndPoints(each), what: next.toLocaleLowerCase(game.i18n.lang) })
    : [each.name, say("BLOW.condition.running.outcome", { what: words.condition(each.terms), next })]
        .filter(Boolean)
        .join(" · ");
  return { ids, text, choices: [choice("saved"), begin] };
}

function questionsOf(list: readonly Running[]): Question[] {
  const owing = list.filter((each) => timesOwed(each) > 0);
  const owed = [...groupBy(owing, owedText)].map(([text, like]) => ({
    ids: idsAsText(like),
    text: [namesOf(like), text].filter(Boolean).join(" · "),
    choices: like[0]!.terms.amount === undefined ? [choice("skip")] : [choice("apply"), choice("skip")],
  }));
  const lives = list.filter(isRunning).flatMap((each): Question | [] => {
    const how = isHealed(each) ? "back" : isDying(each) && pointsToDeath(each) <= 0 && "dead";
    if (!how) return [];
    const text = say(`BLOW.question.${how}.text`, { ...nameAndPoints(each), out: words.condition(each.terms) });
    return { ids: idsAsText([each]), text, choices: [{ how, label: say(`BLOW.question.${how}.yes`) }] };
  });
  return [...owed, ...lives, ...list.filter(awaitsOutcome).map(outcomeOf)];
}

function lastAnswer(list: readonly Running[]): string | undefined {
  const last = answersToUndo().at(-1);
  if (!last) return undefined;
  if (last.seconds) return say("BLOW.condition.running.by", { time: timeText(last.seconds) });
  const first = findIn(list, last.was[0]?.id)!;
  const like = last.was.map(({ id }) => findIn(list, id)!).filter(({ terms }) => terms.label === first.terms.label);
  const what = words.condition(last.how === "begin" ? first.then!.terms : first.terms);
  const key = last.how === "saved" && first.asks === "fall" ? "skip" : last.how;
  return words.conditionOn(say(`BLOW.condition.running.did.${key}`, { what }), namesOf(like));
}

const ACTIONS: Actions = {
  settleRunning({ button }) {
    const ids = JSON.parse(button.dataset.ids!) as string[];
    settleRunning(
      storedRunning().filter(({ id }) => ids.includes(id)),
      button.value as Settlement,
    );
  },
  moveClock: ({ button }) => settleRunning([], "move", Number(button.value)),
};

const listenOnce = memoize((element: HTMLElement) => listenForActions(element, ACTIONS, () => ({})));

/** `inFight` leaves the clock to the fight. */
export function drawRunning(element: HTMLElement, inFight: boolean): void {
  const list = storedRunning();
  const left = ({ until = Infinity }: Running): number => Math.ceil(until - game.time.worldTime);
  const running = list.filter(isRunning).sort((a, b) => left(a) - left(b) || 0);
  const alike = groupBy(running, (each) =>
    // Wounds are bound one creature at a time.
    isDying(each) ? each.id : [each.kind, each.terms.label, each.terms.secret, each.until].join(),
  );
  const rows = [...alike.values()].map((like) => {
    const [first] = like as [Running];
    const [what, who] = [words.condition(first.terms), namesOf(like)];
    return {
      ...{ ids: idsAsText(like), what, who, secret: !!first.terms.secret, dying: isDying(first) },
      left: first.until === undefined ? say("BLOW.condition.noEnd") : timeText(left(first)),
      end: say("BLOW.condition.running.end", { what: words.conditionOn(what, who) }),
    };
  });
  const steps = STEPS.map((seconds) => ({
    seconds,
    label: say("BLOW.condition.running.by", { time: timeText(seconds) }),
  }));
  if (running[0]?.until !== undefined)
    steps.push({ seconds: left(running[0]), label: say("BLOW.condition.running.toNext") });
  listenOnce(element);
  patch(
    element,
    LIST({
      questions: questionsOf(list),
      rows,
      last: lastAnswer(list),
      steps: inFight || rows.length === 0 ? [] : steps,
    }),
  );
}
