// Midi-QOL starts a turn for everyone whom `turn` passes in Foundry's list, which under the timeline would repeat
// ongoing damage and saves. So its listener sees no move in a step, and is shown each turn's start and end instead.
import type { Method, Turn } from "../adapter.ts";

/** It has no name, so it is known by what it calls. Undefined without Midi, or with one that does not walk the list. */
let walk: Method | undefined;

export function takeTurnsFromMidi(usesTimeline: (combat: Combat.Implementation) => boolean): void {
  const hooked = Hooks.events.updateCombat?.find(({ fn }) => String(fn).includes("_processOverTime("));
  if (!hooked) return;
  const original = (walk = hooked.fn as Method);
  hooked.fn = (combat: Combat.Implementation, ...rest: unknown[]): unknown => {
    const { previous } = combat;
    // It reads this before it first waits, and walks nowhere from a later round.
    if (usesTimeline(combat)) combat.previous = { ...combat.current, round: combat.round + 1 };
    try {
      return original(combat, ...rest);
    } finally {
      combat.previous = previous;
    }
  };
}

/** A move from the first of two places to the second ends the turn of the one and starts that of the other. */
export function midiTurn(combatant: Combatant.Implementation, { type, round }: Turn): unknown {
  const turns = type === "startTurn" ? [{}, combatant] : [combatant, {}];
  const current = { round, turn: 1 };
  const pair = { ...current, id: combatant.parent?.id, turns, current, previous: { round, turn: 0 } };
  return walk?.(pair, { turn: 1 }, {}, game.user.id);
}
