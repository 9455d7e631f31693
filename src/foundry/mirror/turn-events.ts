// Gives the game system its turns and rounds, with all that core's private wrappers would add.
import { memoize, Queue } from "../../util/index.ts";
import type { StepNotification } from "../authority/index.ts";
import { runSystemTurn } from "./system-methods.ts";
import { guarded } from "../common/errors.ts";
import { expireEffects } from "../common/generation.ts";
import { setting } from "../common/settings.ts";

type RoundNotification = Extract<StepNotification, { type: "startRound" | "endRound" }>;
type TurnNotification = Extract<StepNotification, { who: string }>;

/** Core declares these protected. They are called on the document itself, so that every subclass's override runs. */
interface Callbacks {
  _onStartTurn(combatant: Combatant.Implementation, context: Combat.TurnEventContext): Promise<void>;
  _onEndTurn(combatant: Combatant.Implementation, context: Combat.TurnEventContext): Promise<void>;
  _onStartRound(context: Combat.RoundEventContext): Promise<void>;
  _onEndRound(context: Combat.RoundEventContext): Promise<void>;
  _clearMovementHistoryOnStartTurn(
    combatant: Combatant.Implementation,
    context: Combat.TurnEventContext,
  ): Promise<void>;
}

interface TurnLog {
  queue: Queue;
  last?: Combat.HistoryData;
  /** The round and combatant of a turn change that core has announced itself. */
  announcedByCore?: string;
}

const stateOf = memoize((_combat: Combat.Implementation): TurnLog => ({ queue: new Queue() }));

function turnState(
  combat: Combat.Implementation,
  { round, who }: TurnNotification,
): Combat.HistoryData & { turn: number } {
  const turn = combat.turns.findIndex(({ id }) => id === who);
  return { round, turn, combatantId: who, tokenId: combat.turns[turn]?.tokenId ?? null };
}

async function notifyRegions(
  name: string,
  combat: Combat.Implementation,
  combatants: readonly Combatant.Implementation[],
  context: object,
): Promise<void> {
  for (const combatant of combatants) {
    const { token } = combatant;
    for (const region of token?.regions ?? []) {
      // Core has no public way to send a region's event, so this looks for its internal one.
      const internal = region as unknown as { _triggerEvent?(name: string, data: object): Promise<void> };
      await guarded(`the region event ${name} failed`, () =>
        internal._triggerEvent?.(name, { token, combatant, combat, ...context }),
      );
    }
  }
}

/** Core expires effects by `combat.current` or `previous`. Those may never have pointed at this turn, so they are set meanwhile. */
async function expireAt(
  event: Parameters<typeof expireEffects>[0],
  combat: Combat.Implementation,
  state: Combat.HistoryData,
): Promise<void> {
  const key = event === "turnEnd" ? "previous" : "current";
  const real = combat[key];
  combat[key] = state;
  await guarded("effects did not expire", () => expireEffects(event, combat));
  if (combat[key] === state && real) combat[key] = real;
}

/** Remembers a turn change that core announced itself, as it may even for an update without turn events. */
export function noteTurnChange(combat: Combat.Implementation, { round, combatantId }: Combat.HistoryData): void {
  stateOf(combat).announcedByCore = `${round} ${combatantId}`;
}

/** Runs on every client, as core's does. */
export function announceTurn(combat: Combat.Implementation, notification: TurnNotification): void {
  const state = stateOf(combat);
  const current = turnState(combat, notification);
  const prior = state.last ?? combat.previous ?? current;
  state.last = current;
  if (state.announcedByCore !== `${notification.round} ${notification.who}`)
    Hooks.callAll("combatTurnChange", combat, prior, current);
  state.announcedByCore = undefined;
}

// A listener may change these, as it may core's, but the timeline has already moved.
const hookOptions = (): { direction: number; advanceTime: number } & object =>
  Object.assign({ direction: 1, advanceTime: 0 }, { worldTime: { delta: 0 } });

/** See `Callbacks`: the type package gives no way to call them from outside the class. */
const callbacksOf = (combat: Combat.Implementation): Callbacks => combat as unknown as Callbacks;

async function dispatchRound(combat: Combat.Implementation, { type, round }: RoundNotification): Promise<void> {
  const system = callbacksOf(combat);
  const starts = type === "startRound";
  const context = { round, skipped: false };
  if (starts && round > 1) Hooks.callAll("combatRound", combat, { round, turn: combat.turn }, hookOptions());
  await guarded(`the game system's ${type} failed`, () =>
    starts ? system._onStartRound(context) : system._onEndRound(context),
  );
  const state = { round, turn: starts ? 0 : combat.turns.length - 1, combatantId: null, tokenId: null };
  await expireAt(starts ? "roundStart" : "roundEnd", combat, state);
  const name = starts ? CONST.REGION_EVENTS.TOKEN_ROUND_START : CONST.REGION_EVENTS.TOKEN_ROUND_END;
  await notifyRegions(name, combat, combat.turns, context);
}

async function dispatchTurn(combat: Combat.Implementation, notification: TurnNotification): Promise<void> {
  const system = callbacksOf(combat);
  const { REGION_EVENTS } = CONST;
  const call = (work: () => Promise<void>): Promise<void> =>
    guarded(`the game system's ${notification.type} failed`, work);
  const combatant = combat.combatants.get(notification.who);
  if (!combatant) return;
  const state = turnState(combat, notification);
  const context = { round: notification.round, turn: state.turn, skipped: !!notification.skipped };
  if (notification.type === "endTurn") {
    await call(() => system._onEndTurn(combatant, context));
    await call(() => runSystemTurn(combatant, notification));
    await expireAt("turnEnd", combat, state);
    return notifyRegions(REGION_EVENTS.TOKEN_TURN_END, combat, [combatant], context);
  }
  if (!notification.skipped)
    Hooks.callAll("combatTurn", combat, { round: notification.round, turn: state.turn }, hookOptions());
  await call(() => system._onStartTurn(combatant, context));
  await call(() => runSystemTurn(combatant, notification));
  if (combatant.token) await call(() => system._clearMovementHistoryOnStartTurn(combatant, context));
  await expireAt("turnStart", combat, state);
  await notifyRegions(REGION_EVENTS.TOKEN_TURN_START, combat, [combatant], context);
}

async function dispatch(combat: Combat.Implementation, notification: StepNotification): Promise<void> {
  if ("who" in notification) return dispatchTurn(combat, notification);
  if ("round" in notification) return dispatchRound(combat, notification);
}

/** Callbacks run in order, in a queue of their own: one that waits on a dialog, or calls `nextTurn`, holds up no command. */
export function dispatchTurnEvents(combat: Combat.Implementation, notifications: readonly StepNotification[]): void {
  if (setting("turnEvents") === "none") return;
  const { queue } = stateOf(combat);
  for (const each of notifications)
    void queue.add(() => guarded("a turn event failed", () => game.combats.has(combat.id!) && dispatch(combat, each)));
}
