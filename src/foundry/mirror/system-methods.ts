// What a game system does outside core's callbacks, as its adapter names it: stopped, or run at the timeline's own times.
import type { Method } from "../../systems/index.ts";
import { writerLock, written, type StepNotification } from "../authority/index.ts";
import { activeAdapter } from "../common/adapters.ts";
import { isDefeated } from "../common/defeat.ts";
import { guarded } from "../common/errors.ts";
import { setting } from "../common/settings.ts";
import { fightOf } from "../common/stored.ts";

/** Makes a system's method do nothing when `silent` says so. Gives the original, if the system has one. */
function silence<This extends object>(
  prototype: This,
  name: string,
  silent: (on: This) => unknown,
): Method | undefined {
  if (!(name in prototype)) return undefined;
  const original = Reflect.get(prototype, name) as Method;
  Reflect.set(prototype, name, async function (this: This, ...args: unknown[]) {
    return silent(this) ? undefined : original.apply(this, args);
  });
  return original;
}

const turnMethods: Partial<Record<string, Method>> = {};

/** Takes the prototypes of our own classes, so that no other is changed. */
export function takeOverFromSystem(combat: Combat.Implementation, combatant: Combatant.Implementation): void {
  const adapter = activeAdapter();
  for (const name of adapter.initiativeMethods ?? []) silence(combat, name, fightOf);
  for (const name of adapter.turnMethods ?? [])
    turnMethods[name] = silence(combatant, name, ({ parent }) => fightOf(parent) && setting("turnEvents") !== "none");
}

export const runSystemTurn = async (
  combatant: Combatant.Implementation,
  turn: Extract<StepNotification, { who: string }>,
): Promise<void> => void (await activeAdapter().turn?.(combatant, turn, turnMethods));

function join(combatant: Combatant.Implementation): void {
  if (combatant.initiative === null && !isDefeated(combatant))
    void guarded("the game system's initiative failed", () => activeAdapter().joins?.(combatant));
}

export function watchSystem(): void {
  void guarded("the adapter did not start", () => activeAdapter().ready?.((combat) => !!fightOf(combat)));
  written.listen((combat, { notifications: [first] }) => {
    // Every later round opens with the end of the one before.
    if (first?.type === "startRound") combat.combatants.forEach(join);
  });
  Hooks.on("createCombatant", (combatant) => {
    if (writerLock.isHeld && fightOf(combatant.parent) && combatant.parent!.started) join(combatant);
  });
}
