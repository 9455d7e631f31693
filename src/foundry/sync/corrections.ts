// The commands that make a fight's roster and preferences agree with Foundry's documents and settings.
import {
  clipped,
  holdingOn,
  LIMITS,
  type Command,
  type Creature,
  type Edit,
  type Newcomer,
} from "../../engine/index.ts";
import type { KnownCombatant, Snapshot } from "../../history/index.ts";
import { deepEqual, defined, findIn } from "../../util/index.ts";
import { say } from "../module.ts";
import { setting } from "../settings.ts";
import { isHidden } from "../viewer.ts";
import { isDead, isDefeated, type Marks } from "./defeat.ts";
import { measurements } from "./distances.ts";
import { nearerEnemies } from "./nearest.ts";
import { owedMarks } from "./owed-marks.ts";
import { sheetOf } from "./sheets.ts";
import { hasTurned, newSideOf, sideOf, usualSide } from "./sides.ts";

export type Followed = Pick<Snapshot, "fight" | "combatants">;

const nameOf = (combatant: Combatant.Implementation): string => clipped(combatant.name ?? "") || combatant.id!;

function editFor(creature: Creature, combatant: Combatant.Implementation, marks: boolean, followed: Followed): Edit {
  const { rules } = followed.fight.round;
  const [name, hidden, sheet] = [nameOf(combatant), isHidden(combatant), sheetOf(combatant, rules)?.forFight()];
  return defined({
    name: name === creature.name ? undefined : name,
    side: newSideOf(creature, combatant, followed),
    hidden: hidden === !!creature.hidden ? undefined : hidden,
    defeated: !marks || isDefeated(combatant) === !!creature.defeated ? undefined : isDefeated(combatant),
    sheet: !sheet || deepEqual(sheet, creature.sheet ?? {}) ? undefined : sheet,
  });
}

/** Foundry's defeated mark is ignored where it is owed, and in `pending`, because we are about to set it. */
export function corrections(combat: Combat.Implementation, followed: Followed, pending?: Marks): Command[] {
  const { fight } = followed;
  const ignored = new Set([...Object.keys(owedMarks(combat)), ...(pending?.keys() ?? [])]);
  const defeat = say("BLOW.defeated");
  const inFight = fight.roster.filter((creature) => !creature.left);
  const leaving = inFight.filter(({ id }) => !combat.combatants.has(id)).map(({ id }) => id);
  const vacancies = LIMITS.combatants - inFight.length + leaving.length;
  const creatures = combat.combatants
    .filter(({ id }) => !findIn(inFight, id))
    .slice(0, vacancies)
    .map((combatant): Newcomer => {
      const gone = isDefeated(combatant) ? { defeated: true, out: defeat } : {};
      const known = {
        id: combatant.id!,
        name: nameOf(combatant),
        side: sideOf(combatant, fight),
        sheet: sheetOf(combatant, fight.round.rules)?.forFight(),
      };
      return defined({ ...known, hidden: isHidden(combatant) || undefined, ...gone });
    });
  const edits = inFight.flatMap((creature) => {
    const combatant = combat.combatants.get(creature.id);
    const edit = combatant ? editFor(creature, combatant, !ignored.has(creature.id), followed) : {};
    return Object.keys(edit).length ? [{ creature, edit }] : [];
  });
  const marked = (defeated: boolean, test: (out: string | undefined) => boolean): string[] =>
    edits
      .filter(({ creature, edit }) => edit.defeated === defeated && test(creature.out))
      .map(({ creature }) => creature.id);
  const isFallen = (out: string | undefined): boolean => out === defeat || isDead(out);
  const fallen = marked(true, (out) => !isFallen(out));
  // One who is raised may still have some time to sleep.
  const raised = marked(false, isFallen).map((id) => holdingOn(fight.conditions, id).filter(({ out }) => out));
  const risen = raised.flatMap((outs) => (outs.some(({ until }) => until) ? [] : outs[0]!.who!));
  const deaths = raised.flat().filter(({ who, label }) => isFallen(label) && !risen.includes(who!));
  const preferences = { standing: true, pause: false, ask: setting("askEachRound") };

  const commands: (Command | false)[] = [
    ...measurements(combat, fight),
    ...nearerEnemies(combat, fight),
    !deepEqual({ ...fight.preferences, ...preferences }, fight.preferences) && { type: "habits", ...preferences },
    edits.length > 0 && {
      type: "edit",
      edit: Object.fromEntries(edits.map(({ creature, edit }) => [creature.id, edit])),
    },
    leaving.length > 0 && { type: "leave", who: leaving },
    creatures.length > 0 && { type: "join", creatures },
    fallen.length > 0 && { type: "out", who: fallen, reason: defeat, again: true },
    risen.length > 0 && { type: "in", who: risen },
    ...deaths.map(({ who, label }): Command => ({ type: "end", who: [who!], label })),
  ];
  return commands.filter((command) => command !== false);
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

/** More is read from sheets than an earlier release stored. That alone is no reason to write to a fight of its own. */
function onlyAddsToSheets(command: Command, { fight, combatants }: Followed): boolean {
  if (combatants || command.type !== "edit") return false;
  return Object.entries(command.edit).every(([id, edit]) =>
    deepEqual(edit, { sheet: { ...edit.sheet, ...findIn(fight.roster, id)?.sheet } }),
  );
}

export const needsCorrecting = (combat: Combat.Implementation, followed: Followed): boolean =>
  corrections(combat, followed).some((command) => !onlyAddsToSheets(command, followed)) ||
  combat.combatants.some((each) => hasTurned(each, followed.combatants));
