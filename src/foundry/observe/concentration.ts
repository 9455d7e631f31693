// Ends a sustained spell when the game system ends its caster's concentration on it.
import { eventIn, holding, sameLabel, type Condition } from "../../engine/index.ts";
import { hasRulingsAhead } from "../../history/index.ts";
import { send, writerLock, written } from "../authority/index.ts";
import { activeAdapter } from "../common/adapters.ts";
import { inPlay } from "../common/in-play.ts";
import { fightOf, journalOf } from "../common/stored.ts";

function endSpell({ id, parent: combat, actor }: Combatant.Implementation, item: string): void {
  const fight = fightOf(combat);
  if (!combat || !fight) return;
  const isThatSpell = ({ by }: Condition): boolean => {
    const landing = eventIn(fight, by);
    return landing?.item ? landing.item === item : !landing || sameLabel(landing.label, actor?.items.get(item)?.name);
  };
  const ending = holding(fight.conditions).filter((each) => each.sustained && each.caster === id && isThatSpell(each));
  const commands = ending.map(({ who, label }) => ({ type: "end" as const, who: who === null ? [] : [who], label }));
  if (commands.length > 0) void send(combat, commands, { quiet: true });
}

function wouldDropRulings({ parent }: Combatant.Implementation): boolean {
  const journal = parent && journalOf(parent);
  return !!journal && hasRulingsAhead(journal);
}

export function watchConcentration(): void {
  /** What a player has ended while the GM had gone back over rulings. */
  const waiting = new Set<[caster: Combatant.Implementation, item: string]>();
  Hooks.on("deleteActiveEffect", (effect, _options, userId) => {
    const { parent: actor } = effect;
    const item = writerLock.isHeld && activeAdapter().concentration?.(effect);
    if (typeof item !== "string" || !(actor instanceof Actor)) return;
    for (const caster of inPlay((each) => each.actor?.uuid === actor.uuid)) {
      if (!game.users.get(userId)?.isGM && wouldDropRulings(caster)) waiting.add([caster, item]);
      else endSpell(caster, item);
    }
  });
  written.listen(() => {
    for (const each of waiting) if (!wouldDropRulings(each[0]) && waiting.delete(each)) endSpell(...each);
  });
}
