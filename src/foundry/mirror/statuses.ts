// Gives an actor one effect of our own for each of its conditions, with the condition's status and its true duration.
// Only such effects are ever taken off.
import {
  fold,
  foreseesEnd,
  holdingOn,
  isFallen,
  sightOf,
  type GivenCondition,
  type Sight,
} from "../../engine/index.ts";
import { defined, findIn, groupBy, memoize } from "../../util/index.ts";
import { guarded } from "../common/errors.ts";
import { endOfEffect, lastingUntil } from "../common/generation.ts";
import { inPlay } from "../common/in-play.ts";
import { MODULE_ID, words } from "../common/module.ts";
import { goesWithCreature, isRunning, storedRunning } from "../common/running.ts";
import {
  actorAt,
  actorOf,
  hasOtherSource,
  markOf,
  ownEffects,
  statusesAreItems,
  statusesIn,
  statusesNoted,
  statusOf,
  type Effect,
} from "../common/statuses.ts";
import { fightOf } from "../common/stored.ts";
import { onlookerOf } from "../common/viewer.ts";
import { worldTimeOfEnd } from "../common/world-clock.ts";

interface Wanted extends Pick<GivenCondition, "label" | "out" | "secret"> {
  /** The world time of its end, if players may know it. */
  end?: number;
  endless: boolean;
}

const PLAIN_ICON = "icons/svg/aura.svg";

/** Effects that we are taking off, which is no news to the fight. */
export const takenOff = new WeakSet<Effect>();

function wantedBy(combatant: Combatant.Implementation, sightIn: (combat: Combat.Implementation) => Sight): Wanted[] {
  const combat = combatant.parent!;
  const fight = fightOf(combat)!;
  if (isFallen(findIn(fight.roster, combatant.id)?.out)) return [];
  return holdingOn(fight.conditions, combatant.id)
    .filter(goesWithCreature)
    .map((condition) => {
      const { label, out, secret, until } = condition;
      const end = until && foreseesEnd(sightIn(combat), condition) ? worldTimeOfEnd(combat, fight, until) : undefined;
      return { label, out, secret, end, endless: !until };
    });
}

async function putOn(actor: Actor.Implementation, wanted: Wanted): Promise<void> {
  const status = statusOf(wanted);
  const flags = { [MODULE_ID]: { mark: defined({ condition: fold(wanted.label!), status }) } };
  // Such a status is the very one that put the creature out, and lasts until somebody takes it off.
  if (status && (statusesAreItems() || (wanted.out && wanted.endless)) && hasOtherSource(actor, status)) return;
  if (statusesAreItems()) {
    const before = new Set(actor.items);
    if (status) await actor.toggleStatusEffect(status, { active: true });
    await actor.items.find((item) => !before.has(item))?.update({ flags });
    return;
  }
  const base = status ? (await ActiveEffect.implementation.fromStatusEffect(status)).toObject() : { img: PLAIN_ICON };
  // A system may know a status by its effect's fixed id.
  const keepId = "_id" in base && !!base._id && !actor.effects.has(base._id);
  const data = foundry.utils.mergeObject(base, { name: words.condition(wanted), flags, ...lastingUntil(wanted.end) });
  await actor.createEmbeddedDocuments("ActiveEffect", [data as ActiveEffect.CreateData], { keepId });
}

async function setEffects(actor: Actor.Implementation, all: Wanted[]): Promise<void> {
  const open = all.filter(({ label, secret }) => label && !secret);
  const wanted = new Map(open.map((each) => [fold(each.label!), each]));
  const statuses = new Set(open.map(statusOf));
  for (const effect of ownEffects(actor)) {
    const { condition, status } = markOf(effect)!;
    const its = wanted.get(condition);
    wanted.delete(condition);
    // One item may stand for two conditions that have the same status.
    if (effect instanceof Item && status && statuses.has(status)) continue;
    if (!its) {
      takenOff.add(effect);
      await effect.delete();
    } else if (effect instanceof ActiveEffect && endOfEffect(effect) !== its.end) {
      await effect.update(lastingUntil(its.end));
    }
  }
  for (const each of wanted.values()) if (actorAt(actor.uuid)) await putOn(actor, each);
}

/** The statuses that an earlier release put on are plain ones. They make way for effects that are marked as ours. */
export async function takeUnmarkedOff(combatant: Combatant.Implementation): Promise<void> {
  const put = statusesNoted(combatant, "put");
  if (put.length === 0) return;
  for (const label of put) {
    const [actor, status] = [actorOf(combatant), statusOf({ label })];
    if (!actor || !status) continue;
    for (const effect of [...actor.effects, ...actor.items])
      if (statusesIn(effect).includes(status)) takenOff.add(effect);
    await actor.toggleStatusEffect(status, { active: false });
  }
  if (game.combats.get(combatant.parent!.id!)?.combatants.has(combatant.id!))
    await combatant.update({ flags: { [MODULE_ID]: { put: [] } } }, { render: false });
}

/** An actor shows what is running on it outside any fight, and what it has in the one fight that it is playing in. */
export async function syncEffects(actors: Iterable<Actor.Implementation | undefined>): Promise<void> {
  const combatants = game.combats.filter((each) => !!fightOf(each)).flatMap((each) => each.combatants.contents);
  const byActor = groupBy(combatants, actorOf);
  const sightIn = memoize((combat: Combat.Implementation) => sightOf(fightOf(combat)!, onlookerOf(combat)));
  for (const actor of new Set(actors)) {
    if (!actor) continue;
    await guarded("a status was not set", async () => {
      const held = byActor.get(actor) ?? [];
      const playing = held.length > 1 ? inPlay((each) => held.includes(each)) : [];
      const counted = (playing.length > 0 ? playing : held).filter(({ parent }) => fightOf(parent));
      for (const combatant of counted) await takeUnmarkedOff(combatant);
      const outside = storedRunning()
        .filter((each) => each.actor === actor.uuid && isRunning(each))
        .map(({ terms, until, endHidden }) => ({ ...terms, end: endHidden ? undefined : until, endless: !until }));
      const wanted = [...outside, ...counted.flatMap((each) => wantedBy(each, sightIn))];
      if (wanted.length + ownEffects(actor).length > 0 && actorAt(actor.uuid)) await setEffects(actor, wanted);
    });
  }
}
