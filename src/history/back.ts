// Back, and what happens after it.
//
// A GM goes Back to look at an earlier stop, far more often than to change it, and must then get the same fight again:
// its dice, results and deaths. Running the commands again could not promise that, because one changed ruling renames the
// events after it. So Back returns to a stored version, as Undo does, and marks the new head with `back` and with the `tip`
// that it left. While that mark stands, a step that rules nothing new is not carried out. It returns to the version that was
// left at that stop (`forwardAgain`).
//
// Any other command starts a new line of versions, and what had followed is dropped, although Undo still reaches it. Dice
// and declarations are carried over to their own rounds, since nobody wants to give those twice (`withCarriedOver`), and
// the writer puts back the rolls and wounds. Only the GM may drop a ruling, so while one lies ahead (`hasRulingsAhead`) a
// player's command is refused and an observation waits.
import {
  isLive,
  isPast,
  perform,
  presentMoment,
  withPrepared,
  withRound,
  type Command,
  type Declarations,
  type Fight,
  type Round,
} from "../engine/index.ts";
import { deepEqual, findIn, own } from "../util/index.ts";
import { commandChange } from "./changes.ts";
import { returnTo, type Return } from "./undo.ts";
import { backedOver, undoTarget, type History, type Version } from "./versions.ts";

const backTo = (version: Version | undefined): Return | undefined => version && { ...returnTo(version), back: true };

/** The fight as it was just before it moved on to the present stop. */
function stopBefore({ versions, head }: History): Version | undefined {
  let version: Version | undefined = head;
  while (version && !version.command.step) version = undoTarget(versions, version);
  const before = version && undoTarget(versions, version);
  return before?.value.fight.phase === "setup" ? undefined : before;
}

/** To the stop before. Undefined at the first one. */
export const back = (history: History): Return | undefined => backTo(stopBefore(history));

/** To the first stop of the round before, or as far that way as the versions go. */
export function backRound(history: History): Return | undefined {
  const { versions, head } = history;
  const wanted = head.value.fight.round.number - 1;
  let reached: Version | undefined;
  for (let next = stopBefore(history); next; next = stopBefore({ versions, head: next })) {
    if (next.value.fight.round.number < wanted) break;
    reached = next;
  }
  return backTo(reached);
}

/** After Back: the stops that lie ahead, each as it was left, with all that was ruled there. */
export function stopsAhead(history: History): Version[] {
  const path = backedOver(history);
  const first = path.findIndex(({ command }) => command.step);
  return path.filter((_, i) => !path[i + 1] || (i >= first && path[i + 1]!.command.step));
}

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

/** Leaves out a declaration that only stood from the round before, so that a change to that round reaches this one. */
function declaredIn(round: Round, before: Round | undefined, fight: Fight): Declarations {
  const stood = round.opening && before?.declared;
  const entries = Object.entries((round.opening ?? round).declared);
  return Object.fromEntries(
    entries.filter(([id, each]) => findIn(fight.roster, id) && !each.spent && !deepEqual(own(stood, id), each)),
  );
}

/** The fight that a new command starts from. */
export function withCarriedOver(history: History): Fight {
  const { fight } = history.head.value;
  const furthest = backedOver(history).at(-1)?.value.fight;
  const rounds = furthest ? [...furthest.history, furthest.round] : [];
  return rounds.reduce((carried, round, i) => {
    const { dice } = round.opening ?? round;
    if (round.rules.id !== fight.round.rules.id || round.number < fight.round.number) return carried;
    if (round.number > fight.round.number) {
      return withPrepared(carried, round.number, { dice, declared: declaredIn(round, rounds[i - 1], fight) });
    }
    return fight.phase === "declare" ? withRound(carried, { dice: { ...dice, ...carried.round.dice } }) : carried;
  }, fight);
}
