import { attempt, registerRules, type FightFile, type FightView, type Refusal, type Rules } from "./engine/index.ts";
import { own } from "./util/index.ts";
import {
  exportedFight,
  failure,
  importFight,
  MODULE_ID,
  refreshRulesChoices,
  revisionOf,
  send,
  timelineOf,
  refreshAll,
  words,
  type ImportOptions,
  type Typed,
} from "./foundry/index.ts";
import { registerAdapter, type Adapter } from "./systems/index.ts";
import { loadPlay } from "./ui/scripts.ts";

const WINDOWS = {
  declare: "openDeclare",
  roster: "openRoster",
  board: "openBoard",
  chart: "openChart",
  history: "openHistory",
} as const;

export type Answer = { ok: true } | { ok: false; refusal: Refusal; message: string };

/** `game.modules.get("blow-by-blow").api`. Where `combat` is left out, it is the encounter in view. */
export interface Api {
  /** The fight as this user may know it. Undefined for an encounter without the timeline. */
  view(combat?: Combat.Implementation): (FightView & { revision: number }) | undefined;
  /** Resolves once the command is stored or refused. With `revision`, one meant for an earlier stop is refused. */
  send(command: Typed, options?: { combat?: Combat.Implementation; revision?: number }): Promise<Answer>;
  open(name: keyof typeof WINDOWS, combat?: Combat.Implementation): Promise<void>;
  importFight(file: unknown, options?: ImportOptions): Promise<Combat.Implementation>;
  exportFight(combat?: Combat.Implementation): Promise<FightFile>;
  registerRules<Options>(rules: Rules<Options>): void;
  /** Says where a game system keeps its stats, in place of any earlier adapter for it. */
  registerAdapter(adapter: Adapter): void;
}

/** A copy, because views share their parts with the fight itself. */
const copyOf = <T>(value: T): T => JSON.parse(JSON.stringify(value)) as T;

function register(add: () => void): void {
  const done = attempt(() => ({ done: add() }));
  // Before `i18nInit` there are no words.
  if (!done.ok) throw game.ready ? failure(done.refusal) : new Error(`${MODULE_ID} | ${JSON.stringify(done.refusal)}`);
  if (!game.ready) return;
  refreshRulesChoices();
  refreshAll();
}

export const api: Api = {
  view(combat = game.combat ?? undefined) {
    const timeline = timelineOf(combat);
    return timeline && { ...copyOf(timeline.view), revision: revisionOf(timeline.combat) };
  },
  async send(command, { combat = game.combat ?? undefined, revision } = {}) {
    const sent = combat
      ? await send(combat, command, { quiet: true, seen: revision })
      : ({ ok: false, refusal: { code: "noEncounter" } } as const);
    return sent.ok ? { ok: true } : { ...sent, message: words.refusal(sent.refusal) };
  },
  async open(name, combat = game.combat ?? undefined) {
    const open = own(WINDOWS, name);
    if (!open) throw failure({ code: "notAChoice", data: { value: name, choices: Object.keys(WINDOWS).join(", ") } });
    await (await loadPlay())[open](combat);
  },
  importFight,
  exportFight: async (combat = game.combat ?? undefined) => copyOf(exportedFight(combat)),
  registerRules: (rules) => register(() => registerRules(rules)),
  registerAdapter: (adapter) => register(() => registerAdapter(adapter)),
};
