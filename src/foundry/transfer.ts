// A fight's way into Foundry from a file, and out again.
import {
  exportFight,
  fold,
  MIDDLING_FACTOR,
  namesUnknownWeapon,
  playFightFile,
  readFightFile,
  renameCreatures,
  type Creature,
  type FightFile,
  type UpTo,
} from "../engine/index.ts";
import { own } from "../util/index.ts";
import { send } from "./authority/index.ts";
import { failure, orFail } from "./errors.ts";
import { MODULE_ID, notifyRefusal } from "./module.ts";
import { fightOf, flagsOf } from "./stored.ts";
import { isDefeated } from "./sync/index.ts";
import { problemOf } from "./timeline.ts";

export interface ImportOptions {
  /** The encounter to play it in. By default, a new one on the scene in view. */
  combat?: Combat.Implementation;
  /** Tokens by the file's ids. Others are matched by name, and a creature with no match gets a combatant without a token. */
  tokens?: Record<string, TokenDocument.Implementation>;
  /** False leaves the scene's other tokens out of it. */
  matchTokens?: boolean;
  /** By default an export goes on where it was made, and any other file stops at its first event. */
  upTo?: UpTo;
}

type Missing = Combatant.CreateData & { _id: string };

/** Finds each creature its combatant, or says how to make one. */
function matchCombatants(
  roster: readonly Creature[],
  { combat, tokens, matchTokens = true }: ImportOptions,
): { ids: Map<string, string>; missing: Missing[] } {
  const free = new Set<Combatant.Implementation>(combat?.combatants);
  const scene = matchTokens ? (combat?.scene ?? game.scenes.viewed) : undefined;
  const given = new Set(Object.values(tokens ?? {}));
  const unused = new Set(
    scene?.tokens.filter((token) => !given.has(token) && !combat?.getCombatantsByToken(token).length),
  );
  const take = <T>(from: Set<T>, test: (each: T) => boolean): T | undefined => {
    const found = [...from].find(test);
    if (found) from.delete(found);
    return found;
  };
  const ids = new Map<string, string>();
  for (const { id, left } of roster) {
    const token = own(tokens, id);
    const same = !left && take(free, (each) => (token ? each.tokenId === token.id : each.id === id));
    if (same) ids.set(id, same.id!);
  }

  const missing: Missing[] = [];
  for (const { id, name, left, hidden, defeated } of roster.filter((creature) => !ids.has(creature.id))) {
    const named = (each: { name?: string }): boolean =>
      !left && !own(tokens, id) && fold(each.name ?? "") === fold(name);
    const combatant = take<Combatant.Implementation>(free, named);
    const _id = combatant?.id ?? foundry.utils.randomID();
    ids.set(id, _id);
    if (combatant || left) continue;
    const token = own(tokens, id) ?? take(unused, named);
    const body = token ? { tokenId: token.id, sceneId: token.parent?.id, actorId: token.actorId } : { name };
    missing.push({ _id, ...body, hidden: !!hidden, defeated: !!defeated });
  }
  return { ids, missing };
}

/** hyp3e takes a combatant with no actor, and its tracker then fails. */
const NEEDS_ACTORS = ["hyp3e"];

/** Makes all of them or none, and gives those that the game system cannot hold. pf2e drops them without a word. */
async function addCombatants(combat: Combat.Implementation, wanted: Missing[]): Promise<Missing[]> {
  const bodiless = NEEDS_ACTORS.includes(game.system.id) ? wanted.filter(({ actorId }) => !actorId) : [];
  if (bodiless.length > 0 || wanted.length === 0) return bodiless;
  await combat.createEmbeddedDocuments("Combatant", wanted, { keepId: true, turnEvents: false });
  const dropped = wanted.filter(({ _id }) => !combat.combatants.has(_id));
  const made = wanted.flatMap(({ _id }) => combat.combatants.get(_id)?.id ?? []);
  if (dropped.length > 0 && made.length > 0) await combat.deleteEmbeddedDocuments("Combatant", made);
  return dropped;
}

/** Plays a fight file in an encounter. The whole file is checked first, so a bad one changes nothing. */
export async function importFight(input: unknown, options: ImportOptions = {}): Promise<Combat.Implementation> {
  if (!game.user.isGM) throw failure({ code: "gmOnly" });
  const problem = options.combat && problemOf(options.combat);
  if (problem) throw failure(problem);
  const { file, warnings } = orFail(readFightFile(input));
  const isExport = [file.surpriseRound, ...file.rounds].some((round) => round?.stop !== undefined);
  const upTo = options.upTo ?? (isExport ? "end" : "start");
  const { roster, round } = orFail(playFightFile(file, upTo)).fight;
  const { ids, missing } = matchCombatants(roster, options);

  const combat = options.combat ?? (await Combat.implementation.create({ scene: game.scenes.viewed?.id ?? null }));
  if (!combat) throw failure({ code: "writeStopped" });
  const refused = await addCombatants(combat, missing);
  if (refused.length > 0) {
    if (!options.combat) await combat.delete();
    const { name } = roster.find(({ id }) => ids.get(id) === refused[0]!._id)!;
    throw failure({ code: "needsTokens", data: { system: game.system.title, name } });
  }
  // What the file hides stays hidden, and its dead stay dead, whichever combatants they were matched to.
  const marks = roster.flatMap(({ id, hidden, defeated }) => {
    const combatant = combat.combatants.get(ids.get(id)!);
    const lacking = combatant && ((hidden && !combatant.hidden) || (defeated && !isDefeated(combatant)));
    return lacking ? { _id: combatant.id!, ...(hidden && { hidden }), ...(defeated && { defeated }) } : [];
  });
  if (marks.length) await combat.updateEmbeddedDocuments("Combatant", marks);
  if (!fightOf(combat)) orFail(await send(combat, { type: "timeline", rules: round.rules }, { quiet: true }));
  // Unknown weapons get a middling speed from here on, unless that would move blows that the file has placed.
  const middling = namesUnknownWeapon(file, file.weapons) ? {} : { unknownFactor: MIDDLING_FACTOR };
  const renamed = renameCreatures({ ...middling, ...file }, (id) => ids.get(id) ?? id);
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
