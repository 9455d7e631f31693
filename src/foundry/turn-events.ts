// Gives the game system its turns and rounds, with all that core's private wrappers would add.
import { memoize } from "../util/index.ts";
import type { News } from "./desk/news.ts";
import { guarded } from "./faults.ts";
import { expireEffects } from "./generation.ts";
import { MODULE_ID } from "./module.ts";

type TurnNews = Extract<News, { who: string }>;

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

const stateOf = memoize(
  (_combat: Combat.Implementation): { queue: Promise<void>; last?: Combat.HistoryData; coreTold?: string } => ({
    queue: Promise.resolve(),
  }),
);

function turnState(combat: Combat.Implementation, { round, who }: TurnNews): Combat.HistoryData & { turn: number } {
  const turn = combat.turns.findIndex(({ id }) => id === who);
  return { round, turn, combatantId: who, tokenId: combat.turns[turn]?.tokenId ?? null };
}

async function tellRegions(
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

/** Effects expire by whose turn `current` or `previous` says it is, and a turn may be one that the pointer never rested on. */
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
  stateOf(combat).coreTold = `${round} ${combatantId}`;
}

/** Runs on every client, as core's does. */
export function announceTurn(combat: Combat.Implementation, news: TurnNews): void {
  const state = stateOf(combat);
  const current = turnState(combat, news);
  const prior = state.last ?? combat.previous ?? current;
  state.last = current;
  if (state.coreTold !== `${news.round} ${news.who}`) Hooks.callAll("combatTurnChange", combat, prior, current);
  state.coreTold = undefined;
}

// A listener may change these, as it may core's, but the timeline has already moved.
const hookOptions = (): { direction: number; advanceTime: number } & object =>
  Object.assign({ direction: 1, advanceTime: 0 }, { worldTime: { delta: 0 } });

async function dispatch(combat: Combat.Implementation, news: News): Promise<void> {
  const system = combat as unknown as Callbacks;
  const { REGION_EVENTS } = CONST;
  const call = (work: () => Promise<void>): Promise<void> => guarded(`the game system's ${news.type} failed`, work);
  if (news.type === "startRound" || news.type === "endRound") {
    const starts = news.type === "startRound";
    const context = { round: news.round, skipped: false };
    if (starts && news.round > 1)
      Hooks.callAll("combatRound", combat, { round: news.round, turn: combat.turn }, hookOptions());
    await call(() => (starts ? system._onStartRound(context) : system._onEndRound(context)));
    const turn = starts ? 0 : combat.turns.length - 1;
    await expireAt(starts ? "roundStart" : "roundEnd", combat, {
      round: news.round,
      turn,
      combatantId: null,
      tokenId: null,
    });
    return tellRegions(
      starts ? REGION_EVENTS.TOKEN_ROUND_START : REGION_EVENTS.TOKEN_ROUND_END,
      combat,
      combat.turns,
      context,
    );
  }

  const combatant = "who" in news && combat.combatants.get(news.who);
  if (!combatant) return;
  const state = turnState(combat, news);
  const context = { round: news.round, turn: state.turn, skipped: !!news.skipped };
  if (news.type === "endTurn") {
    await call(() => system._onEndTurn(combatant, context));
    await expireAt("turnEnd", combat, state);
    return tellRegions(REGION_EVENTS.TOKEN_TURN_END, combat, [combatant], context);
  }
  if (!news.skipped) Hooks.callAll("combatTurn", combat, { round: news.round, turn: state.turn }, hookOptions());
  await call(() => system._onStartTurn(combatant, context));
  if (combatant.token) await call(() => system._clearMovementHistoryOnStartTurn(combatant, context));
  await expireAt("turnStart", combat, state);
  await tellRegions(REGION_EVENTS.TOKEN_TURN_START, combat, [combatant], context);
}

/** Callbacks run in order, in a queue of their own: one that waits on a dialog, or calls `nextTurn`, holds up no command. */
export function dispatchTurnEvents(combat: Combat.Implementation, news: readonly News[]): void {
  if (game.settings.get(MODULE_ID, "turnEvents") === "none") return;
  const state = stateOf(combat);
  for (const each of news) {
    state.queue = state.queue.then(() =>
      guarded("a turn event failed", () => game.combats.has(combat.id!) && dispatch(combat, each)),
    );
  }
}
