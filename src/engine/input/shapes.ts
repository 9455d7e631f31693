import {
  ALL_ACTIONS,
  DEFAULT_ACTION,
  LIMITS,
  NEAREST,
  refuse,
  type Declaration,
  type SheetStats,
  type Stats,
  type TargetRule,
  type Weapon,
} from "../model/index.ts";
import { carriedCondition, CONDITION_FIELDS } from "./conditions.ts";
import { parseDuration, readDuration } from "./durations.ts";
import { readDistance, readFeet, readLength } from "./lengths.ts";
import { readMovement } from "./movement.ts";
import { readBlows, readNumber, readWhole } from "./numbers.ts";
import { namesInRoutine } from "./routine.ts";
import { byId, fields, listOf, maybe, read, typed, type Schema } from "./schema.ts";
import { readChoice, readId, readText, readYesNo } from "./text.ts";

export const text = typed(readText);
export const id = typed(readId);
export const ids = listOf(id, LIMITS.combatants);
export const yesNo = typed(readYesNo);
export const duration = typed(readDuration);
export const distance = typed(readDistance);
export const whole = (least?: number, most?: number): Schema<number> => typed((x) => readWhole(x, least, most));
export const choice = <T extends string>(choices: readonly T[]): Schema<T> => typed((x) => readChoice(x, choices));
export const dice = byId(whole(), LIMITS.combatants);

const names = listOf(text, LIMITS.blows);
const routine = typed((input) =>
  read(names, typeof input === "string" ? namesInRoutine(input) : input).filter((name) => name !== ""),
);

/** Movement is counted in the rules' units, so "3 segments" is 3. */
const move = typed((input) => {
  const [term, ...more] = parseDuration(input);
  return term && !more.length && ["", "segment"].includes(term.unit)
    ? readWhole(term.amount, 0, 1000)
    : readWhole(input);
});

export const STAT_FIELDS = {
  blows: maybe(typed(readBlows)),
  dexterity: maybe(typed((x) => readNumber(x))),
  weapon: maybe(text),
  weaponKind: maybe(choice(["missile", "natural"] as const)),
  weaponLength: maybe(typed(readLength)),
  speed: maybe(typed((x) => readNumber(x, -1000, 1000))),
  factor: maybe(whole(0, 100)),
  reaction: maybe(whole(-100, 100)),
  modifier: maybe(whole(-1000, 1000)),
  size: maybe(typed((x) => readNumber(x, 0))),
  dice: maybe(whole(1, 10)),
  pace: maybe(typed(readFeet)),
  movement: maybe(typed(readMovement)),
  slow: maybe(yesNo),
  routine: maybe(routine),
  onHit: maybe(carriedCondition),
  always: maybe(carriedCondition),
};
export const STAT_KEYS = Object.keys(STAT_FIELDS) as (keyof Stats)[];
export const stats: Schema<Stats> = fields(STAT_FIELDS);
export const sheetStats: Schema<SheetStats> = fields({
  ...STAT_FIELDS,
  weapons: maybe(listOf(fields({ item: text, ...STAT_FIELDS }), LIMITS.weapons)),
});

const wholeSide = fields({ side: id });

const targetRule = typed((input): TargetRule => {
  if (typeof input === "object" && !Array.isArray(input)) return read(wholeSide, input);
  if (typeof input === "string" && /^nearest( ?(enemy|foe))?$/i.test(readText(input))) return NEAREST;
  const listed = [...new Set(read(ids, input))];
  return listed.length ? listed : refuse("empty");
});

const declarationFields = fields({
  action: maybe(choice(ALL_ACTIONS), DEFAULT_ACTION),
  label: maybe(text),
  target: maybe(id),
  targets: maybe(targetRule),
  time: maybe(duration),
  move: maybe(move),
  distance: maybe(distance),
  measured: maybe(distance),
  defence: maybe(text),
  secret: maybe(yesNo),
  item: maybe(text),
  lookUp: maybe(yesNo),
  condition: maybe(fields(CONDITION_FIELDS)),
  ...STAT_FIELDS,
});

export const declaration: Schema<Declaration> = typed((input) =>
  read(declarationFields, typeof input === "string" ? { action: input } : input),
);
export const declarations = byId(declaration, LIMITS.combatants);

export const weapon: Schema<Weapon> = fields({
  name: id,
  factor: whole(0, 100),
  feet: maybe(typed(readLength), 0),
  shots: maybe(typed(readBlows)),
  slow: maybe(yesNo),
  onHit: maybe(carriedCondition),
});
export const weapons = listOf(weapon, LIMITS.weapons);
