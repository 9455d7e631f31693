// After Back, stepping on returns to the stops that were left, so that nothing ruled there is lost.
import { isLive, isPast, perform, presentMoment, type Command, type Fight } from "../engine/index.ts";
import { findIn, own } from "../util/index.ts";
import { commandChange } from "./changes.ts";
import { backTo, stopsAhead, type Return } from "./undo.ts";
import { backedOver, type History } from "./versions.ts";

type Next = Command & { type: "next" };

/** What is still to do of a step that was given in round `number`, once the fight has got as far as this. */
function remainderOf(step: Next, number: number, { round }: Fight): Next | undefined {
  if (round.number > number) return undefined;
  if (step.through) return { type: "next", through: "round" };
  const events = step.events?.filter((id) => {
    const event = findIn(round.events, id);
    return event && isLive(event) && !isPast(round, id);
  });
  return events?.length ? { type: "next", events } : undefined;
}

/** Where a Next, an End all or a Next Round that rules nothing new leads. Undefined if `command` must be carried out. */
export function forwardAgain(history: History, command: Command): Return | undefined {
  const stops = stopsAhead(history);
  const furthest = stops.at(-1);
  if (command.type !== "next" || !furthest) return undefined;
  const { type, through, events: named, dice = {}, ...ruling } = command;
  const { round } = history.head.value.fight;
  const moment = presentMoment(round).map(({ id }) => id);
  const events = through === "moment" ? moment : named;
  const newDice = Object.entries(dice).some(([key, die]) => own(stops[0]!.value.fight.round.dice, key) !== die);
  if (Object.keys(ruling).length > 0 || newDice || events?.some((id) => !moment.includes(id))) return undefined;
  if (through !== "round" && (events?.join() ?? round.marker) === round.marker) return backTo(stops[0]);

  const step: Next = through === "round" ? { type, through } : { type, events };
  const reached = stops.find(({ value }) => !remainderOf(step, round.number, value.fight));
  const { fight } = furthest.value;
  if (reached || fight.phase !== "play") return backTo(reached ?? furthest);
  // The step goes further than the fight had got.
  const further = perform(fight, remainderOf(step, round.number, fight)!);
  return { ...commandChange(history, command, further), from: furthest };
}

const resultsIn = ({ history, round }: Fight): number =>
  [...history, round]
    .flatMap(({ rulings }) => rulings)
    .filter(({ command }) => ["result", "report", "cost"].includes(command.type)).length;

/** Whether Back went over more than bare steps and commands of the types `besides`, so that a new command would drop something. */
export function hasRulingsAhead(history: History, besides: readonly string[] = []): boolean {
  const path = backedOver(history);
  if (path.some(({ command }) => command.type !== "next" && !besides.includes(command.type))) return true;
  return path.length > 0 && resultsIn(path.at(-1)!.value.fight) > resultsIn(history.head.value.fight);
}
