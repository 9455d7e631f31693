// The weapons and spells once typed for a creature. They last from fight to fight on its actor.
import {
  attempt,
  declaration,
  fold,
  isTimed,
  placedAs,
  read,
  traitsOf,
  weaponKey,
  type Declaration,
} from "../../engine/index.ts";
import { defined } from "../../util/index.ts";
import { guarded, MODULE_ID } from "../../foundry/index.ts";

const FLAG = `flags.${MODULE_ID}.remembered`;
const MOST = 24;

type Keeper = Actor.Implementation | Combatant.Implementation;

export const nameOf = ({ action, label, weapon, routine }: Declaration): string =>
  (isTimed(action) ? label : (weapon ?? routine?.join(", "))) ?? "";

/** The same for two spellings of one weapon or spell. */
export const keyOf = (choice: Declaration): string =>
  isTimed(choice.action) ? `${choice.action} ${fold(nameOf(choice))}` : `weapon ${weaponKey(nameOf(choice))}`;

/** The part of a declaration that is worth keeping, if any. */
function choiceIn(input: unknown): Declaration[] {
  const given = attempt(() => ({ value: read(declaration, input) }));
  if (!given.ok) return [];
  const { action, label, time, weapon, routine, speed } = given.value;
  if (!isTimed(action) && !traitsOf(action).usesWeapon) return [];
  const strike = placedAs(action);
  const choice: Declaration = isTimed(action) ? { action, label, time } : { action: strike, weapon, routine, speed };
  return nameOf(choice) ? [defined(choice)] : [];
}

/** An unlinked token goes with its scene, so the actor that it was made from keeps the list. */
function keeperOf(combatant: Combatant.Implementation): Keeper {
  const base = game.actors.get(combatant.actorId ?? "");
  return base?.isOwner ? base : (combatant.actor ?? combatant);
}

/** Anybody's macro can have written the flag, so whatever cannot be read is left out. */
function listOn(keeper: Keeper): Declaration[] {
  try {
    const list: unknown = JSON.parse(String(foundry.utils.getProperty(keeper, FLAG)));
    return Array.isArray(list) ? list.slice(-MOST).flatMap(choiceIn) : [];
  } catch {
    return [];
  }
}

export const rememberedFor = (combatant: Combatant.Implementation): Declaration[] => listOn(keeperOf(combatant));

async function change(
  combatants: readonly Combatant.Implementation[],
  edit: (list: Declaration[]) => Declaration[],
): Promise<void> {
  const write = async (keeper: Keeper): Promise<void> => {
    const list = listOn(keeper);
    // Stored as JSON text, which no merge can half apply.
    const text = JSON.stringify(edit(list).slice(-MOST));
    if (keeper.isOwner && text !== JSON.stringify(list))
      await keeper.update(foundry.utils.expandObject({ [FLAG]: text }));
  };
  const keepers = [...new Set(combatants.map(keeperOf))];
  await guarded("a weapon or spell could not be remembered", () => Promise.all(keepers.map(write)));
}

export async function remember(combatants: readonly Combatant.Implementation[], declared: unknown): Promise<void> {
  const [choice] = choiceIn(declared);
  if (!choice) return;
  // A card keeps its place.
  await change(combatants, (list) => [...new Map([...list, choice].map((each) => [keyOf(each), each])).values()]);
}

export const forget = (combatants: readonly Combatant.Implementation[], key: string): Promise<void> =>
  change(combatants, (list) => list.filter((each) => keyOf(each) !== key));
