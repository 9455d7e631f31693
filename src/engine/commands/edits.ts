// Changes to a creature's name, side and stats, and to the sides themselves.
import { deepEqual, defined } from "../../util/index.ts";
import { byId, choice, fields, id, listOf, maybe, STAT_KEYS, stats, text, yesNo, type Schema } from "../input/index.ts";
import {
  at,
  findSide,
  LIMITS,
  refuse,
  withRound,
  type Declarations,
  type Fight,
  type Side,
  type Stats,
} from "../model/index.ts";
import { rulesetOf } from "../rules/index.ts";
import { checkBlows, creatureOf, place } from "../scheduling/index.ts";
import { handler } from "./handler.ts";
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
  sheet?: Stats;
}

/** A declared routine or weapon sets these stats without naming them. */
const IMPLIED_BY: Record<string, keyof Stats> = { blows: "routine", speed: "weapon", weaponLength: "weapon" };

/** A stat set by hand wins at once, so it is taken out of any declaration that has its own, and put in one that implies it. */
function overruled(declarations: Declarations, edits: Readonly<Record<string, Edit>>): Declarations {
  const next = { ...declarations };
  for (const [id, { stats = {} }] of Object.entries(edits)) {
    if (!Object.hasOwn(next, id)) continue;
    for (const [key, value] of Object.entries(stats)) {
      const source = IMPLIED_BY[key];
      const implied = source && source in next[id]! && !(source in stats);
      if (implied || key in next[id]!) next[id] = defined({ ...next[id]!, [key]: implied ? value : undefined });
    }
  }
  return next;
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
  const declared = overruled(fight.round.declared, edits);
  const next = withRound({ ...edited, standing: overruled(fight.standing, edits) }, { declared });
  // A sheet that changes mid-round counts from the next placing, as it would on paper.
  const retimed = ids.filter((id) => {
    const [was, is] = [creatureOf(fight, id), creatureOf(next, id)];
    const newDie = was.side !== is.side && rules.dice?.by === "side";
    return newDie || !deepEqual(was.stats, is.stats) || declared[id] !== fight.round.declared[id];
  });
  return place(next, retimed);
}

/** Adds a side, names it, or removes it when it is empty. */
function setSide(fight: Fight, { id, name, remove }: Side & { remove?: boolean }): Fight {
  const side = findSide(fight.sides, id);
  if (remove) {
    if (fight.roster.some((creature) => creature.side === side?.id && !creature.left)) refuse("sideInUse");
    return { ...fight, sides: fight.sides.filter((each) => each !== side) };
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
  sheet: maybe(stats),
});

export const EDIT_COMMANDS = {
  edit: handler({
    shape: fields({ edit: byId(editShape, LIMITS.combatants) }),
    run: (fight, command) => edit(fight, command.edit),
  }),
  side: handler({ shape: fields({ id, name: maybe(text), remove: maybe(yesNo) }), run: setSide }),
};
