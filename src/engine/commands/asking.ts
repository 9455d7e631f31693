// Putting a question to the GM, and carrying out the answer.
import { defined, findIn } from "../../util/index.ts";
import { choice, fields, id, ids, maybe, readChoice, text, whole } from "../input/index.ts";
import { ANSWERS, at, isIn, refuse, type Fight, type Question } from "../model/index.ts";
import { stands } from "../record/index.ts";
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
  const about = ({ kind, side, who }: Question): string => `${kind} ${side ?? who[0]}`;
  const others = fight.questions?.filter((each) => about(each) !== about(question) && each.id !== question.id) ?? [];
  return withQuestions(withBeginning(fight), [...others, question]);
}

export interface Answer {
  question: string;
  /** Without one, the question is only put away. */
  choice?: string;
  /** For morale: those who flee or surrender, if not all. */
  who?: string[];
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
  if (chosen === "no") return fight;
  if (kind === "spoiled") return carryOut(RESULT_COMMANDS.hit, fight, { type: "hit", who, by: question.wound });
  if (kind === "back") return carryOut(CONDITION_COMMANDS.in, fight, { type: "in", who });
  if (kind === "dead")
    return carryOut(CONDITION_COMMANDS.out, fight, { type: "out", who, reason: "dead", again: true });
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
});

export const ASKING_COMMANDS = {
  ask: handler<{ question: Question }>({
    shape: fields({ question: questionShape }),
    run: (fight, { question }) => ask(fight, question),
    isRuling: () => true,
  }),
  answer: handler<Answer>({
    shape: fields({ question: eventId, choice: maybe(text), who: maybe(ids) }),
    run: answer,
    isRuling: () => false,
  }),
};
