// A change made after Back parts from what lay ahead. The dice rolled there, and the declarations, are kept for their rounds.
import { withAhead, withRound, type Declarations, type Fight, type Round } from "../../engine/index.ts";
import { deepEqual, findIn, own } from "../../util/index.ts";
import type { Journal } from "../storage/journal.ts";
import { leftAhead } from "../storage/versions.ts";

/** What merely stood from the round before is left to stand again, so that it follows any change made now. */
function declaredIn(round: Round, before: Round | undefined, fight: Fight): Declarations {
  const stood = round.opening && before?.declared;
  const entries = Object.entries((round.opening ?? round).declared);
  return Object.fromEntries(
    entries.filter(([id, each]) => findIn(fight.roster, id) && !each.spent && !deepEqual(own(stood, id), each)),
  );
}

export function keepingAhead({ versions, head }: Journal): Fight {
  const { fight } = head.value;
  const furthest = leftAhead(versions, head).at(-1)?.value.fight;
  const rounds = furthest ? [...furthest.history, furthest.round] : [];
  return rounds.reduce((kept, round, i) => {
    const { dice } = round.opening ?? round;
    if (round.rules.id !== fight.round.rules.id || round.number < fight.round.number) return kept;
    if (round.number > fight.round.number) {
      return withAhead(kept, round.number, { dice, declared: declaredIn(round, rounds[i - 1], fight) });
    }
    return fight.phase === "declare" ? withRound(kept, { dice: { ...dice, ...kept.round.dice } }) : kept;
  }, fight);
}
