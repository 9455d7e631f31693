// dnd5e's attacks and damage: in 5 and in 6, plain, and under Midi-QOL or Ready Set Roll.
import type { HookUse, Readers, Use, WoundSource } from "../adapter.ts";
import { dig, field, typeOf } from "../paths.ts";
import { numberFrom } from "../readers.ts";
import { documentAt, idOf, isActive, settingOf, speakerOf } from "../world.ts";

/** What 5 keeps in a message's flags, 6 keeps in its `system`. */
const fact = (message: unknown, path: string): unknown => dig(message, `flags.dnd5e.${path}`) ?? field(message, path);

const listOf = (value: unknown): unknown[] => [...((value ?? []) as Iterable<unknown>)];

const originOf = (message: unknown): string | undefined =>
  idOf(fact(message, "originatingMessage") ?? dig(message, "_source.system.origin"));

/** The usage card that a roll was made from. Damage may have been rolled from the attack's message. */
function cardOf(message: unknown): string | undefined {
  const origin = originOf(message);
  return origin && (originOf(documentAt(`ChatMessage.${origin}`)) ?? origin);
}

/** The system stores no hit, so this judges as its chat card does. */
function judge(roll: unknown, armour: unknown): boolean | undefined {
  if (dig(roll, "isCritical")) return true;
  if (dig(roll, "isFumble")) return false;
  const [total, least] = [numberFrom(dig(roll, "total")), numberFrom(armour)];
  return total === undefined || least === undefined ? undefined : total >= least;
}

const hidesResults = (): true | undefined => settingOf("dnd5e", "attackRollVisibility") === "none" || undefined;

const oneOrAll = <T>(each: T[], otherwise: T): T | T[] => (each.length > 1 ? each : (each[0] ?? otherwise));

export function used(message: ChatMessage.Implementation): Use | Use[] | undefined {
  const [type, item, targets] = [typeOf(message), fact(message, "item.id"), listOf(fact(message, "targets"))];
  const uuidOf = (target: unknown): unknown => dig(target, "uuid") ?? dig(target, "token") ?? dig(target, "actor");
  const roll = message.rolls[0];
  const isAttackCard = type === "usage" && fact(message, "activity.type") === "attack";
  // Ready Set Roll and Midi-QOL put the attack roll into the usage card, a little later.
  if (type === "usage" && !(isAttackCard && roll)) {
    if (isAttackCard && fact(message, "item.type") !== "spell") return undefined;
    return { item, target: targets.length === 1 ? uuidOf(targets[0]) : undefined };
  }
  if (!(isAttackCard || type === "attack" || fact(message, "roll.type") === "attack")) return undefined;
  if (isActive("midi-qol")) return undefined;
  const attack = { item, attack: true, secret: hidesResults(), card: isAttackCard ? undefined : cardOf(message) };
  const each = targets.map((target): Use => {
    const armour = dig(target, "ac");
    // In 6, total cover has no armour class, and nothing hits it.
    return {
      ...attack,
      target: uuidOf(target),
      hit: type === "attack" && armour === null ? false : judge(roll, armour),
    };
  });
  return oneOrAll(each, { ...attack, hit: judge(roll, undefined) });
}

export const hooks = (): Readers<HookUse | HookUse[]> => ({
  // Midi's verdict counts cover and reactions, and comes after it has shown its dice.
  "midi-qol.AttackRollComplete"(workflow) {
    const [roll, hits] = [dig(workflow, "attackRoll"), listOf(dig(workflow, "hitTargets"))];
    const checks = dig(settingOf("midi-qol", "ConfigSettings"), "autoCheckHit");
    const attack = {
      actor: dig(workflow, "actor"),
      item: dig(workflow, "item.id"),
      attack: true,
      card: idOf(dig(workflow, "itemCardUuid"))?.split(".").at(-1),
      secret: checks === "whisper" || checks === "gmOnly" || hidesResults(),
    };
    const each = listOf(dig(workflow, "targets")).map((token): HookUse => ({
      ...attack,
      target: dig(token, "document.uuid"),
      // Unless it is set to check, it counts every target as hit.
      hit: checks === "none" ? judge(roll, field(dig(token, "actor"), "attributes.ac.value")) : hits.includes(token),
    }));
    return oneOrAll(each, { ...attack, hit: judge(roll, undefined) });
  },
});

export function damage(message: unknown): WoundSource | undefined {
  const item = idOf(fact(message, "item.id"));
  const roll = typeOf(message) === "usage" ? idOf(dig(message, "id")) : cardOf(message);
  return item ? { roll, item, speaker: dig(message, "speaker") as WoundSource["speaker"] } : undefined;
}

export const woundHooks = (): Readers<WoundSource & { actor: unknown }> => ({
  "dnd5e.preApplyDamage"(actor, _amount, _updates, options) {
    const message =
      dig(options, "origin") ?? dig(options, "originatingMessage") ?? documentAt(dig(options, "midi.itemCardUuid"));
    const speaker = speakerOf(documentAt(dig(options, "midi.sourceActorUuid")));
    const source = damage(message) ?? (speaker && { speaker });
    return source && { ...source, actor };
  },
});
