export type Generation = 13 | 14;
export const GENERATIONS: readonly Generation[] = [13, 14];

/** Behaviour that no public source confirms. Each default is the likelier reading; a module must work under both. */
export const DEFAULT_SWITCHES = {
  /** `combatTurnChange` fires even when an update says `turnEvents: false`. */
  turnChangeHookWithoutEvents: false,
  /** The token's turn marker moves even when an update says `turnEvents: false`. */
  markerFollowsWithoutEvents: true,
  /** Moving `turn` from null walks from index 0, with skipped turns on the way. */
  walkFromNull: true,
  /** The `combatTurn` option of a Combatant write is stored, not only applied in each client's memory. */
  combatTurnPersists: true,
  /** Generation 14: `ActiveEffect.registry.refresh` expires effects when a package calls it. */
  manualRefreshExpires: true,
  /** The combatant menu's hook is `getCombatantContextOptions`, not `getCombatTrackerContextOptions`. */
  menuHookAsTyped: false,
  /** Generation 14: a query handler is told which user asked. */
  queryNamesSender: true,
  /** Generation 14: the combatant menu's Clear and Reroll are labelled `COMBATANT.ACTIONS.*`. */
  menuLabelsRenamed: true,
  /** An update to an encounter that is not in view redraws the tracker, which then fails before its render hook. */
  otherEncounterSkipsRenderHook: true,
  /** Generation 14: a deleted encounter's turn marker stays on its `combatant`, as it does in 13. */
  markerLingersIn14: true,
  /** The scene navigation and the floating chat box reach into the middle of the page. */
  neighboursOverlapMiddle: false,
  /** An update with `render: false` does not redraw the tracker. */
  renderFalseSparesTracker: true,
  /** A player may move `round` or `turn` only while owning the current combatant. */
  playerNeedsCurrentTurn: false,
  /** An owner may write their Combatant's `defeated`. */
  ownerMaySetDefeated: true,
  /** On clients that run no turn events, `combatTurnChange` comes before `updateCombat`. */
  turnChangeBeforeUpdateHook: true,
  /** Generation 14: a turn's start clears every combatant's movement history. */
  turnStartClearsAllHistory: true,
  /** A socket message with `recipients` reaches only them. */
  socketHonoursRecipients: true,
  /** The server refuses a player who asks for the documents of a compendium that is closed to players. */
  packRefusesPlayers: true,
  /** The system's scripts run before the modules'. */
  systemLoadsFirst: true,
  /** Generation 13 has `canvas.tokens.setTargets`, as 14 does. */
  setTargetsIn13: true,
  /** `targetToken` fires for other users' targets too. */
  targetHookForOthers: true,
  /** A client that comes to a scene learns the targets that others already have there. */
  lateViewerLearnsTargets: false,
  /** A token is still sliding to its new place when `moveToken` fires. */
  moveHookBeforeArrival: true,
  /** A drag arrives as two movements, split at a checkpoint half way. */
  dragArrivesInParts: false,
  /** A movement's `history` includes the movement itself. */
  historyIncludesMovement: false,
  /** Undoing a movement is a displacement, whose distance is 0. */
  undoMeasuresNothing: true,
  /** The copy that follows the pointer in a drag fires `drawToken`, `refreshToken` and `destroyToken`. */
  previewsFireHooks: true,
  /** `applyTokenStatusEffect` fires for every status, not only the special ones. */
  statusHookForAll: false,
  /** Generation 14: a status with no duration counts as a temporary effect, as it does in 13. */
  statusIsTemporaryIn14: false,
  /** Generation 14: an effect with a duration and no `expiry` of its own expires at `turnStart`. */
  expiryDefaultsToTurnStart: true,
};

export type Switches = typeof DEFAULT_SWITCHES;
export const SWITCH_NAMES = Object.keys(DEFAULT_SWITCHES) as (keyof Switches)[];

/** Every switch in its other position. */
export const FLIPPED_SWITCHES = Object.fromEntries(
  SWITCH_NAMES.map((name) => [name, !DEFAULT_SWITCHES[name]]),
) as Switches;

export function resolveSwitches(chosen: Partial<Switches> = {}): Switches {
  const unknown = Object.keys(chosen).find((name) => !(name in DEFAULT_SWITCHES));
  if (unknown) throw new Error(`There is no switch "${unknown}". The switches are ${SWITCH_NAMES.join(", ")}.`);
  return { ...DEFAULT_SWITCHES, ...chosen };
}
