import { defined, findIn, own } from "../../util/index.ts";
import type { Command } from "../commands/index.ts";
import {
  editionOf,
  NO_REASON,
  type Creature,
  type Declaration,
  type Declarations,
  type Fight,
  type Round,
} from "../model/index.ts";
import { isSurprised, rulesetOf } from "../rules/index.ts";
import { beginningOf, openingOf, preparedFor, sidesIn, surpriseLength, withinRules } from "../scheduling/index.ts";
import { mayHaveDeaths } from "./deaths.ts";
import { FILE_FORMAT, type FightFile, type FileCombatant, type FileRound, type FileRuling } from "./read.ts";
import { turnsDiffer } from "./turns.ts";

const unlessEmpty = <T extends object>(value: T | undefined): T | undefined =>
  value && Object.keys(value).length ? value : undefined;

/** Hiding is as it is now, so that what the GM has since revealed or hidden stays so. */
function combatantOf(fight: Fight, creature: Creature): FileCombatant {
  const { id, name, side, squad, out, stats, sheet } = creature;
  const hidden = findIn(fight.roster, id)?.hidden || undefined;
  const wasHidden = !!creature.hidden;
  return defined({
    id,
    name,
    side,
    squad,
    hidden,
    hiddenAtFirst: wasHidden === !!hidden ? undefined : wasHidden,
    out: out === "" ? NO_REASON : out,
    ...stats,
    sheet: unlessEmpty(sheet),
  });
}

function written(declared: Declarations): Record<string, Declaration> | undefined {
  const entries = Object.entries(declared).map(([id, { spent: _spent, ...each }]) => [id, each]);
  return unlessEmpty(Object.fromEntries(entries));
}

/** What has been declared and rolled for the round after this one. */
function nextOpening(fight: Fight): Pick<FileRound, "declare" | "dice"> {
  const { declared = {}, dice = {} } = preparedFor(fight, fight.round.number + 1) ?? {};
  const opening = openingOf({ ...fight, standing: {}, round: { ...fight.round, declared, dice } });
  return defined({ dice: unlessEmpty(opening.dice), declare: written(opening.declared) });
}

function roundOf(fight: Fight, round: Round): FileRound {
  const { declared, dice } = round.opening ?? openingOf(fight);
  const rulings = round.rulings.map(({ played, command }): FileRuling => ({
    played: played ?? "declaring",
    do: command as Command,
  }));
  const stop = round !== fight.round ? undefined : round.opening ? round.playedCount : "declaring";
  const next = typeof stop === "number" && round.number > 0 ? unlessEmpty(nextOpening(fight)) : undefined;
  if (next) rulings.push({ played: stop, do: { type: "prepare", round: round.number + 1, ...next } });
  const edition = round.opening && editionOf(round);
  return defined({ edition, dice: unlessEmpty(dice), declare: written(declared), rulings: unlessEmpty(rulings), stop });
}

/** Surprise dice that began no surprise are written only if they would begin none in the file. */
function idleSurprise(fight: Fight): FightFile["surprise"] {
  const { roster, sides, rules } = fight.first ?? beginningOf(fight);
  const first = fight.history[0] ?? fight.round;
  const outset: Fight = { ...fight, roster, sides, round: { ...first, rules, declared: {} } };
  const dice = sidesIn(outset).map((side) => [side, own(fight.surprise, side)] as const);
  // Where all were surprised alike, one side's coming or going would begin a round of surprise.
  const { rules: set, options } = rulesetOf(rules);
  const fragile =
    fight.first && set.surpriseRound && dice.some(([side]) => isSurprised(side, fight.surprise ?? {}, options));
  const harmless = fight.phase === "setup" || (surpriseLength(outset) === 0 && !fragile);
  const complete = rules === first.rules && dice.every(([, die]) => die);
  return harmless && complete ? unlessEmpty(Object.fromEntries(dice) as FightFile["surprise"]) : undefined;
}

/** The fight so far as a fight file. Playing it gives the same moments, and ends where the marker is. */
export function exportFight(fight: Fight): FightFile & { format: number } {
  const { roster, sides, rules } = fight.first ?? beginningOf(fight);
  const all = [...fight.history, fight.round];
  const surprise = all[0]!.number === 0 ? roundOf(fight, all[0]!) : undefined;
  const rounds = all.filter(({ number }) => number > 0).map((round) => roundOf(fight, round));
  const file = defined({
    format: FILE_FORMAT,
    rules: rules.id,
    variant: rules.name,
    options: rules.options,
    weapons: rules.weapons,
    unknownFactor: fight.preferences.unknownFactor,
    bowsShoot: fight.preferences.bowsShoot,
    sides: [...sides],
    combatants: roster.map((creature) =>
      combatantOf(fight, { ...creature, stats: withinRules(creature.stats, rules) }),
    ),
    surprise: surprise ? surprise.dice : idleSurprise(fight),
    surpriseRound: surprise && defined({ rulings: surprise.rulings, stop: surprise.stop }),
    rounds: rounds.length ? rounds : [nextOpening(fight)],
  });
  return defined({
    ...file,
    tenMinuteTurns: turnsDiffer(file) || undefined,
    deathClears: mayHaveDeaths(file) || undefined,
  });
}
