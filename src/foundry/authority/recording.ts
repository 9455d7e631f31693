// What the writer needs in order to record what is seen: how this table plays, and what Back has left hanging.
import {
  observationOf,
  observationsIn,
  bySerial,
  performAtTable,
  sameLabel,
  withSeenAgain,
  type Fight,
  type FightEvent,
  type TableSettings,
} from "../../engine/index.ts";
import { backedOver, withCarriedOver, type Journal } from "../../history/index.ts";
import { findIn } from "../../util/index.ts";
import { reportsRolls } from "../common/reporting.ts";
import { setting } from "../common/settings.ts";
import { sheetOf } from "../common/sheets.ts";
import { tabledSpell } from "../common/spells.ts";
import { fightOf } from "../common/stored.ts";
import { viewerOf } from "../common/viewer.ts";

/** Its sheet says so, or the spell table has it as one that puts out, hastens or slows. */
function woundsNobody(combat: Combat.Implementation, spell: FightEvent): boolean {
  const caster = combat.combatants.get(spell.who ?? "");
  const rules = fightOf(combat)?.round.rules;
  if (!caster || !rules) return false;
  const gear = sheetOf(caster)?.gear.find(({ id, name }) => id === spell.item || sameLabel(name, spell.label));
  return !!gear?.facts?.harmless || !!tabledSpell(caster, spell, rules)?.effect;
}

export function tableSettings(combat: Combat.Implementation): TableSettings {
  const players = viewerOf(combat).players ?? new Set<string>();
  return {
    players,
    rollsReported: reportsRolls(),
    woundsNobody: (spell) => woundsNobody(combat, spell),
    recordsWounds: setting("followWounds"),
    movesOn: setting("moveOn"),
    spoils: setting("spoilOnDamage"),
    morale: setting("morale") ? { losses: setting("moraleLosses"), share: setting("moraleShare"), players } : undefined,
  };
}

/** Every GM's tab sends what it sees. It counts once, even if it has since been undone or has gone to another fight. */
export function hasBeenSeen({ head, versions }: Journal, id: string): boolean {
  const fights = [...[...versions.values()].map(({ value }) => value.fight), ...game.combats.map(fightOf)];
  return !!findIn(head.value.unrecorded ?? [], id) || fights.some((fight) => fight && observationOf(fight, id));
}

/** The fight that a new command starts from. After Back it drops what had followed, but nothing that was seen. */
export function startingFight(journal: Journal, table: TableSettings): Fight {
  const { fight, unrecorded = [] } = journal.head.value;
  const furthest = backedOver(journal).at(-1)?.value.fight;
  const seen = furthest ? [...furthest.history, furthest.round].flatMap(observationsIn).sort(bySerial) : [];
  const dropped = seen.filter(({ id }) => !observationOf(fight, id));
  return unrecorded
    .filter(({ who }) => findIn(fight.roster, who))
    .reduce(
      (next, saw) => performAtTable(next, { type: "observe", saw }, { ...table, movesOn: false }),
      withSeenAgain(withCarriedOver(journal), dropped, table),
    );
}
