import { declarationOf } from "../actors.ts";
import type { Command } from "../commands.ts";
import { sidesIn } from "../dice.ts";
import {
  isIn,
  type Creature,
  type Declaration,
  type Declarations,
  type Dice,
  type Fight,
  type Round,
} from "../fight.ts";
import { defined, findIn, own } from "../records.ts";
import { aheadOf } from "../rounds.ts";
import { FILE_FORMAT, type FightFile, type FileCombatant, type FileRound } from "./read.ts";

/** A file leaves blank values out, so "no reason" needs a word. */
const NO_REASON = "out";

const unlessEmpty = <T extends object>(value: T | undefined): T | undefined =>
  value && Object.keys(value).length ? value : undefined;

function combatantOf({ id, name, side, hidden, out, left, stats, sheet }: Creature): FileCombatant {
  const reason = out === "" || left ? NO_REASON : out;
  return defined({ id, name, side, hidden: hidden || undefined, out: reason, ...stats, sheet: unlessEmpty(sheet) });
}

function written(declared: Declarations): Record<string, Declaration> | undefined {
  return unlessEmpty(
    Object.fromEntries(Object.entries(declared).map(([id, { spent: _spent, ...each }]) => [id, each])),
  );
}

/** The fight so far as a fight file. Playing it gives the same moments, and ends where the marker is. */
export function exportFight(fight: Fight): FightFile & { format: number } {
  const rounds = [...fight.history, fight.round];
  const present = fight.roster.filter(isIn);
  const roundOf = (round: Round): FileRound => {
    const declaring = present.filter(({ id }) => own(round.declared, id) ?? own(fight.standing, id));
    const { declared, dice } = round.opening ?? {
      declared: Object.fromEntries(declaring.map(({ id }) => [id, declarationOf(fight, id)])),
      dice: round.dice,
    };
    const rulings = round.rulings.map(({ played, command }) => ({
      played: played ?? ("declaring" as const),
      do: command as Command,
    }));
    const stop = round !== fight.round ? undefined : round.opening ? round.playedCount : "declaring";
    return defined({ dice: unlessEmpty(known(dice)), declare: written(declared), rulings: unlessEmpty(rulings), stop });
  };
  // A die may outlive its creature or its side.
  const known = (dice: Dice): Dice =>
    Object.fromEntries(Object.entries(dice).filter(([key]) => findIn(fight.roster, key) ?? findIn(fight.sides, key)));

  const { roster, sides } = fight.first ?? fight;
  const surprised = rounds[0]!.number === 0 ? roundOf(rounds[0]!) : undefined;
  const waiting = fight.round.number === 0 ? aheadOf(fight, 1) : undefined;
  const complete = sidesIn({ ...fight, roster }).every((side) => own(fight.surprise, side));
  const { id, name, options, weapons } = rounds[0]!.rules;
  return defined({
    format: FILE_FORMAT,
    rules: id,
    variant: name,
    options,
    weapons,
    sides: [...sides],
    // Hiding is as it is now, so that what the GM has since revealed or hidden stays so.
    combatants: roster.map((creature) =>
      combatantOf({ ...creature, hidden: findIn(fight.roster, creature.id)?.hidden }),
    ),
    surprise: surprised || complete ? fight.surprise : undefined,
    surpriseRound: surprised && defined({ rulings: surprised.rulings, stop: surprised.stop }),
    rounds: waiting
      ? [defined({ dice: unlessEmpty(waiting.dice), declare: written(waiting.declared) })]
      : rounds.filter((round) => round.number > 0).map(roundOf),
  });
}
