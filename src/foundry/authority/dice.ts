// Rolls the dice that the engine needs, which has none of its own.
import { own } from "../../util/index.ts";
import {
  diceFormula,
  missingDice,
  perform,
  rulesetOf,
  sidesIn,
  surpriseFaces,
  type Dice,
  type Fight,
} from "../../engine/index.ts";

export interface Rolled {
  kind: "initiative" | "surprise";
  /** By side or by creature. */
  rolls: [key: string, roll: Roll][];
  byPlayer?: boolean;
}

async function rollFor(
  kind: Rolled["kind"],
  keys: readonly string[],
  formulaOf: (key: string) => string,
): Promise<Rolled & { dice: Dice }> {
  const rolls: Rolled["rolls"] = [];
  // A prompt for manual dice would hold up everybody's commands. Real dice are typed into the tracker instead.
  for (const key of keys) rolls.push([key, await new Roll(formulaOf(key)).evaluate({ allowInteractive: false })]);
  return { kind, rolls, dice: Object.fromEntries(rolls.map(([key, roll]) => [key, roll.total ?? 1])) };
}

/** Nobody waits for a die: those that are missing are rolled as the round is placed, or as a latecomer joins it. */
export async function withDice(fight: Fight, rolled: Rolled[], keys = missingDice(fight)): Promise<Fight> {
  if (keys.length === 0) return fight;
  const { dice, ...roll } = await rollFor("initiative", keys, (key) => diceFormula(fight, key));
  rolled.push(roll);
  return perform(fight, { type: "dice", dice });
}

/** For the sides that have no surprise die or, if all have one, for every side again. */
export async function withSurpriseDice(fight: Fight, rolled: Rolled[]): Promise<Fight> {
  const lacking = sidesIn(fight).filter((side) => !own(fight.surprise, side));
  const faces = surpriseFaces(rulesetOf(fight.round.rules).options);
  const { dice, ...roll } = await rollFor("surprise", lacking.length ? lacking : sidesIn(fight), () => `1d${faces}`);
  rolled.push(roll);
  return perform(fight, { type: "surprise", dice });
}
