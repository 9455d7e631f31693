import * as v from "valibot";
import { defined } from "../../util/index.ts";
import { readCommand, type Command } from "../commands/index.ts";
import {
  declarations,
  dice,
  entriesOf,
  fields,
  id,
  ids,
  listOf,
  maybe,
  read,
  readChoice,
  readId,
  readText,
  readTime,
  sheetStats,
  STAT_FIELDS,
  text,
  typed,
  weapons,
  whole,
  yesNo,
  type Schema,
} from "../input/index.ts";
import {
  at,
  attempt,
  EDITION,
  fold,
  LIMITS,
  quoted,
  refuse,
  writtenTime,
  type Declaration,
  type Dice,
  type EventKind,
  type Options,
  type Outcome,
  type Refusal,
  type SheetStats,
  type Side,
  type Stats,
  type Weapon,
} from "../model/index.ts";
import { findRules, readOptions, rulesetOf, withRatesFor } from "../rules/index.ts";
import { withDeathsAsPlayed } from "./deaths.ts";
import { parseJson } from "./json.ts";
import { renameCreatures } from "./rename.ts";
import { withTurnsAsPlayed } from "./turns.ts";
import { repeatedCharges, secondsForSegments, unknownSides, unknownWeapons } from "./warnings.ts";
import { checkTime } from "../scheduling/index.ts";

export interface FileCombatant extends Stats {
  id: string;
  name?: string;
  side?: string;
  squad?: string;
  hidden?: boolean;
  /** In an export, where that differs from `hidden`. Target rules pass over the hidden, so playing it again needs this. */
  hiddenAtFirst?: boolean;
  /** Why it is out from the start. */
  out?: string;
  sheet?: SheetStats;
}

/** How many of a round's events have been played. "declaring" is before they are placed. */
export type Progress = number | "declaring";

export interface FileRuling {
  /** "TIME id:kind" */
  after?: string;
  played?: Progress;
  hit?: string[];
  /** Those who are hit, but do not get what the blow carries. */
  saved?: string[];
  out?: string[];
  declare?: Record<string, Declaration>;
  do?: Command;
}

export interface FileRound {
  dice?: Dice;
  declare?: Record<string, Declaration>;
  rulings?: FileRuling[];
  /** Where an export was made. Play goes no further. */
  stop?: Progress;
  /** The edition of the rules that it was played by. By default the latest, or in an export the first. */
  edition?: number;
}

export interface FightFile {
  rules: string;
  options?: Options;
  /** The name of the house rules that `options` are. */
  variant?: string;
  weapons?: Weapon[];
  /** The speed factor of a weapon that is not in the table, and is no claw or bite. */
  unknownFactor?: number;
  /** One who declares nothing, and has a bow or a sling, shoots it. */
  bowsShoot?: boolean;
  /** In an export: its turns are ten minutes, and not ten rounds as they once were. */
  tenMinuteTurns?: boolean;
  /** In an export: death takes a creature's other conditions away, as it once did not. */
  deathClears?: boolean;
  title?: string;
  sides?: Side[];
  combatants: FileCombatant[];
  surprise?: Dice;
  surpriseRound?: Pick<FileRound, "rulings" | "stop">;
  rounds: FileRound[];
}

export const FILE_FORMAT = 1;
const KINDS: EventKind[] = ["blow", "begin", "effect", "move", "recovery", "end", "ongoing"];

function parseEventName(name: string): { time: string; who: string; kind: EventKind } {
  const parts =
    /^((?:pass ?\d+,? )?(?:(?:count|shot|rank|segment) )?[-−]?[\d.,¼-¾⅐-⅞]+(?:(?: \d+)? ?\/ ?\d+)?) (.+?) ?: ?(\w+)$/i.exec(
      name,
    );
  if (!parts) refuse("badEventName", { value: quoted(name) });
  return { time: writtenTime(readTime(parts[1])), who: readId(parts[2]), kind: readChoice(parts[3], KINDS) };
}

const eventNameShape = typed((input) => {
  const { time, who, kind } = parseEventName(readText(input));
  return `${time} ${who}:${kind}`;
});

const progress = typed((input): Progress => (input === "declaring" ? input : read(whole(0, LIMITS.events), input)));

const rulingFields = fields({
  after: maybe(eventNameShape),
  played: maybe(progress),
  hit: maybe(ids),
  saved: maybe(ids),
  out: maybe(ids),
  declare: maybe(declarations),
  do: maybe(typed(readCommand)),
});

const ruling: Schema<FileRuling> = typed((input) => {
  const given = read(rulingFields, input);
  return (given.after === undefined) === (given.played === undefined) ? refuse("rulingWhen") : given;
});

const playing = { rulings: maybe(listOf(ruling, LIMITS.events)), stop: maybe(progress) };

const roundFields = fields({
  dice: maybe(dice),
  declare: maybe(declarations),
  edition: maybe(whole(1, EDITION)),
  ...playing,
});

const fileFields = fields({
  format: maybe(v.unknown()),
  title: maybe(text),
  comment: maybe(v.unknown()),
  rules: typed((input) => findRules(readText(input)).id),
  options: maybe(v.unknown()),
  variant: maybe(text),
  weapons: maybe(weapons),
  unknownFactor: maybe(whole(0, 100)),
  bowsShoot: maybe(yesNo),
  tenMinuteTurns: maybe(yesNo),
  deathClears: maybe(yesNo),
  sides: maybe(listOf(fields({ id, name: maybe(text) }), LIMITS.combatants)),
  combatants: listOf(
    fields({
      id,
      name: maybe(text),
      side: maybe(id),
      squad: maybe(text),
      hidden: maybe(yesNo),
      hiddenAtFirst: maybe(yesNo),
      out: maybe(text),
      sheet: maybe(sheetStats),
      ...STAT_FIELDS,
    }),
    LIMITS.combatants,
  ),
  surprise: maybe(dice),
  surpriseRound: maybe(fields(playing)),
  rounds: maybe(listOf(roundFields, LIMITS.rounds), []),
});

/** Gives every mention of a creature the spelling of its id in the roster. */
function matchIds(file: FightFile): FightFile {
  const known = new Map<string, string>();
  file.combatants.forEach(({ id }, i) => {
    if (known.has(fold(id))) at(`combatants[${i}].id`, () => refuse("repeatedId", { value: id }));
    known.set(fold(id), id);
  });
  return renameCreatures(file, (id) => known.get(fold(id)) ?? id);
}

/** An export gives the edition of each round that it has placed, unless the round is from before there were editions. */
function withEditions(file: FightFile, format: unknown): FightFile {
  const last = format === undefined ? -1 : file.rounds.findIndex(({ stop }) => stop !== undefined);
  const isPlaced = ({ stop }: FileRound, i: number): boolean => i <= last && stop !== "declaring";
  return { ...file, rounds: file.rounds.map((round, i) => (isPlaced(round, i) ? { edition: 1, ...round } : round)) };
}

/** A file that changes its rules is checked as it is played. */
function checkTimes({ rules, rounds }: FightFile): void {
  if (rounds.some(({ rulings }) => rulings?.some((ruling) => ruling.do?.type === "rules"))) return;
  rounds.forEach(({ declare = {} }, i) => {
    for (const [id, each] of Object.entries(declare))
      at(`rounds[${i}].declare.${id}`, () => checkTime(each, findRules(rules)));
  });
}

/** Reads a fight file, from its text or from the parsed JSON. */
export function readFightFile(input: unknown): Outcome<{ file: FightFile; warnings: Refusal[] }> {
  return attempt(() => {
    const json = typeof input === "string" ? parseJson(input) : input;
    const format = entriesOf(json).find(([key]) => key === "format")?.[1];
    if (Number(format) > FILE_FORMAT) refuse("newerFile", { value: quoted(format) });
    const plain = read(fileFields, json);
    const options =
      plain.options === undefined ? undefined : at("options", () => readOptions(findRules(plain.rules), plain.options));
    const rated = withRatesFor(rulesetOf({ id: plain.rules, options }).clock, json);
    const { format: _format, comment: _comment, ...given } = rated === json ? plain : read(fileFields, rated);
    const matched = withTurnsAsPlayed(matchIds(defined({ ...given, options })));
    const file = withDeathsAsPlayed(withEditions(matched, format));
    checkTimes(file);
    return {
      file,
      warnings: [...unknownSides(file), ...unknownWeapons(file), ...secondsForSegments(file), ...repeatedCharges(file)],
    };
  });
}
