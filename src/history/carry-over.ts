// A new command after Back drops what had followed. Only its dice and declarations are carried over, to their own rounds.
import { withPrepared, withRound, type Declarations, type Fight, type Round } from "../engine/index.ts";
import { deepEqual, findIn, own } from "../util/index.ts";
import { backedOver, type History } from "./versions.ts";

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
