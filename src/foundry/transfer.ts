// A fight's way into Foundry from a file, and out again.
import {
  exportFight,
  MIDDLING_FACTOR,
  namesUnknownWeapon,
  playFightFile,
  readFightFile,
  renameCreatures,
  type Fight,
  type FightFile,
  type UpTo,
} from "../engine/index.ts";
import { deepEqual } from "../util/index.ts";
import { send } from "./authority/index.ts";
import { failure, orFail } from "./common/errors.ts";
import { addCombatants, markCombatants, matchCombatants, type MatchOptions } from "./import-combatants.ts";
import { MODULE_ID, notifyRefusal } from "./common/module.ts";
import { fightOf, flagsOf } from "./common/stored.ts";
import { problemOf } from "./common/timeline.ts";

export interface ImportOptions extends MatchOptions {
  /** By default an export goes on where it was made, and any other file stops at its first event. */
  upTo?: UpTo;
}

/** From here on an undeclared bow shoots, unless that would change what the file has placed. */
function withBows(file: FightFile, upTo: UpTo, asWritten: Fight): FightFile {
  if (file.bowsShoot !== undefined) return file;
  const shooting = { ...file, bowsShoot: true };
  const played = playFightFile(shooting, upTo);
  const rounds = ({ history, round }: Fight): unknown => [history, round];
  return played.ok && deepEqual(rounds(played.fight), rounds(asWritten)) ? shooting : file;
}

/** Plays a fight file in an encounter. The whole file is checked first, so a bad one changes nothing. */
export async function importFight(input: unknown, options: ImportOptions = {}): Promise<Combat.Implementation> {
  if (!game.user.isGM) throw failure({ code: "gmOnly" });
  const problem = options.combat && problemOf(options.combat);
  if (problem) throw failure(problem);
  const { file, warnings } = orFail(readFightFile(input));
  const isExport = [file.surpriseRound, ...file.rounds].some((round) => round?.stop !== undefined);
  const upTo = options.upTo ?? (isExport ? "end" : "start");
  const { fight } = orFail(playFightFile(file, upTo));
  const { roster, round } = fight;
  const { ids, missing } = matchCombatants(roster, options);

  const combat = options.combat ?? (await Combat.implementation.create({ scene: game.scenes.viewed?.id ?? null }));
  if (!combat) throw failure({ code: "writeStopped" });
  const refused = await addCombatants(combat, missing);
  if (refused.length > 0) {
    if (!options.combat) await combat.delete();
    const { name } = roster.find(({ id }) => ids.get(id) === refused[0]!._id)!;
    throw failure({ code: "needsTokens", data: { system: game.system.title, name } });
  }
  await markCombatants(combat, roster, ids);
  if (!fightOf(combat)) orFail(await send(combat, { type: "timeline", rules: round.rules }, { quiet: true }));
  // Unknown weapons get a middling speed from here on, unless that would move blows that the file has placed.
  const middling = namesUnknownWeapon(file, file.weapons) ? {} : { unknownFactor: MIDDLING_FACTOR };
  const renamed = renameCreatures({ ...middling, ...withBows(file, upTo, fight) }, (id) => ids.get(id) ?? id);
  orFail(await send(combat, { type: "import", file: renamed, upTo }, { quiet: true }));
  if (!options.combat) await combat.activate();
  warnings.slice(0, 3).forEach(notifyRefusal);
  return combat;
}

/** The fight so far as a fight file. It holds what is hidden, so it is for the GM alone. */
export function exportedFight(combat: Combat.Implementation | null | undefined): FightFile {
  if (!game.user.isGM) throw failure({ code: "gmOnly" });
  const fight = fightOf(combat);
  if (!fight) throw failure((combat && problemOf(combat)) ?? { code: "noTimeline" });
  return exportFight(fight);
}

/** Saves the fight file or, for a fight that cannot be read, all that is stored of it. */
export function saveFight(combat: Combat.Implementation): void {
  const broken = !!problemOf(combat);
  const content = broken ? { flags: { [MODULE_ID]: flagsOf(combat) } } : exportedFight(combat);
  const name = `${broken ? "stored-fight" : "fight"}-round-${combat.round}.json`;
  foundry.utils.saveDataToFile(JSON.stringify(content, null, 2), "application/json", name);
}
