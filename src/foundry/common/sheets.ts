// What a combatant's actor sheet says: its stats, its weapons and spells, and the game system's rolls for them.
import { declarationOf, isTimed, layered, sameLabel, type Variant } from "../../engine/index.ts";
import {
  creatureFigures,
  Sheet,
  type CreatureFigures,
  type Doubt,
  type SheetItem,
  type Sources,
} from "../../systems/index.ts";
import { findIn } from "../../util/index.ts";
import { MODULE_ID, notify, say } from "./module.ts";
import { fightOf } from "./stored.ts";
import { activeAdapter } from "./adapters.ts";

/** By default, under its encounter's rules. Undefined when it has no actor, so that the last known stats stand. */
export function sheetOf(
  { actor, parent }: Combatant.Implementation,
  rules: Variant | undefined = fightOf(parent)?.round.rules,
): Sheet | undefined {
  return actor ? new Sheet(actor, activeAdapter(), rules) : undefined;
}

const ownSheet = (combatant: Combatant.Implementation): Sheet | undefined =>
  combatant.isOwner ? sheetOf(combatant) : undefined;

export function sheetItemsOf(combatant: Combatant.Implementation): SheetItem[] {
  return ownSheet(combatant)?.arsenal() ?? [];
}

/** The fight may name another weapon than the one that the sheet has in hand. */
function weaponInUse({ id, parent }: Combatant.Implementation): string | undefined {
  const fight = fightOf(parent);
  const creature = fight && findIn(fight.roster, id);
  const name = creature && layered(creature.stats, declarationOf(fight, creature.id)).weapon;
  return name === creature?.sheet?.weapon ? undefined : name;
}

/** Makes the game system's own roll for the weapon of that name, or else for an item or the usual weapon. Undefined where no roll is known. */
export function systemRoll(
  combatant: Combatant.Implementation,
  item: string | undefined,
  name?: string,
): (() => Promise<void>) | undefined {
  const sheet = ownSheet(combatant);
  const usual = item ? sheet?.gear.find((each) => each.id === item) : sheet?.weapon(weaponInUse(combatant));
  // Two weapons may share a name, so the one that was chosen is kept if it fits.
  const gear = (name && !sameLabel(usual?.name, name) && !isTimed(usual?.action) && sheet?.weapon(name)) || usual;
  const roll = gear && sheet?.roll(gear);
  if (!roll) return undefined;
  return async () => {
    try {
      await roll();
    } catch (error) {
      console.error(`${MODULE_ID} | the game system's roll failed`, error);
      notify("warn", say("BLOW.sheet.rollFailed", { cause: String(error) }));
    }
  };
}

/** Where each stat comes from when this fight does not set it. One that is not listed is the weapon table's or the default. */
export function statSources(combatant: Combatant.Implementation): Sources {
  return ownSheet(combatant)?.sources() ?? {};
}

export const sheetDoubt = (combatant: Combatant.Implementation): Doubt | undefined => ownSheet(combatant)?.doubt();

/** Hit points, morale, caster level and the like, as far as its sheet gives them. */
export const figuresOf = ({ actor }: Combatant.Implementation): CreatureFigures =>
  actor ? creatureFigures(actor, activeAdapter()) : {};
