// What particular game systems do outside core's callbacks. Their members are in no type package, so they are declared here.
import { writerLock, written } from "../authority/index.ts";
import { guarded } from "../common/errors.ts";
import { setting } from "../common/settings.ts";
import { fightOf } from "../common/stored.ts";
import { isDefeated } from "../common/defeat.ts";
import type { StepNotification } from "../authority/index.ts";

type Method<This> = (this: This, ...args: unknown[]) => unknown;

/** Makes a system's method do nothing when `silent` says so. Gives the original, if the system has one. */
function silence<This extends object>(
  prototype: This,
  name: string,
  silent: (on: This) => unknown,
): Method<This> | undefined {
  if (!(name in prototype)) return undefined;
  const original = Reflect.get(prototype, name) as Method<This>;
  Reflect.set(prototype, name, async function (this: This, ...args: unknown[]) {
    return silent(this) ? undefined : original.apply(this, args);
  });
  return original;
}

const STAMPS = { startTurn: "roundOfLastTurn", endTurn: "roundOfLastTurnEnd" };
const pf2eTurns: Partial<Record<keyof typeof STAMPS, Method<Combatant.Implementation>>> = {};

/** Call with our own classes configured: only their prototypes are changed. */
export function takeOverFromSystem(): void {
  // OSE rolls for its groups here, without `rollInitiative`.
  for (const name of ["smartRerollInitiative", "rerollNPCInitiative"])
    silence(CONFIG.Combat.documentClass.prototype, name, fightOf);
  if (game.system.id !== "pf2e") return;
  // In Foundry 13, pf2e calls these only when `turn` rises. The timeline moves it both ways, so it makes every call itself.
  for (const name of ["startTurn", "endTurn"] as const) {
    pf2eTurns[name] = silence<Combatant.Implementation>(
      CONFIG.Combatant.documentClass.prototype,
      name,
      ({ parent }) => fightOf(parent) && setting("turnEvents") !== "none",
    );
  }
}

/** Runs pf2e's automation as it does itself in Foundry 14: once a round, and with no end to a turn that was skipped. */
export async function runPf2eTurn(
  combatant: Combatant.Implementation,
  { type, round, skipped }: Extract<StepNotification, { who: string }>,
): Promise<void> {
  const [run, path] = [pf2eTurns[type], `flags.pf2e.${STAMPS[type]}`];
  const stamp = (): unknown => foundry.utils.getProperty(combatant, path);
  if (!run || stamp() === round || (skipped && type === "endTurn")) return;
  await run.call(combatant, { round });
  // A turn that starts as its round closes is stamped with the new round, which would cost the creature that round's turn.
  if (Number(stamp()) > round) await combatant.update({ [path]: round });
}

/** dnd5e restores some uses as it rolls initiative, which the timeline never asks of it. */
function recoverUses(combatant: Combatant.Implementation): void {
  if (!("recoverCombatUses" in combatant) || combatant.initiative !== null || isDefeated(combatant)) return;
  const recover = combatant.recoverCombatUses as Method<Combatant.Implementation>;
  void guarded("uses were not recovered", () => recover.call(combatant, ["initiative"]));
}

export function watchInitiativeRecovery(): void {
  written.listen((combat, { notifications: [first] }) => {
    // Every later round opens with the end of the one before.
    if (first?.type === "startRound") combat.combatants.forEach(recoverUses);
  });
  Hooks.on("createCombatant", (combatant) => {
    if (writerLock.isHeld && fightOf(combatant.parent) && combatant.parent!.started) recoverUses(combatant);
  });
}
