// Blows that are typed for a player's character go on its actor, so that the next fight has them.
import { withinRules, type Fight } from "../../engine/index.ts";
import { isNewer, ownValues, statsFrom } from "../../systems/index.ts";
import { findIn } from "../../util/index.ts";
import { setOwnStats, unsetOwnStat } from "../common/own-stats.ts";

/** By Combatant: what its actor had before, for when the typing is undone or cleared. */
const replaced = new WeakMap<Combatant.Implementation, string | undefined>();

async function keep(combatant: Combatant.Implementation, blows: string | undefined): Promise<void> {
  const actor = game.actors.get(combatant.actorId ?? "");
  if (!actor?.hasPlayerOwner || isNewer(actor) || (blows === undefined && !replaced.has(combatant))) return;
  const had = statsFrom(ownValues(actor)).blows;
  if (!replaced.has(combatant)) replaced.set(combatant, had);
  const next = blows ?? replaced.get(combatant);
  if (blows === undefined) replaced.delete(combatant);
  if (next !== had) await (next === undefined ? unsetOwnStat(actor, "blows") : setOwnStats(actor, { blows: next }));
}

export async function keepBlows(combat: Combat.Implementation, before: Fight, fight: Fight): Promise<void> {
  if (before.roster === fight.roster) return;
  for (const { id, stats } of fight.roster) {
    const [was, combatant] = [findIn(before.roster, id)?.stats, combat.combatants.get(id)];
    // Nobody typed what the rules have only brought within their limits.
    if (was && combatant && was.blows !== stats.blows && withinRules(was, fight.round.rules).blows !== stats.blows)
      await keep(combatant, stats.blows);
  }
}
