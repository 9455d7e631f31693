// Death once left a creature's other conditions to run out, and each of those ends counts among the events played. An export
// from then is read with the deaths that it had.
import type { FightFile, FileRound } from "./read.ts";
import { isExport, roundsOf } from "./rounds.ts";

type AnyCommand = { type: string; reason?: unknown; out?: unknown };

/** The word for death may be in any language. */
const mayKill = ({ type, reason, out }: AnyCommand): boolean =>
  type === "out" ? !!reason : type === "condition" && !!out;

export const withDeathAsItWas = <T extends AnyCommand>(command: T): T =>
  mayKill(command) ? { ...command, keepsOthers: true } : command;

export const mayHaveDeaths = (file: FightFile): boolean =>
  roundsOf(file).some(({ rulings }) => rulings?.some((ruling) => ruling.do && mayKill(ruling.do)));

export function withDeathsAsPlayed(file: FightFile): FightFile {
  if (!isExport(file) || file.deathClears || !mayHaveDeaths(file)) return file;
  const inRound = (round: FileRound): FileRound => {
    const rulings = round.rulings?.map((each) => (each.do ? { ...each, do: withDeathAsItWas(each.do) } : each));
    return rulings ? { ...round, rulings } : round;
  };
  const { surpriseRound } = file;
  return { ...file, rounds: file.rounds.map(inRound), ...(surpriseRound && { surpriseRound: inRound(surpriseRound) }) };
}
