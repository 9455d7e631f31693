// The commands that make a fight's roster and preferences agree with Foundry's documents and settings.
import {
  clipped,
  LIMITS,
  type Command,
  type Creature,
  type Edit,
  type Fight,
  type Newcomer,
} from "../../engine/index.ts";
import type { KnownCombatant, Snapshot } from "../../history/index.ts";
import { deepEqual, defined, own } from "../../util/index.ts";
import { setting } from "../common/settings.ts";
import { isHidden } from "../common/viewer.ts";
import { isDefeated, type Marks } from "../common/defeat.ts";
import { measurements } from "../common/distances.ts";
import { followingMarks } from "./followed-marks.ts";
import { nearerEnemies } from "./nearest.ts";
import { newcomersTo } from "./newcomers.ts";
import { owedMarks } from "./owed-marks.ts";
import { sheetOf } from "../common/sheets.ts";
import { usualSideChanged, newSideOf, sideOf, usualSide } from "./sides.ts";

/** A fight, with what was last seen of its Combatants. */
export type SyncState = Pick<Snapshot, "fight" | "combatants"> & Partial<Pick<Snapshot, "origin">>;

const nameOf = (combatant: Combatant.Implementation): string => clipped(combatant.name ?? "") || combatant.id!;

function editFor(
  creature: Creature,
  combatant: Combatant.Implementation,
  followsMark: boolean,
  state: SyncState,
): Edit {
  const { rules } = state.fight.round;
  const [name, hidden, sheet] = [nameOf(combatant), isHidden(combatant), sheetOf(combatant, rules)?.forFight()];
  return defined({
    name: name === creature.name ? undefined : name,
    side: newSideOf(creature, combatant, state),
    hidden: hidden === !!creature.hidden ? undefined : hidden,
    defeated: !followsMark || isDefeated(combatant) === !!creature.defeated ? undefined : isDefeated(combatant),
    sheet: !sheet || deepEqual(sheet, creature.sheet ?? {}) ? undefined : sheet,
  });
}

function newcomerFor(combatant: Combatant.Implementation, fight: Fight): Newcomer {
  return defined({
    id: combatant.id!,
    name: nameOf(combatant),
    side: sideOf(combatant, fight),
    sheet: sheetOf(combatant, fight.round.rules)?.forFight(),
    hidden: isHidden(combatant) || undefined,
    ...(isDefeated(combatant) && { defeated: true, out: "defeated" }),
  });
}

function leavingAndJoining(combat: Combat.Implementation, state: SyncState): Command[] {
  const { fight } = state;
  const inFight = fight.roster.filter((creature) => !creature.left);
  const leaving = inFight.filter(({ id }) => !combat.combatants.has(id)).map(({ id }) => id);
  const creatures = newcomersTo(combat, { ...state, fight: { ...fight, roster: inFight } })
    .slice(0, LIMITS.combatants - inFight.length + leaving.length)
    .map((combatant) => newcomerFor(combatant, fight));
  const commands: Command[] = [];
  if (leaving.length > 0) commands.push({ type: "leave", who: leaving });
  if (creatures.length > 0) commands.push({ type: "join", creatures });
  return commands;
}

function preferenceChanges({ preferences }: Fight): Command[] {
  const wanted = { standing: true, pause: false, ask: setting("askEachRound") };
  return deepEqual({ ...preferences, ...wanted }, preferences) ? [] : [{ type: "habits", ...wanted }];
}

/** Foundry's defeated mark is ignored where it is owed, and in `pending`, because we are about to set it. */
export function corrections(combat: Combat.Implementation, state: SyncState, pending?: Marks): Command[] {
  const { fight } = state;
  const ignored = new Set([...Object.keys(owedMarks(combat)), ...(pending?.keys() ?? [])]);
  const edits: Record<string, Edit> = {};
  for (const creature of fight.roster) {
    const combatant = !creature.left && combat.combatants.get(creature.id);
    const edit = combatant ? editFor(creature, combatant, !ignored.has(creature.id), state) : {};
    if (Object.keys(edit).length > 0) edits[creature.id] = edit;
  }
  return [
    ...measurements(combat, fight),
    ...nearerEnemies(combat, fight),
    ...preferenceChanges(fight),
    ...(Object.keys(edits).length > 0 ? [{ type: "edit", edit: edits } as const] : []),
    ...leavingAndJoining(combat, state),
    ...followingMarks(
      combat,
      fight,
      fight.roster.filter(({ id }) => own(edits, id)?.defeated !== undefined),
    ),
  ];
}

/** Those who have left are remembered too. */
export function knownCombatants(
  combat: Combat.Implementation,
  before?: Snapshot["combatants"],
): Snapshot["combatants"] {
  const known = combat.combatants.map((each): [string, KnownCombatant] => [
    each.id!,
    defined({ token: each.tokenId ?? undefined, side: usualSide(each) }),
  ]);
  return { ...before, ...Object.fromEntries(known) };
}

export const needsCorrecting = (combat: Combat.Implementation, state: SyncState): boolean =>
  corrections(combat, state).length > 0 || combat.combatants.some((each) => usualSideChanged(each, state.combatants));
