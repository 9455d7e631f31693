import { CONFIG, game, runtime } from "../runtime.ts";
import { strictClass } from "../strict.ts";
import { type ActiveEffect, type EffectStart, remainingOf } from "./active-effect.ts";
import type { Actor } from "./actor.ts";
import type { Combat } from "./combat.ts";

interface Context {
  combat?: Combat;
  actors?: Iterable<Actor>;
}

/** The point in the fight that an event belongs to, which for a skipped turn is not where the pointer is. */
interface Moment {
  round: number;
  turn: number | null;
  combatantId: string | null;
}

const EVENTS = ["combatStart", "roundStart", "turnStart", "turnEnd", "roundEnd", "combatEnd", "updateWorldTime"];
const coreMoments = new WeakMap<Context, Moment | null>();

/** Generation 14's `ActiveEffect.registry`. */
class ActiveEffectRegistry {
  async refresh(event: string, context: Context = {}): Promise<void> {
    if (!EVENTS.includes(event) && !(event in CONFIG.ActiveEffect.expiryEvents)) {
      throw new Error(`"${event}" is not an effect expiry event.`);
    }
    if (!coreMoments.has(context) && !runtime.switches.manualRefreshExpires) return;
    const moment = coreMoments.get(context) ?? momentOf(event, context.combat);
    const { expiryAction } = CONFIG.ActiveEffect;
    if (!game.user.isActiveGM || !expiryAction) return;
    for (const actor of new Set(context.actors ?? actorsOf(context.combat))) {
      for (const effect of actor.effects.filter((candidate) => expires(candidate, event, moment))) {
        await (expiryAction === "delete" ? effect.delete() : effect.update({ duration: { expired: true } }));
      }
    }
  }
}
strictClass(ActiveEffectRegistry);

export const registry = new ActiveEffectRegistry();

/** Core's own refresh, which generation 13 lacks. */
export async function refreshEffects(event: string, combat?: Combat, moment: Moment | null = null): Promise<void> {
  if (runtime.generation < 14) return;
  const context = { combat };
  coreMoments.set(context, moment);
  await registry.refresh(event, context);
}

function momentOf(event: string, combat: Combat | undefined): Moment | null {
  if (!combat) return null;
  const state = event === "turnEnd" ? combat.previous : combat.current;
  if (event === "turnEnd" && !state?.combatantId) throw new Error("turnEnd was refreshed with no combatant.");
  return state ?? null;
}

function actorsOf(combat: Combat | undefined): Actor[] {
  if (combat) return combat.combatants.contents.flatMap(({ actor }) => actor ?? []);
  const tokens = game.scenes.contents.flatMap((scene) => scene.tokens.contents);
  return [...game.actors, ...tokens.flatMap(({ actor }) => actor ?? [])];
}

function expires(effect: ActiveEffect, event: string, moment: Moment | null): boolean {
  const { expiry, expired } = effect._source.duration as { expiry: string | null; expired: boolean };
  if (expired || (expiry && expiry !== event)) return false;
  const owner = (effect._source.start as EffectStart | null)?.combatant;
  if (expiry?.startsWith("turn") && owner && owner !== moment?.combatantId) return false;
  const remaining = remainingOf(effect, moment ?? undefined);
  return remaining === null ? expiry !== null : remaining <= 0;
}
