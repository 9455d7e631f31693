import type { FightFile, FileRound } from "./read.ts";

/** With the surprise. */
export const roundsOf = ({ surpriseRound = {}, rounds }: FightFile): FileRound[] => [surpriseRound, ...rounds];

/** An export says where it was made. */
export const isExport = (file: FightFile): boolean => roundsOf(file).some(({ stop }) => stop !== undefined);
