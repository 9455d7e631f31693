// Keeps tokens' statuses and the fight's conditions in step. Each Combatant notes which statuses we `put` on its actor,
// and which we `found` there: only the first are ever taken off, and the loss of either ends the condition.
import { fold, holdingOn, type Command, type Condition } from "../../engine/index.ts";
import { deepEqual, findIn, Queue } from "../../util/index.ts";
import { send } from "../authority/index.ts";
import { activeAdapter } from "../common/adapters.ts";
import { guarded } from "../common/errors.ts";
import { MODULE_ID, say } from "../common/module.ts";
import { fightOf } from "../common/stored.ts";

/** By the name of a usual condition: labels that mean it, and systems' ids for its status, the best first. */
const STATUSES: Record<string, [labels: RegExp, ids: string[]]> = {
  asleep: [/^(a?sleep|sleeping)$/, ["sleep", "sleeping", "asleep", "unconscious"]],
  held: [/^(held|hold (person|monster|animal)|paraly\w+)$/, ["paralysis", "paralyzed", "paralysed", "held"]],
  stunned: [/^stun(ned)?$/, ["stun", "stunned"]],
  hasted: [/^hast(e|ed)$/, ["haste", "hasted", "quickened", "upgrade"]],
  slowed: [/^slow(ed)?$/, ["slow", "slowed", "downgrade"]],
  blessed: [/^bless(ed)?$/, ["bless", "blessed"]],
};
/** Put on in Foundry, these put a creature out. Being unconscious is mostly a matter of hit points, so it does not. */
const PUTS_OUT = ["asleep", "held"];

/** A system may put an object, by id, in place of core's list. */
const allStatuses = (): CONFIG.StatusEffect[] =>
  Array.isArray(CONFIG.statusEffects) ? CONFIG.statusEffects : Object.values(CONFIG.statusEffects);

const usualLabel = (name: string): string => say(`BLOW.condition.usual.${name}`);

/** A secret condition has none, since everybody sees a token's statuses. Death has the defeated mark. */
function statusOf({ label, secret }: Pick<Condition, "label" | "secret">): string | undefined {
  if (!label || secret) return undefined;
  const name = fold(label);
  const usual = Object.entries(STATUSES).find(([key, [labels]]) => labels.test(name) || fold(usualLabel(key)) === name);
  const known = allStatuses().filter(({ id }) => id !== CONFIG.specialStatusEffects.DEFEATED);
  const named = known.find((each) => fold(each.id) === name || fold(game.i18n.localize(each.name ?? "")) === name);
  return named?.id ?? usual?.[1][1].find((id) => known.some((each) => each.id === id));
}

/** A system may leave a status out of `statuses` for one who is immune, though its effect is there. */
const hasStatus = (actor: Actor.Implementation, id: string): boolean =>
  actor.statuses.has(id) ||
  actor.effects.some(({ active, statuses }) => active && statuses.has(id)) ||
  !!activeAdapter().hasStatus?.(actor, id);

export const statusesPut = (combatant: Combatant.Implementation): string[] => combatant.flags[MODULE_ID]?.put ?? [];

/** Sets one creature's statuses, and gives the commands that Foundry's own changes to them call for. */
async function reconcile(combatant: Combatant.Implementation, conditions: readonly Condition[]): Promise<Command[]> {
  const { actor } = combatant;
  if (!actor) return [];
  const who = [combatant.id!];
  const before = { put: statusesPut(combatant), found: combatant.flags[MODULE_ID]?.found ?? [] };
  const isClear = conditions.length + before.put.length + before.found.length + actor.statuses.size === 0;
  if (isClear && !activeAdapter().hasStatus) return [];
  const [put, found] = [new Set(before.put), new Set(before.found)];
  const wanted = new Set(conditions.flatMap((condition) => statusOf(condition) ?? []));
  const commands: Command[] = [];

  for (const id of [...put, ...found]) {
    const present = hasStatus(actor, id);
    if (present && (wanted.has(id) || found.has(id))) continue;
    if (present) await actor.toggleStatusEffect(id, { active: false });
    const lost = conditions.filter((condition) => statusOf(condition) === id);
    commands.push(...lost.map(({ label }): Command => ({ type: "end", who, label })));
    for (const ids of [put, found, wanted]) ids.delete(id);
  }
  for (const id of wanted) {
    if (put.has(id) || found.has(id)) continue;
    const present = hasStatus(actor, id);
    if (!present) await actor.toggleStatusEffect(id, { active: true });
    if (hasStatus(actor, id)) (present ? found : put).add(id);
  }
  for (const { id, name = id } of allStatuses()) {
    const usual = id !== "unconscious" && PUTS_OUT.find((key) => STATUSES[key]![1].includes(id));
    if (!usual || put.has(id) || found.has(id) || !hasStatus(actor, id)) continue;
    found.add(id);
    // A system may have two for one condition, as adnd2e has held and paralyzed.
    const label = statusOf({ label: usualLabel(usual) }) === id ? usualLabel(usual) : game.i18n.localize(name);
    commands.push({ type: "condition", who, label, out: true });
  }
  const after = { put: [...put], found: [...found] };
  if (!deepEqual(after, before)) await combatant.update({ flags: { [MODULE_ID]: after } }, { render: false });
  return commands;
}

const queue = new Queue();
const waiting = new WeakSet<Combat.Implementation>();

/** Our own writes ask for this again, so a burst of requests is one pass. */
export function syncStatuses(combat: Combat.Implementation): void {
  if (waiting.has(combat)) return;
  waiting.add(combat);
  const pass = async (): Promise<void> => {
    waiting.delete(combat);
    const commands: Command[] = [];
    for (const combatant of combat.combatants.contents) {
      const fight = game.combats.has(combat.id!) ? fightOf(combat) : undefined;
      const creature = fight && findIn(fight.roster, combatant.id);
      if (!creature || creature.left || !combat.combatants.has(creature.id)) continue;
      commands.push(...(await reconcile(combatant, holdingOn(fight.conditions, creature.id))));
    }
    if (commands.length) await send(combat, commands, { quiet: true });
  };
  void queue.add(() => guarded("a status was not set", pass));
}

/** For an encounter that has ended. */
export async function takeStatusesOff(combat: Combat.Implementation): Promise<void> {
  for (const combatant of combat.combatants) {
    for (const id of statusesPut(combatant)) await combatant.actor?.toggleStatusEffect(id, { active: false });
  }
}
