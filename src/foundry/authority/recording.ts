// What the writer needs in order to record what is seen: how this table plays, and what Back has left hanging.
import {
  isRoll,
  observationOf,
  observationsIn,
  bySerial,
  performAtTable,
  sameLabel,
  withSeenAgain,
  type Fight,
  type FightEvent,
  type Observation,
  type TableSettings,
} from "../../engine/index.ts";
import { backedOver, undoneFrom, withCarriedOver, type Journal, type Version } from "../../history/index.ts";
import { defined, findIn } from "../../util/index.ts";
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

/** What had been seen by a later version, and is not in `fight`. */
function seenSince(fight: Fight, later: Version | undefined): Observation[] {
  const rounds = later ? [...later.value.fight.history, later.value.fight.round] : [];
  return rounds
    .flatMap(observationsIn)
    .filter(({ id }) => !observationOf(fight, id))
    .sort(bySerial);
}

/** Undo leaves hit points as they are, so their changes stay, alone. A hit that had one of them no longer waits for any. */
function changesUndone(journal: Journal): Observation[] {
  const { fight, origin } = journal.head.value;
  const later = undoneFrom(journal);
  return seenSince(fight, later?.value.origin === origin && fight.phase !== "setup" ? later : undefined).flatMap(
    (seen) => {
      if (isRoll(seen) || seen.ongoing) return [];
      const { roll, event, among = [roll ?? event ?? []].flat() } = seen.to ?? {};
      return defined({ ...seen, to: among.length > 0 ? { among } : undefined });
    },
  );
}

/** The fight that a new command starts from. After Back it drops what had followed, but nothing that was seen. */
export function startingFight(journal: Journal, table: TableSettings): Fight {
  const { fight, unrecorded = [] } = journal.head.value;
  const dropped = [...seenSince(fight, backedOver(journal).at(-1)), ...changesUndone(journal)];
  return unrecorded
    .filter(({ who }) => findIn(fight.roster, who))
    .reduce(
      (next, saw) => performAtTable(next, { type: "observe", saw }, { ...table, movesOn: false }),
      withSeenAgain(withCarriedOver(journal), dropped, table),
    );
}
