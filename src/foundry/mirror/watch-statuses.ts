// Has the writing GM's client set the actors' effects after each change that bears on them. Opening a fight is none.
import { holding, type Fight } from "../../engine/index.ts";
import { findIn, Queue } from "../../util/index.ts";
import { written } from "../authority/index.ts";
import { guarded } from "../common/errors.ts";
import { notify, say, words } from "../common/module.ts";
import { setting } from "../common/settings.ts";
import { actorOf, hasOtherSource, statusesNoted, statusOf } from "../common/statuses.ts";
import { journalOf } from "../common/stored.ts";
import { syncEffects } from "./statuses.ts";

/** Effects, and the list of what is running, are changed one piece of work at a time. */
export const effectsQueue = new Queue();

export function requestEffects(actors: () => Iterable<Actor.Implementation | undefined>): void {
  if (setting("statuses")) void effectsQueue.add(() => guarded("statuses were not set", () => syncEffects(actors())));
}

/** A status that is not ours outlasts the condition, and would otherwise go on saying that the creature is out. */
function tellWhatStays(combat: Combat.Implementation, before: Fight, fight: Fight): void {
  const holds = new Set(holding(fight.conditions).map(({ id }) => id));
  for (const condition of holding(before.conditions).filter(({ id, out }) => out && !holds.has(id))) {
    const [combatant, creature] = [combat.combatants.get(condition.who ?? ""), findIn(fight.roster, condition.who)];
    const [actor, status] = [combatant && actorOf(combatant), statusOf(condition)];
    if (!actor || !status || !creature || creature.out !== undefined || !hasOtherSource(actor, status)) continue;
    if (!statusesNoted(combatant!, "put").includes(status))
      notify("info", say("BLOW.condition.stays", { who: creature.name, what: words.condition(condition) }));
  }
}

const synced = new WeakSet<Combat.Implementation>();
const waiting = new WeakSet<Combat.Implementation>();

export function watchStatuses(): void {
  written.listen((combat, { fight }) => {
    const { head, versions } = journalOf(combat)!;
    const last = versions.get(head.revision - 1);
    if (!last || head.value.origin !== last.value.origin || !setting("statuses")) return void synced.delete(combat);
    const before = last.value.fight;
    if (fight.conditions !== before.conditions) tellWhatStays(combat, before, fight);
    const changed = fight.conditions !== before.conditions || fight.round.number !== before.round.number;
    // The first command on this client also makes up for whatever an earlier one left undone.
    const isFirst = !synced.has(combat) && head.depth !== last.depth;
    if ((!changed && !isFirst) || waiting.has(combat)) return;
    synced.add(combat);
    waiting.add(combat);
    requestEffects(() => (waiting.delete(combat), combat.combatants.map(actorOf)));
  });
}
