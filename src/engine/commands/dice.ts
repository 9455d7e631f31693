import { own } from "../../util/index.ts";
import { declarations, dice, fields, maybe, whole, yesNo } from "../input/index.ts";
import { at, findSide, hasBegun, refuse, withRound, type Dice, type Fight } from "../model/index.ts";
import { rulesetOf, surpriseFaces } from "../rules/index.ts";
import { creatureOf, place, sidesIn, start, withPrepared } from "../scheduling/index.ts";
import { checkedDeclarations } from "./declaring.ts";
import { handler } from "./handler.ts";
import { startsFromDice, withCountsCorrected } from "./paying.ts";

const HIGHEST_ROLL = 1000;

function checked(fight: Fight, dice: Dice, by: "side" | "combatant", faces: number): Dice {
  const entries = Object.entries(dice).map(([key, die]) =>
    at(key, () => {
      const id =
        by === "side"
          ? (findSide(fight.sides, key)?.id ?? refuse("noSuchSide", { value: key }))
          : creatureOf(fight, key).id;
      return die < 1 || die > faces ? refuse("badDie", { value: die, faces }) : [id, die];
    }),
  );
  return Object.fromEntries(entries);
}

function checkedDice(fight: Fight, dice: Dice): Dice {
  const { rules, options } = rulesetOf(fight.round.rules);
  if (!rules.dice) return Object.keys(dice).length ? refuse("noDice", { rules: rules.id }) : {};
  return checked(
    fight,
    dice,
    rules.dice.by,
    rules.dice.anyRoll || rules.dice.formula ? HIGHEST_ROLL : Number(options.die),
  );
}

/** Sets dice. Once the round is placed, those whose die is new or changed are placed again. */
export function setDice(fight: Fight, given: Dice): Fight {
  const { round } = fight;
  const dice = checkedDice(fight, given);
  if (round.number === 0) return withPrepared(fight, 1, { dice });
  const next = withRound(fight, { dice: { ...round.dice, ...dice } });
  const changed = new Set(Object.keys(dice).filter((key) => dice[key] !== own(round.dice, key)));
  if (changed.size === 0) return fight;
  const { rules } = rulesetOf(round.rules);
  const { by, once } = rules.dice!;
  // Where times have names, a further side's die can renumber them.
  const overruled = (by === "side" && !!rules.times) || [...changed].some((key) => own(round.dice, key) !== undefined);
  // One side's die can move the other's events, and so can any die while nothing has been played.
  const all = overruled && !once && (by === "side" || round.played === null);
  const moved = fight.roster.filter(({ id, side }) => all || changed.has(by === "side" ? side : id));
  const placed = place(
    next,
    moved.map(({ id }) => id),
    { rerolled: startsFromDice(round) },
  );
  const corrected = by === "side" ? [] : [...changed].filter((key) => own(round.dice, key) !== undefined);
  return withCountsCorrected(fight, placed, corrected);
}

/** Sets surprise dice, or clears them with none. In a fight that has started, surprise begins once every side has one. */
function setSurprise(fight: Fight, given: Dice): Fight {
  const { rules, options } = rulesetOf(fight.round.rules);
  if (!rules.surprise) refuse("noSurprise", { rules: rules.id });
  if (hasBegun(fight)) refuse("surpriseTooLate");
  const { surprise: _before, ...unsurprised } = fight;
  if (Object.keys(given).length === 0) return unsurprised;
  const surprise = { ...fight.surprise, ...checked(fight, given, "side", surpriseFaces(options)) };
  const next = { ...fight, surprise };
  return fight.phase === "declare" && sidesIn(fight).every((side) => own(surprise, side)) ? start(next) : next;
}

export const DICE_COMMANDS = {
  dice: handler({
    shape: fields({ dice }),
    permit({ view, sight }, command) {
      for (const key of Object.keys(command.dice)) {
        if (!view.wantsDice.includes(key)) refuse(sight.knows(key) ? "alreadyRolled" : "notYours");
      }
    },
    run: (fight, command) => setDice(fight, command.dice),
    isRuling: (fight) => fight.phase === "play" && fight.round.number > 0,
  }),
  surprise: handler({
    shape: fields({ dice }),
    run: (fight, command) => setSurprise(fight, command.dice),
    isRuling: () => false,
  }),
  /** Dice and declarations for a round that has not opened. */
  prepare: handler({
    shape: fields({ round: whole(1), declare: maybe(declarations), dice: maybe(dice), ready: maybe(yesNo) }),
    run(fight, { round, declare = {}, dice = {}, ready }) {
      if (round <= fight.round.number && fight.phase !== "setup") refuse("roundGone", { value: round });
      const given = { declared: checkedDeclarations(fight, declare), dice: checkedDice(fight, dice) };
      return withPrepared(fight, round, ready ? { ...given, ready } : given);
    },
    isRuling: () => false,
  }),
};
