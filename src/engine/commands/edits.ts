// Changes to a creature's name, side and stats, and to the sides themselves.
import { deepEqual, defined, own } from "../../util/index.ts";
import {
  byId,
  choice,
  fields,
  id,
  listOf,
  maybe,
  sheetStats,
  STAT_KEYS,
  stats,
  text,
  yesNo,
  type Schema,
} from "../input/index.ts";
import {
  at,
  editionOf,
  findSide,
  isPlainStrike,
  LIMITS,
  refuse,
  traitsOf,
  withRound,
  type Declaration,
  type Declarations,
  type Declared,
  type Fight,
  type SheetStats,
  type Side,
  type Stats,
  type Variant,
} from "../model/index.ts";
import { rulesetOf } from "../rules/index.ts";
import { actionWith, checkBlows, creatureOf, fighterOf, place, withTargetRulesPruned } from "../scheduling/index.ts";
import { handler } from "./handler.ts";
import { startsFromDice, withCountsCorrected } from "./paying.ts";
import { withChanged } from "./roster.ts";

export interface Edit {
  name?: string;
  side?: string;
  hidden?: boolean;
  defeated?: boolean;
  /** Laid over the stats set for this fight. */
  stats?: Stats;
  /** Stats to take from the sheet or the defaults again. */
  unset?: (keyof Stats)[];
  /** Replaces what the sheet says. */
  sheet?: SheetStats;
}

/** A declared routine or weapon sets these stats without naming them. */
function impliedBy({ routine, weapon, lookUp }: Declaration, given: Stats): (keyof Stats)[] {
  const armed = weapon !== undefined && !given.weapon;
  const rated = (routine && !given.routine) || (armed && lookUp);
  return [...(armed ? (["speed", "factor", "weaponLength"] as const) : []), ...(rated ? (["blows"] as const) : [])];
}

/** An edited stat overrules the declaration: its own value is removed, and where its weapon or routine implies one, the new value is written in. */
function overruled(declared: Declared, before: Stats, { stats = {}, unset = [] }: Edit, rules: Variant): Declared {
  const implied = impliedBy(declared, stats);
  const next = { ...declared };
  for (const key of unset) if (implied.includes(key) && next[key] === before[key]) delete next[key];
  if (stats.factor !== undefined) delete next.speed;
  for (const key of STAT_KEYS.filter((each) => each in stats))
    Object.assign(next, { [key]: implied.includes(key) ? stats[key] : undefined });
  if (stats.weapon && declared.lookUp && traitsOf(declared.action).usesWeapon) {
    delete next.item;
    if (isPlainStrike(declared.action)) next.action = actionWith(stats, rules);
  }
  return deepEqual(next, declared) ? declared : defined(next);
}

function withOverruled(fight: Fight, declarations: Declarations, edits: Readonly<Record<string, Edit>>): Declarations {
  const changed = Object.entries(edits).flatMap(([id, edit]) => {
    const declared = own(declarations, id);
    return declared ? [[id, overruled(declared, creatureOf(fight, id).stats, edit, fight.round.rules)]] : [];
  });
  return { ...declarations, ...Object.fromEntries(changed) };
}

function edit(fight: Fight, edits: Readonly<Record<string, Edit>>): Fight {
  const { rules } = rulesetOf(fight.round.rules);
  const ids = Object.keys(edits);
  for (const id of ids) {
    at(id, () => creatureOf(fight, id) && checkBlows(edits[id]!.stats?.blows, rules));
  }
  const edited = withChanged(fight, ids, (creature) => {
    const { stats, unset = [], ...rest } = edits[creature.id]!;
    const cleared = Object.fromEntries(unset.map((key) => [key, undefined]));
    return { ...creature, ...rest, stats: defined({ ...creature.stats, ...cleared, ...stats }) };
  });
  const declared = withOverruled(fight, fight.round.declared, edits);
  const next = withRound({ ...edited, standing: withOverruled(fight, fight.standing, edits) }, { declared });
  // A sheet that changes mid-round counts from the next placing, as it would on paper.
  const retimed = ids.filter((id) => {
    const [was, is] = [creatureOf(fight, id), creatureOf(next, id)];
    const newDie = was.side !== is.side && rules.dice?.by === "side";
    return newDie || !deepEqual(was.stats, is.stats) || declared[id] !== fight.round.declared[id];
  });
  const modifierOf = (each: Fight, id: string): number => fighterOf(each, creatureOf(each, id)).modifier;
  const follows = editionOf(fight.round) > 1 && startsFromDice(fight.round);
  const corrected = follows ? retimed.filter((id) => modifierOf(fight, id) !== modifierOf(next, id)) : [];
  return withCountsCorrected(fight, place(next, retimed, { rerolled: corrected.length > 0 }), corrected);
}

/** Adds a side, names it, or removes it when it is empty. */
function setSide(fight: Fight, { id, name, remove }: Side & { remove?: boolean }): Fight {
  const side = findSide(fight.sides, id);
  if (remove) {
    if (fight.roster.some((creature) => creature.side === side?.id && !creature.left)) refuse("sideInUse");
    return withTargetRulesPruned({ ...fight, sides: fight.sides.filter((each) => each !== side) });
  }
  if (!side && fight.sides.length >= LIMITS.combatants)
    refuse("tooMany", { count: fight.sides.length + 1, most: LIMITS.combatants });
  const named = defined({ id: side?.id ?? id, name });
  return {
    ...fight,
    sides: side ? fight.sides.map((each) => (each === side ? named : each)) : [...fight.sides, named],
  };
}

const editShape: Schema<Edit> = fields({
  name: maybe(text),
  side: maybe(id),
  hidden: maybe(yesNo),
  defeated: maybe(yesNo),
  stats: maybe(stats),
  unset: maybe(listOf(choice<keyof Stats>(STAT_KEYS), STAT_KEYS.length)),
  sheet: maybe(sheetStats),
});

export const EDIT_COMMANDS = {
  edit: handler({
    shape: fields({ edit: byId(editShape, LIMITS.combatants) }),
    run: (fight, command) => edit(fight, command.edit),
  }),
  side: handler({ shape: fields({ id, name: maybe(text), remove: maybe(yesNo) }), run: setSide }),
};
