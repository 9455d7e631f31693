// Changes to a creature's name, side and stats.
import { deepEqual, defined } from "../util/index.ts";
import { checkBlows, creatureOf } from "./actors.ts";
import { withRound, type Declarations, type Fight, type Stats } from "./fight.ts";
import { place } from "./placing.ts";
import { at } from "./refusal.ts";
import { withChanged } from "./roster.ts";
import { rulesetOf } from "./rules/registry.ts";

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

export function edit(fight: Fight, edits: Readonly<Record<string, Edit>>): Fight {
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
