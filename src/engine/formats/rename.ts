import { defined } from "../../util/index.ts";
import type { Command } from "../commands/index.ts";
import { refuse, type Declaration, type Dice, type Sighting } from "../model/index.ts";
import { findRules } from "../rules/index.ts";
import type { FightFile, FileRound, FileRuling } from "./read.ts";

type Rename = (id: string) => string;

function rekeyed<T>(record: Readonly<Record<string, T>>, rename: Rename): Record<string, T> {
  const renamed = new Map<string, T>();
  for (const [id, value] of Object.entries(record)) {
    if (renamed.has(rename(id))) refuse("repeated", { value: rename(id) });
    renamed.set(rename(id), value);
  }
  return Object.fromEntries(renamed);
}

function inDeclarations(declare: Record<string, Declaration>, rename: Rename): Record<string, Declaration> {
  const aimed = Object.entries(declare).map(([id, each]): [string, Declaration] => [
    id,
    defined({
      ...each,
      target: each.target && rename(each.target),
      targets: Array.isArray(each.targets) ? each.targets.map(rename) : each.targets,
    }),
  ]);
  return rekeyed(Object.fromEntries(aimed), rename);
}

/** Dice belong to sides or to creatures, by the rules in force. */
function inDice(dice: Dice, rename: Rename, rules: string): Dice {
  return findRules(rules).dice?.by === "combatant" ? rekeyed(dice, rename) : dice;
}

function inSighting(saw: Sighting, rename: Rename, inEventId: Rename): Sighting {
  const who = rename(saw.who);
  if (!("amount" in saw)) {
    const [target, targeted] = [saw.target, saw.targeted].map((id) => id && rename(id));
    return defined({ ...saw, who, others: saw.others?.map(rename), target, targeted });
  }
  if (saw.ongoing?.event) return { ...saw, who, ongoing: { ...saw.ongoing, event: inEventId(saw.ongoing.event) } };
  return saw.source?.who ? { ...saw, who, source: { ...saw.source, who: rename(saw.source.who) } } : { ...saw, who };
}

function inCommand(command: Command, rename: Rename, rules: string): Command {
  const inEventId: Rename = (id) =>
    id.replace(
      // The event of a condition has that condition's id after its creature's.
      /^\d+\.0\./.test(id) ? /^(\d+\.0\.)(.+?)(?=\.\d+\.|\.s\d+(?:\.\d+)?$)/s : /^(\d+\.\d+e?\.)(.+)$/s,
      (_, serial, who) => serial + rename(who),
    );
  const changes: Record<string, unknown> = {};
  if ("who" in command)
    changes.who = Array.isArray(command.who) ? command.who.map(rename) : command.who && rename(command.who);
  if ("target" in command) changes.target = command.target && rename(command.target);
  if ("event" in command) changes.event = command.event && inEventId(command.event);
  if ("events" in command) changes.events = command.events?.map(inEventId);
  if ("hits" in command) changes.hits = command.hits?.map(inEventId);
  if ("seen" in command && command.seen)
    changes.seen = Object.fromEntries(Object.entries(command.seen).map(([key, id]) => [key, inEventId(id)]));
  if ("declare" in command) changes.declare = command.declare && inDeclarations(command.declare, rename);
  if ("dice" in command) changes.dice = command.dice && inDice(command.dice, rename, rules);
  if ("edit" in command) changes.edit = rekeyed(command.edit, rename);
  if ("creatures" in command) changes.creatures = command.creatures.map((each) => ({ ...each, id: rename(each.id) }));
  if ("caster" in command) changes.caster = command.caster && rename(command.caster);
  if ("aimed" in command) changes.aimed = command.aimed && rename(command.aimed);
  if ("among" in command) changes.among = command.among?.map(inEventId);
  if (command.type === "observe") changes.saw = inSighting(command.saw, rename, inEventId);
  if (command.type === "ask") {
    const { who, event } = command.question;
    changes.question = defined({ ...command.question, who: who.map(rename), event: event && inEventId(event) });
  }
  return { ...command, ...defined(changes) };
}

function inRuling(ruling: FileRuling, rename: Rename, rules: string): FileRuling {
  return defined({
    ...ruling,
    after: ruling.after?.replace(
      /^((?:pass \d+, )?\S+ )(.+)(:\w+)$/,
      (_, time, who, kind) => time + rename(who) + kind,
    ),
    hit: ruling.hit?.map(rename),
    saved: ruling.saved?.map(rename),
    out: ruling.out?.map(rename),
    declare: ruling.declare && inDeclarations(ruling.declare, rename),
    do: ruling.do && inCommand(ruling.do, rename, rules),
  });
}

/** The file with each creature's id changed wherever it stands. */
export function renameCreatures(file: FightFile, rename: Rename): FightFile {
  let [rules, nextRules] = [file.rules, file.rules];
  const inRound = (round: FileRound): FileRound => {
    const rulings = round.rulings?.map((ruling) => {
      // New rules take over at once before the round is placed, and otherwise when it ends.
      if (ruling.do?.type === "rules") nextRules = ruling.do.rules.id;
      if (ruling.played === "declaring") rules = nextRules;
      return inRuling(ruling, rename, rules);
    });
    const dice = round.dice && inDice(round.dice, rename, rules);
    if (round.stop === undefined) rules = nextRules;
    return defined({ ...round, rulings, dice, declare: round.declare && inDeclarations(round.declare, rename) });
  };
  return defined({
    ...file,
    combatants: file.combatants.map((combatant) => ({ ...combatant, id: rename(combatant.id) })),
    surpriseRound: file.surpriseRound && inRound(file.surpriseRound),
    rounds: file.rounds.map(inRound),
  });
}
