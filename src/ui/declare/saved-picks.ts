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

type Holder = Actor.Implementation | Combatant.Implementation;

export const nameOf = ({ action, label, weapon, routine }: Declaration): string =>
  (isTimed(action) ? label : (weapon ?? routine?.join(", "))) ?? "";

/** The same for two spellings of one weapon or spell. */
export const keyOf = (choice: Declaration): string =>
  isTimed(choice.action) ? `${choice.action} ${fold(nameOf(choice))}` : `weapon ${weaponKey(nameOf(choice))}`;

/** The part of a declaration that is worth keeping, if any. */
function choiceIn(input: unknown): Declaration[] {
  const given = attempt(() => ({ value: read(declaration, input) }));
  if (!given.ok) return [];
  const { action, label, time, weapon, routine, speed, factor } = given.value;
  if (!isTimed(action) && !traitsOf(action).usesWeapon) return [];
  const strike = placedAs(action);
  const choice: Declaration = isTimed(action)
    ? { action, label, time }
    : { action: strike, weapon, routine, speed, factor };
  return nameOf(choice) ? [defined(choice)] : [];
}

/** An unlinked token goes with its scene, so the actor that it was made from keeps the list. */
function holderOf(combatant: Combatant.Implementation): Holder {
  const base = game.actors.get(combatant.actorId ?? "");
  return base?.isOwner ? base : (combatant.actor ?? combatant);
}

/** Anybody's macro can have written the flag, so whatever cannot be read is left out. */
function listOn(holder: Holder): Declaration[] {
  try {
    const list: unknown = JSON.parse(String(foundry.utils.getProperty(holder, FLAG)));
    return Array.isArray(list) ? list.slice(-MOST).flatMap(choiceIn) : [];
  } catch {
    return [];
  }
}

export const savedPicksOf = (combatant: Combatant.Implementation): Declaration[] => listOn(holderOf(combatant));

async function change(
  combatants: readonly Combatant.Implementation[],
  edit: (list: Declaration[]) => Declaration[],
): Promise<void> {
  const write = async (holder: Holder): Promise<void> => {
    const list = listOn(holder);
    // Stored as JSON text, which no merge can half apply.
    const text = JSON.stringify(edit(list).slice(-MOST));
    if (holder.isOwner && text !== JSON.stringify(list))
      await holder.update(foundry.utils.expandObject({ [FLAG]: text }));
  };
  const holders = [...new Set(combatants.map(holderOf))];
  await guarded("a weapon or spell could not be remembered", () => Promise.all(holders.map(write)));
}

export async function savePick(combatants: readonly Combatant.Implementation[], declared: unknown): Promise<void> {
  const [choice] = choiceIn(declared);
  // Every client can read an actor's flags.
  if (!choice || Object(declared).secret) return;
  // A pick that is saved again keeps its place in the list.
  await change(combatants, (list) => [...new Map([...list, choice].map((each) => [keyOf(each), each])).values()]);
}

export const removePick = (combatants: readonly Combatant.Implementation[], key: string): Promise<void> =>
  change(combatants, (list) => list.filter((each) => keyOf(each) !== key));
