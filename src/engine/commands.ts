import * as v from "valibot";
import type { Edit } from "./edits.ts";
import type { Declaration, Dice, Habits, Side, Stats, Variant } from "./fight.ts";
import type { Addition } from "./hand.ts";
import { readFraction } from "./input/numbers.ts";
import { byId, entriesOf, fields, listOf, read, typed, type Schema } from "./input/schema.ts";
import {
  choice,
  declarations,
  dice,
  duration,
  id,
  ids,
  STAT_KEYS,
  stats,
  text,
  variant,
  whole,
  yesNo,
} from "./input/shapes.ts";
import { foldWord, readChoice } from "./input/text.ts";
import { LIMITS } from "./limits.ts";
import { at, quoted, refuse } from "./refusal.ts";
import type { Newcomer } from "./roster.ts";
import type { Result } from "./steps.ts";
import type { When } from "./when.ts";

export interface Next {
  /** Play these events, not the present stop. */
  events?: string[];
  /** Play the whole moment, or the rest of the round. */
  through?: "moment" | "round";
  hit?: boolean;
  note?: string;
  cost?: number;
  /** Dice for the round, when this step is the one that places it. */
  dice?: Dice;
}

/** Everything that can be done to a fight. Values are read as people type them. */
export interface Commands {
  start: object;
  next: Next;
  declare: { declare: Record<string, Declaration>; nextRound?: boolean; sincePlayed?: boolean };
  dice: { dice: Dice };
  surprise: { dice: Dice };
  prepare: { round: number; declare?: Record<string, Declaration>; dice?: Dice; ready?: boolean };
  result: Result;
  cost: { event: string; cost: number };
  hit: { who: string[] };
  out: { who: string[]; reason?: string };
  in: { who: string[] };
  hold: { event: string };
  act: { event: string };
  move: When & { event: string };
  add: Addition;
  cancel: { event: string; note?: string };
  restore: { event: string };
  retarget: { event: string; target?: string };
  join: { creatures: Newcomer[] };
  leave: { who: string[] };
  edit: { edit: Record<string, Edit> };
  side: Side & { remove?: boolean };
  rules: { rules: Variant };
  habits: Partial<Habits>;
}

export type Command = { [T in keyof Commands]: { type: T } & Commands[T] }[keyof Commands];

const maybe = v.optional;
const event = typed((input) =>
  typeof input === "string" && input.length < 2 * LIMITS.text ? input : refuse("notText", { value: quoted(input) }),
);
const when = { time: maybe(typed(readFraction)), round: maybe(whole(0)), after: maybe(duration) };
const cost = whole(1, 1000);

const newcomer: Schema<Newcomer> = fields({
  id,
  name: maybe(text),
  side: maybe(id),
  hidden: maybe(yesNo),
  defeated: maybe(yesNo),
  out: maybe(text),
  stats: maybe(stats),
  sheet: maybe(stats),
});

const edit: Schema<Edit> = fields({
  name: maybe(text),
  side: maybe(id),
  hidden: maybe(yesNo),
  defeated: maybe(yesNo),
  stats: maybe(stats),
  unset: maybe(listOf(choice<keyof Stats>(STAT_KEYS), STAT_KEYS.length)),
  sheet: maybe(stats),
});

const resultFields = fields({ event, hit: maybe(yesNo), note: maybe(text), target: maybe(id) });

/** Here a blank means something: `hit: null` and `note: ""` take a result off again. */
const result: Schema<Result> = typed((input) => {
  const { hit, note } = input as Partial<Result>;
  const blanks = { ...(hit === null && { hit }), ...(typeof note === "string" && { note: "" }) };
  return { ...blanks, ...read(resultFields, input) };
});

const SHAPES: { [T in keyof Commands]: Schema<Commands[T]> } = {
  start: fields({}),
  next: fields({
    events: maybe(listOf(event, LIMITS.combatants)),
    through: maybe(choice(["moment", "round"] as const)),
    hit: maybe(yesNo),
    note: maybe(text),
    cost: maybe(cost),
    dice: maybe(dice),
  }),
  declare: fields({ declare: declarations, nextRound: maybe(yesNo), sincePlayed: maybe(yesNo) }),
  dice: fields({ dice }),
  surprise: fields({ dice }),
  prepare: fields({ round: whole(1), declare: maybe(declarations), dice: maybe(dice), ready: maybe(yesNo) }),
  result,
  cost: fields({ event, cost }),
  hit: fields({ who: ids }),
  out: fields({ who: ids, reason: maybe(text) }),
  in: fields({ who: ids }),
  hold: fields({ event }),
  act: fields({ event }),
  move: fields({ event, ...when }),
  add: fields({
    who: maybe(id),
    label: maybe(text),
    target: maybe(id),
    secret: maybe(yesNo),
    every: maybe(duration),
    ...when,
  }),
  cancel: fields({ event, note: maybe(text) }),
  restore: fields({ event }),
  retarget: fields({ event, target: maybe(id) }),
  join: fields({ creatures: listOf(newcomer, LIMITS.combatants) }),
  leave: fields({ who: ids }),
  edit: fields({ edit: byId(edit, LIMITS.combatants) }),
  side: fields({ id, name: maybe(text), remove: maybe(yesNo) }),
  rules: fields({ rules: variant }),
  habits: fields({ standing: maybe(yesNo), ask: maybe(yesNo), pause: maybe(yesNo) }),
};

export const COMMAND_TYPES = Object.keys(SHAPES) as (keyof Commands)[];

/** Checks a command's shape, and gives its values in their stored spelling. */
export function readCommand(input: unknown): Command {
  const entries = entriesOf(input);
  const named = entries.find(([key]) => foldWord(key) === "type");
  const type = at("type", () => (named ? readChoice(named[1], COMMAND_TYPES) : refuse("missing")));
  const rest = Object.fromEntries(entries.filter((entry) => entry !== named));
  return { type, ...read<object>(SHAPES[type], rest) } as Command;
}
