// Putting a question to the GM, and carrying out the answer.
import { defined, findIn } from "../../util/index.ts";
import {
  carriedCondition,
  choice,
  CONDITION_FIELDS,
  fields,
  id,
  ids,
  maybe,
  read,
  readChoice,
  text,
  whole,
} from "../input/index.ts";
import {
  ANSWERS,
  at,
  DYING,
  holdingOn,
  isFallen,
  isFelled,
  isIn,
  refuse,
  type Fight,
  type GivenCondition,
  type Question,
} from "../model/index.ts";
import { isAboutFall, stands } from "../record/index.ts";
import { withBeginning } from "../scheduling/index.ts";
import { CONDITION_COMMANDS } from "./conditions.ts";
import { carryOut, eventId, handler, withRuling } from "./handler.ts";
import { MOST_DAMAGE } from "./observing.ts";
import { RESULT_COMMANDS } from "./results.ts";

function withQuestions(fight: Fight, questions: readonly Question[]): Fight {
  return defined({ ...fight, questions: questions.length ? questions : undefined });
}

/** It takes the place of an earlier one about the same spell, creature or side. */
function ask(fight: Fight, question: Question): Fight {
  const about = ({ id, kind, side, who }: Question): string =>
    kind === "save" ? id : `${isAboutFall({ kind }) ? "dead" : kind} ${side ?? who[0]}`;
  const others = fight.questions?.filter((each) => about(each) !== about(question) && each.id !== question.id) ?? [];
  return withQuestions(withBeginning(fight), [...others, question]);
}

export interface Answer {
  question: string;
  /** Without one, the question is only put away. */
  choice?: string;
  /** For morale: those who flee or surrender, if not all. */
  who?: string[];
  /** For a save that fails: the question's condition, with its dice rolled. */
  condition?: GivenCondition;
}

/** Only what want of hit points did is ended, so one who is also asleep sleeps on. */
function backIn(fight: Fight, who: string[]): Fight {
  const outs = holdingOn(fight.conditions, who[0]!).filter(({ out }) => out);
  const felling = outs.filter(({ label }) => isFelled(label));
  if (felling.length === outs.length || felling.some(({ label }) => isFallen(label)))
    return carryOut(CONDITION_COMMANDS.in, fight, { type: "in", who });
  return felling.reduce(
    (next, { label }) => carryOut(CONDITION_COMMANDS.end, next, { type: "end", who, label }),
    fight,
  );
}

function afterSave(before: Fight, { who, event, condition }: Question, saved: boolean, rolled = condition): Fight {
  const fight = carryOut(RESULT_COMMANDS.save, before, { type: "save", event: event!, who, saved });
  if (saved) return fight;
  const terms = read(fields(CONDITION_FIELDS), rolled);
  return carryOut(CONDITION_COMMANDS.condition, fight, { type: "condition", ...terms, who, event });
}

/** What the answer does is logged as the commands that do it, so that History and an export have them. */
function answer(before: Fight, command: Answer): Fight {
  const question = findIn(before.questions ?? [], command.question) ?? refuse("answered");
  const others = before.questions!.filter((each) => each !== question);
  const putAway = { type: "answer", question: question.id };
  const fight = withRuling(before, withQuestions(before, others), putAway);
  if (command.choice === undefined) return fight;
  if (!stands(before, question)) refuse("answered");
  const chosen = at("choice", () => readChoice<string>(command.choice, ANSWERS[question.kind]));
  const { who, kind } = question;
  if (kind === "save") return afterSave(fight, question, chosen === "no", command.condition);
  if (chosen === "no") return fight;
  if (kind === "spoiled") return carryOut(RESULT_COMMANDS.hit, fight, { type: "hit", who, by: question.wound });
  if (kind === "back") return backIn(fight, who);
  if (kind === "dying" && chosen === "yes")
    return carryOut(CONDITION_COMMANDS.condition, fight, { type: "condition", who, ...DYING });
  if (isAboutFall(question)) {
    const reason = chosen === "yes" ? kind : chosen;
    return carryOut(CONDITION_COMMANDS.out, fight, { type: "out", who, reason, again: true });
  }
  const going = who.filter((each) => isIn(findIn(fight.roster, each)!) && (command.who ?? who).includes(each));
  const reason = chosen === "flee" ? "fled" : "surrendered";
  const gone = carryOut(CONDITION_COMMANDS.out, fight, { type: "out", who: going, reason });
  // The rest of the side has yet to be decided.
  return stands(gone, question) ? carryOut(ASKING_COMMANDS.ask, gone, { type: "ask", question }) : gone;
}

const questionShape = fields({
  id: eventId,
  kind: choice(Object.keys(ANSWERS) as Question["kind"][]),
  who: ids,
  event: maybe(eventId),
  wound: maybe(eventId),
  figure: maybe(whole(-MOST_DAMAGE, MOST_DAMAGE)),
  side: maybe(id),
  condition: maybe(carriedCondition),
});

export const ASKING_COMMANDS = {
  ask: handler<{ question: Question }>({
    shape: fields({ question: questionShape }),
    run: (fight, { question }) => ask(fight, question),
    isRuling: () => true,
  }),
  answer: handler<Answer>({
    shape: fields({
      question: eventId,
      choice: maybe(text),
      who: maybe(ids),
      condition: maybe(fields(CONDITION_FIELDS)),
    }),
    run: answer,
    isRuling: () => false,
  }),
};
