// Which status stands for which condition, and which of an actor's effects are ours.
import { fold, type GivenCondition } from "../../engine/index.ts";
import { activeAdapter } from "./adapters.ts";
import { MODULE_ID, say } from "./module.ts";

/** By the name of a usual condition: labels that mean it, and systems' ids for its status, the best first. */
const STATUSES: Record<string, [labels: RegExp, ids: string[]]> = {
  asleep: [/^(a?sleep|sleeping)$/, ["sleep", "sleeping", "asleep", "unconscious"]],
  held: [/^(held|hold (person|monster|animal)|paraly\w+)$/, ["paralysis", "paralyzed", "paralysed", "held"]],
  stunned: [/^stun(ned)?$/, ["stun", "stunned"]],
  hasted: [/^hast(e|ed)$/, ["haste", "hasted", "quickened", "upgrade"]],
  slowed: [/^slow(ed)?$/, ["slow", "slowed", "downgrade"]],
  blessed: [/^bless(ed)?$/, ["bless", "blessed"]],
};
/** The same for labels that the menu does not offer by these names. */
const OTHERS: [labels: RegExp, ids: string[]][] = [
  [/^poison(ed)?$/, ["poison", "poisoned"]],
  [/^regenerat\w+$/, ["regen"]],
  [/^turned$/, ["fear", "frightened", "fleeing"]],
];
/** Put on in Foundry, these put a creature out. Being unconscious is mostly a matter of hit points, so it does not. */
const PUTS_OUT = ["asleep", "held"];

/** A system may put an object, by id, in place of core's list. */
const allStatuses = (): CONFIG.StatusEffect[] =>
  Array.isArray(CONFIG.statusEffects) ? CONFIG.statusEffects : Object.values(CONFIG.statusEffects);

const usualLabel = (name: string): string => say(`BLOW.condition.usual.${name}`);

/** A secret condition has none, since everybody sees a token's statuses. Death has the defeated mark. */
export function statusOf({ label, secret }: Pick<GivenCondition, "label" | "secret">): string | undefined {
  if (!label || secret) return undefined;
  const name = fold(label);
  const usual = Object.entries(STATUSES).find(([key, [labels]]) => labels.test(name) || fold(usualLabel(key)) === name);
  const known = allStatuses().filter(({ id }) => id !== CONFIG.specialStatusEffects.DEFEATED);
  const named = known.find((each) => fold(each.id) === name || fold(game.i18n.localize(each.name ?? "")) === name);
  const [, ids] = usual?.[1] ?? OTHERS.find(([labels]) => labels.test(name)) ?? [];
  return named?.id ?? ids?.find((id) => known.some((each) => each.id === id));
}

/** An active effect or, where the game system keeps statuses as items, an item. */
export type Effect = ActiveEffect.Implementation | Item.Implementation;

/** Marks an effect as ours. `condition` is its folded label. */
export interface EffectMark {
  condition: string;
  status?: string;
}

export const markOf = (effect: Effect): EffectMark | undefined => effect.flags[MODULE_ID]?.mark;

/** The statuses that an effect gives. An item that is a status has that status's name. */
export function statusesIn(effect: Effect): string[] {
  if (effect instanceof ActiveEffect) return [...effect.statuses];
  const named = statusesAreItems() ? statusOf({ label: effect.name }) : undefined;
  return [...effect.effects.contents.flatMap(statusesIn), ...(named ? [named] : [])];
}

export const statusesAreItems = (): boolean => !!activeAdapter().hasStatus;

export const ownEffects = (actor: Actor.Implementation): Effect[] =>
  [...actor.effects, ...(statusesAreItems() ? actor.items : [])].filter((effect) => !!markOf(effect));

/** A system leaves a status out of `statuses` for one who is immune to it. */
const hasStatus = (actor: Actor.Implementation, id: string): boolean =>
  actor.statuses.has(id) || !!activeAdapter().hasStatus?.(actor, id);

/** Whether an actor has a status from something other than an effect of ours. */
export function hasOtherSource(actor: Actor.Implementation, id: string): boolean {
  if (!hasStatus(actor, id)) return false;
  const isOurs = ownEffects(actor).some((effect) => markOf(effect)!.status === id);
  return !isOurs || actor.appliedEffects.some((effect) => effect.statuses.has(id) && !markOf(effect));
}

/** The statuses, from other sources, that would put this actor out, each with the label of its condition. */
export function statusesThatPutOut(actor: Actor.Implementation): { status: string; label: string }[] {
  if (actor.statuses.size === 0 && !statusesAreItems()) return [];
  return allStatuses().flatMap(({ id: status, name = status }) => {
    const usual = status !== "unconscious" && PUTS_OUT.find((key) => STATUSES[key]![1].includes(status));
    if (!usual || !hasOtherSource(actor, status)) return [];
    // A system may have two for one condition, as adnd2e has held and paralyzed.
    const label = statusOf({ label: usualLabel(usual) }) === status ? usualLabel(usual) : game.i18n.localize(name);
    return { status, label };
  });
}

/** An earlier release noted on the Combatant which statuses it had `put` on, and which it had `found` there. */
export const statusesNoted = (combatant: Combatant.Implementation, how: "put" | "found"): string[] =>
  [combatant.flags[MODULE_ID]?.[how] ?? []].flat();

/** Once its token has gone, a Combatant's `actor` is the one that the token was made from, which a monster only copies. */
export function actorOf({ actor, token, tokenId }: Combatant.Implementation): Actor.Implementation | undefined {
  if (!actor || token || !tokenId) return actor ?? undefined;
  return !actor.isToken && (actor.prototypeToken.actorLink || actor.hasPlayerOwner || ownEffects(actor).length > 0)
    ? actor
    : undefined;
}

export function actorAt(uuid: string | undefined): Actor.Implementation | undefined {
  const found: unknown = uuid && fromUuidSync(uuid);
  return found instanceof Actor ? found : undefined;
}
