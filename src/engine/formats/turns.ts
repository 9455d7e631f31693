// A turn was once ten rounds whatever their length. An export from then is read with the turns that it had.
import { times } from "../model/index.ts";
import { rulesetOf } from "../rules/index.ts";
import type { FightFile } from "./read.ts";
import { isExport, roundsOf } from "./rounds.ts";

/** Whether it has rules under which ten minutes are not ten rounds. */
export function turnsDiffer(file: FightFile): boolean {
  const later = roundsOf(file)
    .flatMap(({ rulings = [] }) => rulings)
    .flatMap((ruling) => (ruling.do?.type === "rules" ? ruling.do.rules : []));
  return [{ id: file.rules, options: file.options }, ...later].some((variant) => {
    const { roundsPerTurn, seconds } = rulesetOf(variant).clock;
    return roundsPerTurn === 600 / seconds && roundsPerTurn !== 10;
  });
}

const DURATIONS = ["time", "lasts", "every", "after"];

export function withTurnsAsPlayed(file: FightFile): FightFile {
  if (!isExport(file) || file.tenMinuteTurns || !turnsDiffer(file)) return file;
  const inRounds = (key: string, value: unknown): unknown =>
    DURATIONS.includes(key) && typeof value === "string"
      ? value.replace(/(?<=^|\+ )([\d/]+) turn(?=$| \+)/g, (_term, amount: string) => `${times(amount, 10)} round`)
      : value;
  return JSON.parse(JSON.stringify(file, inRounds)) as FightFile;
}
