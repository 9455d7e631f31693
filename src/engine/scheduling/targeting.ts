// Gives each creature that has a target rule a target that is in the fight.
import { defined, findIn, own } from "../../util/index.ts";
import {
  candidatesFor,
  findSide,
  isIn,
  isStrike,
  isUnplayed,
  mapEvents,
  NEAREST,
  ruleOf,
  withRound,
  type Creature,
  type Declarations,
  type Declared,
  type Fight,
  type Retargeting,
} from "../model/index.ts";
import { gapOf } from "./closing.ts";
import { declarationOf, rulesetFor } from "./fighters.ts";
import { place } from "./placing.ts";

type Targets = ReadonlyMap<string, string>;

/** For each creature that needs one: whichever candidate has the fewest attackers from its side under the same rule. */
export function nextTargets(fight: Fight): Targets {
  const ruled = fight.roster.filter(isIn).flatMap((who) => {
    const declared = declarationOf(fight, who.id);
    const rule = ruleOf(declared);
    if (!rule) return [];
    const target = findIn(fight.roster, declared.target);
    return { who, rule, target: target && isIn(target) && target, unseen: !!(who.hidden || declared.secret) };
  });
  const chosen = new Map<string, string>();
  const attackers = new Map<string, Map<Creature, number>>();
  // Those that players can see go first and count only each other, so that their targets give no hidden attacker away.
  for (const unseen of [false, true]) {
    const some = ruled.filter((each) => each.unseen === unseen).sort((a, b) => Number(!a.target) - Number(!b.target));
    for (const { who, rule, target } of some) {
      const key = JSON.stringify([who.side, rule]);
      const counts = attackers.get(key) ?? attackers.set(key, new Map()).get(key)!;
      const count = (each: Creature): number => counts.get(each) ?? 0;
      const [first, ...others] = target ? [target] : candidatesFor(fight, who, rule);
      if (!first) continue;
      const least = others.reduce((best, each) => (count(each) < count(best) ? each : best), first);
      counts.set(least, count(least) + 1);
      if (!target) chosen.set(who.id, least.id);
    }
  }
  return chosen;
}

/** Records the changes for the GM to see. A target that changes twice with nothing played between is one change. */
function withNoted(fight: Fight, changes: readonly Omit<Retargeting, "played">[]): Fight {
  const played = fight.phase === "play" ? fight.round.playedCount : null;
  const before = fight.round.retargeted ?? [];
  const fresh = new Map(before.filter((each) => each.played === played).map((each) => [each.who, each]));
  for (const { who, from, to } of changes) fresh.set(who, { who, from: fresh.get(who)?.from ?? from, to, played });
  const retargeted = [...before.filter((each) => each.played !== played), ...fresh.values()];
  return withRound(fight, { retargeted: retargeted.filter(({ from, to }) => from !== to) });
}

/** Turns creatures to these targets under their rules: their declarations, and all that they have yet to begin. */
export function withTargets(before: Fight, targets: Targets): Fight {
  if (targets.size === 0) return before;
  const { round } = before;
  const placed = before.phase === "play";
  const closes = rulesetFor(round).scheduling.spendsBlows;
  const [declared, standing] = [{ ...round.declared }, { ...before.standing }];
  for (const [id, target] of targets) {
    const was = declarationOf(before, id);
    // Once dice have placed the round, its distances are settled.
    declared[id] = defined({ ...was, target, measured: placed && !closes ? was.measured : undefined });
    const stands = placed ? own(standing, id) : undefined;
    if (stands?.targets && stands.target === was.target)
      standing[id] = defined({ ...stands, target, measured: undefined });
  }
  const changes = [...targets].flatMap(([who, to]) => {
    const from = declarationOf(before, who).target;
    const isGone = !!from && !isIn(findIn(before.roster, from)!);
    return from && (placed || isGone) ? { who, from, to } : [];
  });
  const aimed = withRound({ ...before, standing }, { declared });
  const fight = changes.length ? withNoted(aimed, changes) : aimed;
  if (!placed) return fight;

  const turned = mapEvents(fight, (event) => {
    const target = targets.get(event.who ?? "");
    if (!target || !event.action || event.extra || event.target !== declarationOf(before, event.who!).target)
      return event;
    const opener = event.kind === "effect" && event.from ? findIn(round.events, event.begin) : event;
    return opener && isUnplayed(round, opener) ? { ...event, target } : event;
  });
  const gapChanged = (id: string): boolean => gapOf(round, declarationOf(before, id)) !== gapOf(round, declared[id]!);
  return closes ? place(turned, [...targets.keys()].filter(gapChanged)) : turned;
}

export const followTargetRules = (fight: Fight): Fight => withTargets(fight, nextTargets(fight));

/** Follows the rules once these creatures have gone. A squad that is left with no target takes the nearest enemy. */
export function retargetAfter(fight: Fight, gone: readonly string[]): Fight {
  const isStranded = (id: string, { action, target = "", targets }: Declared): boolean => {
    const who = gone.includes(target) && isStrike(action) ? findIn(fight.roster, id) : undefined;
    return !!who?.squad && (!targets || candidatesFor(fight, who, targets).length === 0);
  };
  const turned = (declarations: Declarations): Declarations => {
    const stranded = Object.entries(declarations).filter(([id, each]) => isStranded(id, each));
    const changed = stranded.map(([id, each]) => [id, { ...each, targets: NEAREST }]);
    return changed.length ? { ...declarations, ...Object.fromEntries(changed) } : declarations;
  };
  const declared = turned(fight.round.declared);
  const ruled = declared === fight.round.declared ? fight : withRound(fight, { declared });
  return followTargetRules({ ...ruled, standing: turned(fight.standing) });
}

/** Takes out of every rule the creatures and sides that the fight no longer has. */
export function withTargetRulesPruned(fight: Fight): Fight {
  const pruned = (each: Declared): Declared => {
    const { targets, ...rest } = each;
    if (!targets || targets === NEAREST) return each;
    if (!Array.isArray(targets)) return findSide(fight.sides, targets.side) ? each : rest;
    const kept = targets.filter((id) => findIn(fight.roster, id));
    return kept.length ? { ...rest, targets: kept } : rest;
  };
  const all = (declarations: Declarations): Declarations =>
    Object.fromEntries(Object.entries(declarations).map(([id, each]) => [id, pruned(each)]));
  const prepared = fight.prepared.map((each) => ({ ...each, declared: all(each.declared) }));
  return withRound({ ...fight, prepared, standing: all(fight.standing) }, { declared: all(fight.round.declared) });
}
