// Ends a sustained spell when the game system ends its caster's concentration on it.
import { eventIn, holding, sameLabel, type Condition } from "../../engine/index.ts";
import { send, writerLock } from "../authority/index.ts";
import { activeAdapter } from "../common/adapters.ts";
import { inPlay } from "../common/in-play.ts";
import { fightOf } from "../common/stored.ts";

export function watchConcentration(): void {
  Hooks.on("deleteActiveEffect", (effect) => {
    const { parent: actor } = effect;
    const item = writerLock.isHeld && activeAdapter().concentration?.(effect);
    if (typeof item !== "string" || !(actor instanceof Actor)) return;
    for (const { id, parent: combat } of inPlay((each) => each.actor?.uuid === actor.uuid)) {
      const fight = fightOf(combat);
      if (!combat || !fight) continue;
      const isThatSpell = ({ by }: Condition): boolean => {
        const landing = eventIn(fight, by);
        return landing?.item
          ? landing.item === item
          : !landing || sameLabel(landing.label, actor.items.get(item)?.name);
      };
      const ending = holding(fight.conditions).filter(
        (each) => each.sustained && each.caster === id && isThatSpell(each),
      );
      const commands = ending.map(({ who, label }) => ({
        type: "end" as const,
        who: who === null ? [] : [who],
        label,
      }));
      if (commands.length > 0) void send(combat, commands, { quiet: true });
    }
  });
}
