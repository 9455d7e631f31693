// The engine's public face: `blow-by-blow/engine`. What is exported here stays in every later release.
import * as engine from "../index.ts";
import { memoize } from "../../util/index.ts";
import type { Commands, FightFile, Outcome, Refusal } from "./commands.ts";
import { fromPublic, publicRules, registerPublished, released, toPublic } from "./convert.ts";
import type { Fight, Habits, Variant, Weapon } from "./fight.ts";
import type { Rules } from "./rules.ts";
import type { FightView, HistoryLine, Landing, Page, Viewer } from "./views.ts";

export type { Command, Commands, FightFile, Outcome, Refusal } from "./commands.ts";
export type * from "./fight.ts";
export type * from "./rules.ts";
export type * from "./views.ts";
export { LIMITS } from "../model/index.ts";

export const COMMAND_TYPES: (keyof Commands)[] = engine.COMMAND_TYPES;
export const WEAPONS: readonly Weapon[] = engine.WEAPONS;
export const findWeapon: (name: string | undefined, table?: readonly Weapon[]) => Weapon | undefined =
  engine.findWeapon;
export const registerRules: <O>(rules: Rules<O>) => void = registerPublished;
export const allRules = (): Rules[] => engine.allRules().map(publicRules);

const published = (outcome: engine.Outcome<{ fight: engine.Fight }>): Outcome<{ fight: Fight }> =>
  outcome.ok ? { ok: true, fight: toPublic(outcome.fight) } : outcome;

export const newFight = (rules: Variant, habits?: Habits): Fight => toPublic(engine.newFight(rules, habits));

/** The fight after a command, or why not. The fight given is never changed. */
export function applyCommand(fight: Fight, command: unknown): Outcome<{ fight: Fight }> {
  const before = fromPublic(fight);
  const outcome = engine.applyCommand(before, command);
  return outcome.ok && outcome.fight === before ? { ok: true, fight } : published(outcome);
}

/** Views are remembered by fight, so the same fight has to give the same working state. */
const viewed = memoize(fromPublic);

/** All that a viewer, by default the GM, may know of a fight. */
export const viewOf = (fight: Fight, viewer?: Viewer): FightView => released(engine.viewOf(viewed(fight), viewer));
export const pageOf = (fight: Fight, viewer: Viewer, number: number): Page | undefined =>
  released(engine.pageOf(viewed(fight), viewer, number));
export const historyOf = (fight: Fight, viewer: Viewer, number: number): HistoryLine[] =>
  released(engine.historyOf(viewed(fight), viewer, number));

/** Where `declaration` would land for a creature, now or with `nextRound` in the round to come. */
export const previewDeclaration = (
  fight: Fight,
  viewer: Viewer,
  who: string,
  declaration: unknown,
  nextRound?: boolean,
): Outcome<{ landings: Landing[] }> =>
  released(engine.previewDeclaration(fromPublic(fight), viewer, who, declaration, nextRound));

/** Reads a fight file, from its text or from the parsed JSON. */
export const readFightFile = (input: unknown): Outcome<{ file: FightFile; warnings: Refusal[] }> =>
  released(engine.readFightFile(input));
export const playFightFile = (file: FightFile, upTo?: "start" | "end"): Outcome<{ fight: Fight }> =>
  published(engine.playFightFile(file, upTo));
export const exportFight = (fight: Fight): FightFile & { format: number } =>
  released(engine.exportFight(fromPublic(fight)));
export const briefOf = (fight: Fight): string[] => engine.briefOf(fromPublic(fight));
