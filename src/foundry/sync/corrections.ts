// The commands that make a fight's roster and preferences agree with Foundry's documents and settings.
import {
  clipped,
  LIMITS,
  type Command,
  type Creature,
  type Edit,
  type Fight,
  type Newcomer,
  type Variant,
} from "../../engine/index.ts";
import { deepEqual, defined, findIn } from "../../util/index.ts";
import { say } from "../module.ts";
import { setting } from "../settings.ts";
import { isHidden } from "../viewer.ts";
import { isDead, type Marks } from "./defeat.ts";
import { sheetOf } from "./sheets.ts";

function sideOf(combatant: Combatant.Implementation, fight: Fight): string {
  const { FRIENDLY, NEUTRAL } = CONST.TOKEN_DISPOSITIONS;
  const usualSide = (each: Combatant.Implementation | undefined): string | undefined => {
    if (!each) return undefined;
    // A new token is hostile until somebody says otherwise, even a player's.
    if (each.hasPlayerOwner || each.token?.disposition === FRIENDLY) return "party";
    return each.token?.disposition === NEUTRAL ? "neutrals" : "foes";
  };
  const side = usualSide(combatant)!;
  if (findIn(fight.sides, side)) return side;
  // The GM, or a fight file, may have put creatures of this disposition on a side of their own.
  return fight.roster.find(({ id }) => usualSide(combatant.parent?.combatants.get(id)) === side)?.side ?? side;
}

const nameOf = (combatant: Combatant.Implementation): string => clipped(combatant.name ?? "") || combatant.id!;

function editFor(creature: Creature, combatant: Combatant.Implementation, marks: boolean, rules: Variant): Edit {
  const [name, hidden, sheet] = [nameOf(combatant), isHidden(combatant), sheetOf(combatant, rules)?.forFight()];
  return defined({
    name: name === creature.name ? undefined : name,
    hidden: hidden === !!creature.hidden ? undefined : hidden,
    defeated: !marks || combatant.isDefeated === !!creature.defeated ? undefined : combatant.isDefeated,
    sheet: !sheet || deepEqual(sheet, creature.sheet ?? {}) ? undefined : sheet,
  });
}

/** Foundry's defeated mark is ignored for the creatures in `pending`, because we are about to set it. */
export function corrections(combat: Combat.Implementation, fight: Fight, pending?: Marks): Command[] {
  const defeat = say("BLOW.defeated");
  const inFight = fight.roster.filter((creature) => !creature.left);
  const leaving = inFight.filter(({ id }) => !combat.combatants.has(id)).map(({ id }) => id);
  const vacancies = LIMITS.combatants - inFight.length + leaving.length;
  const creatures = combat.combatants
    .filter(({ id }) => !findIn(inFight, id))
    .slice(0, vacancies)
    .map((combatant): Newcomer => {
      const gone = combatant.isDefeated ? { defeated: true, out: defeat } : {};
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
    const edit = combatant ? editFor(creature, combatant, !pending?.has(creature.id), fight.round.rules) : {};
    return Object.keys(edit).length ? [{ creature, edit }] : [];
  });
  const marked = (defeated: boolean, test: (out: string | undefined) => boolean): string[] =>
    edits
      .filter(({ creature, edit }) => edit.defeated === defeated && test(creature.out))
      .map(({ creature }) => creature.id);
  const fallen = marked(true, (out) => out === undefined);
  const risen = marked(false, (out) => out === defeat || isDead(out));
  const preferences = { standing: true, pause: false, ask: setting("askEachRound") };

  const commands: (Command | false)[] = [
    !deepEqual({ ...fight.habits, ...preferences }, fight.habits) && { type: "habits", ...preferences },
    edits.length > 0 && {
      type: "edit",
      edit: Object.fromEntries(edits.map(({ creature, edit }) => [creature.id, edit])),
    },
    leaving.length > 0 && { type: "leave", who: leaving },
    creatures.length > 0 && { type: "join", creatures },
    fallen.length > 0 && { type: "out", who: fallen, reason: defeat },
    risen.length > 0 && { type: "in", who: risen },
  ];
  return commands.filter((command) => command !== false);
}
