// Puts the fight's open questions into words, each with its one-click answers.
import { isIn, type QuestionView } from "../../engine/index.ts";
import { figuresOf, say, words, type Timeline, type Typed } from "../../foundry/index.ts";
import { findIn, groupBy, idsOf } from "../../util/index.ts";
import { eachNamed, nameOfLike, type KeyedOffer, type Offer } from "../shared/index.ts";

const MOST_STACKS = 3;

const answers = (questions: readonly QuestionView[], choice: string, who?: string[]): Typed[] =>
  questions.map(({ id }) => ({ type: "answer", question: id, choice, who }));

/** Each kind of creature may break by itself, and has its sheet's morale beside it. */
function moraleOffer({ view, combat }: Timeline, question: QuestionView): Offer {
  const wavering = question.who.flatMap((id) => findIn(view.creatures, id) ?? []).filter(isIn);
  const stacks = [...groupBy(wavering, ({ like }) => like).values()].map((members) => {
    const combatant = combat.combatants.get(members[0]!.id);
    const [name, morale] = [nameOfLike(members), combatant && figuresOf(combatant).morale];
    return {
      name,
      who: idsOf(members),
      text: morale === undefined ? name : say("BLOW.morale.figure", { name, morale }),
    };
  });
  const listed = stacks.slice(0, MOST_STACKS);
  const side = words.side(findIn(view.sides, question.side) ?? { id: question.side! });
  const breaking = (choice: "flee" | "surrender"): NonNullable<Offer["choices"]> => [
    { label: say(`BLOW.morale.${choice}`), commands: answers([question], choice) },
    ...(stacks.length > 1 ? listed : []).map(({ name, who }) => ({
      label: say("BLOW.morale.only", { choice: say(`BLOW.morale.${choice}`), name }),
      commands: answers([question], choice, who),
    })),
  ];
  return {
    text: say("BLOW.morale.question", { side, ...question.losses, who: listed.map(({ text }) => text).join("; ") }),
    choices: [
      { label: say("BLOW.morale.stand"), commands: answers([question], "no") },
      ...breaking("flee"),
      ...breaking("surrender"),
    ],
  };
}

/** "Saved, or paralysed?" The condition goes with the answer, so that its dice are rolled on the way. */
function saveOffer({ view }: Timeline, question: QuestionView): Offer {
  const condition = question.condition!;
  const what = words.condition({ label: condition.label });
  return {
    text: say("BLOW.question.save.text", {
      who: eachNamed(view, question.who),
      what: what.toLocaleLowerCase(game.i18n.lang),
    }),
    choices: [
      { label: say("BLOW.question.save.no"), commands: answers([question], "no") },
      { label: what, commands: [{ type: "answer", question: question.id, choice: "yes", condition }] },
    ],
    dismiss: [{ type: "answer", question: question.id }],
  };
}

function offerFor(timeline: Timeline, questions: QuestionView[]): Offer {
  const { view } = timeline;
  const { kind, event, figure } = questions[0]!;
  if (kind === "morale") return moraleOffer(timeline, questions[0]!);
  if (kind === "save") return saveOffer(timeline, questions[0]!);
  const who = eachNamed(
    view,
    questions.flatMap((each) => each.who),
  );
  const spell = words.what(findIn(view.page.events, event) ?? {});
  const isAlike = questions.every((each) => each.figure === figure);
  // One with no hit points to give comes from a mark that a player has changed.
  const wording = figure === undefined && kind !== "spoiled" ? "marked" : isAlike ? "text" : "several";
  const choices = questions[0]!.choices.filter((choice) => kind === "spoiled" || choice !== "no");
  return {
    text: say(`BLOW.question.${kind}.${wording}`, {
      who,
      spell,
      figure: String(figure ?? 0).replace("-", "−"),
      out: words.label(findIn(view.creatures, questions[0]!.who[0])?.out || "dead"),
    }),
    choices: choices.map((choice) => ({
      label: say(`BLOW.question.${kind}.${choice}`),
      commands: answers(questions, choice),
    })),
  };
}

export function questionOffers(timeline: Timeline): KeyedOffer[] {
  const { questions = [], creatures } = timeline.view;
  // One question serves all the monsters that fall. A player's creature at 0 is seldom simply dead.
  const keyOf = ({ id, kind, who }: QuestionView): string =>
    kind === "dead" && !findIn(creatures, who[0])?.played ? kind : id;
  return [...groupBy(questions, keyOf)].map(([key, like]) => ({
    key,
    dismiss: answers(like, "no"),
    ...offerFor(timeline, like),
  }));
}
