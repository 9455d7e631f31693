// A caster's wound that no blow accounts for: the spell is spoiled, or the GM is asked.
import { hit, spellsOf, type FightEvent } from "../../engine/index.ts";
import { findIn } from "../../util/index.ts";
import { send } from "../authority/index.ts";
import { setting } from "../common/settings.ts";
import { fightOf } from "../common/stored.ts";
import { timelineChanged, timelineOf } from "../common/timeline.ts";

export interface Wound {
  name: string;
  spell?: string;
  lost: number;
  /** Aborted when the question no longer matters. */
  signal: AbortSignal;
}

export type Ask = (wound: Wound) => Promise<boolean>;

const asking = new WeakSet<Combatant.Implementation>();

/** The spell that a hit would spoil just now. */
function spellAtRisk({ id, parent }: Combatant.Implementation): FightEvent | undefined {
  const fight = parent && game.combats.has(parent.id!) ? fightOf(parent) : undefined;
  if (!fight) return undefined;
  return spellsOf(fight, [id!]).find((spell) => findIn(hit(fight, [id!]).round.events, spell.id)?.lost);
}

export async function ruleOnWound(combatant: Combatant.Implementation, lost: number, ask: Ask): Promise<void> {
  const choice = setting("spoilOnDamage");
  const spell = choice !== "never" && !asking.has(combatant) && spellAtRisk(combatant);
  if (!spell) return;
  const over = new AbortController();
  const stop = timelineChanged.listen(() => spellAtRisk(combatant)?.id === spell.id || over.abort());
  asking.add(combatant);
  try {
    const { signal } = over;
    const name = findIn(timelineOf(combatant.parent)?.view.creatures ?? [], combatant.id)?.name ?? "";
    const spoiled = choice === "always" || (await ask({ name, spell: spell.label, lost, signal }));
    if (spoiled && !signal.aborted) await send(combatant.parent!, { type: "hit", who: [combatant.id!] });
  } finally {
    asking.delete(combatant);
    stop();
  }
}
