// Rolls and applies the ongoing effects that a step has played. Each is kept as an observation, which Back does not lose.
import {
  isRoll,
  observationOf,
  observationsIn,
  performAtTable,
  playedOf,
  type Fight,
  type FightEvent,
  type Observation,
  type PointsChange,
  type TableSettings,
  type Wound,
} from "../../engine/index.ts";
import type { Snapshot } from "../../history/index.ts";
import { defined } from "../../util/index.ts";
import { guarded } from "../common/errors.ts";
import { applyHitPoints, changeFrom, rollAmount, writeHitPoints } from "../common/hit-points.ts";
import { figuresOf } from "../common/sheets.ts";
import type { TableChange } from "./changes.ts";

const changesIn = ({ history, round }: Fight): Observation<Wound>[] =>
  [...history, round].flatMap(observationsIn).filter((seen): seen is Observation<Wound> => !isRoll(seen));

function playedSince(before: Fight, { history, round, conditions }: Fight): FightEvent[] {
  if (!conditions.some(({ times }) => times)) return [];
  const played = [...history.slice(before.history.length), round].flatMap(playedOf);
  return played.slice(before.round.playedCount).filter(({ kind }) => kind === "ongoing");
}

/** The last of a condition's times whose hit points have been changed. After Back, that may be ahead of the marker. */
export function lastTimeApplied({ applied = [] }: Snapshot, condition: string): number {
  const times = applied.map((id) => /^ongoing\.\d+\.0\.(.*)\.(\d+)$/s.exec(id) ?? []);
  return times.reduce((last, [, its, time]) => (its === condition ? Math.max(last, Number(time)) : last), 0);
}

/** A creature's hit points when they were last seen to change, by the fight's own count. */
export const pointsCounted = (fight: Fight, id: string | null): number =>
  changesIn(fight).findLast(({ who }) => who === id)?.left ?? 0;

/** Where a system has no hit points below 0, the fight's own count goes on down. */
function pointsAfter(
  fight: Fight,
  combatant: Combatant.Implementation,
  amount: number,
  total: PointsChange,
): number | undefined {
  const onSheet = figuresOf(combatant).hitPoints;
  if (onSheet === undefined) return undefined;
  const left = Math.ceil(onSheet + total.points + (total.temporary ?? 0));
  const isStuck = onSheet === 0 && left === 0 && amount < 0;
  return isStuck ? Math.min(0, pointsCounted(fight, combatant.id)) + amount : left;
}

export async function withOngoingApplied(
  combat: Combat.Implementation,
  before: Fight,
  after: Fight,
  table: TableSettings,
): Promise<Fight> {
  let fight = after;
  // No sheet is changed until the step is stored.
  const pending = new Map<string, PointsChange>();
  for (const { id: event, who, amount: given } of playedSince(before, after)) {
    const id = `ongoing.${event}`;
    if (who === null || given === undefined || observationOf(fight, id)) continue;
    const amount = await rollAmount(given);
    const combatant = combat.combatants.get(who);
    const earlier = pending.get(who) ?? { points: 0 };
    const written = combatant?.actor ? changeFrom(combatant.actor, amount, earlier) : undefined;
    const total = written && {
      points: earlier.points + written.points,
      temporary: (earlier.temporary ?? 0) + (written.temporary ?? 0),
    };
    if (total) pending.set(who, total);
    const saw = defined({
      ...{ id, who, kind: amount < 0 ? ("wound" as const) : ("healing" as const), amount: Math.abs(amount) },
      left: total && pointsAfter(fight, combatant!, amount, total),
      ongoing: defined({ event, written }),
    });
    fight = performAtTable(fight, { type: "observe", saw }, table);
  }
  return fight;
}

interface Owed {
  applied: Snapshot["applied"];
  /** Changes the sheets, once the step is stored. */
  settle(): Promise<void>;
}

/** What a change does to the sheets. Going Back does nothing, and nor does coming forward again. */
export function pointsOwed(
  combat: Combat.Implementation,
  { fight: before, applied = [] }: Snapshot,
  change: TableChange,
): Owed {
  const writtenIn = (fight: Fight): Observation<Wound>[] =>
    fight.conditions.some(({ times }) => times) ? changesIn(fight).filter(({ ongoing }) => ongoing?.written) : [];
  const written = writtenIn(change.fight);
  const fresh = written.filter(({ id }) => !applied.includes(id));
  const undone = change.undoes
    ? writtenIn(before).filter(({ id }) => applied.includes(id) && !observationOf(change.fight, id))
    : [];
  const kept = change.imported
    ? written.map(({ id }) => id)
    : [...applied.filter((id) => !undone.some((each) => each.id === id)), ...fresh.map(({ id }) => id)];
  async function settle(): Promise<void> {
    for (const seen of change.imported ? [] : [...undone, ...fresh]) {
      const { actor } = combat.combatants.get(seen.who) ?? {};
      const { points, temporary = 0 } = seen.ongoing!.written!;
      const sign = undone.includes(seen) ? -1 : 1;
      if (!actor) continue;
      await guarded("hit points were not changed", () =>
        sign > 0 && change.command
          ? applyHitPoints(actor, seen.kind === "wound" ? -seen.amount : seen.amount)
          : writeHitPoints(actor, { points: sign * points, temporary: sign * temporary }),
      );
    }
  }
  return { applied: kept.length > 0 ? kept : undefined, settle };
}
