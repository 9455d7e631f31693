import { own, range } from "../../util/index.ts";
import type { Dice, Options } from "../fight.ts";
import { fold } from "../input/text.ts";
import { EFFECTS, type Actor, type Rules } from "./types.ts";

function surprisedOn(side: string, { surprisedOn: given }: Options): number {
  if (typeof given === "number") return given;
  return Object.entries(given ?? {}).find(([each]) => fold(each) === fold(side))?.[1] ?? 2;
}

/** For how many segments one creature is surprised. */
export function surprisedFor(actor: Pick<Actor, "side" | "reaction">, dice: Dice, options: Options): number {
  const die = own(dice, actor.side) ?? Infinity;
  return die <= surprisedOn(actor.side, options) ? Math.max(0, die - actor.reaction) : 0;
}

/** The surprise before round 1, as a short round of its own: a free blow in each segment after one's own surprise ends. */
export function surpriseRules(rules: Rules, length: number): Rules {
  return {
    ...rules,
    spendsBlows: true,
    place: (actors, { dice, options }) =>
      actors.flatMap((actor) => {
        const surprised = surprisedFor(actor, dice, options);
        return range(length, 1)
          .slice(surprised)
          .map((time) => ({ who: actor.id, kind: "blow", time, why: { notes: [["freeSegment", { surprised }]] } }));
      }),
    rank: (kind) => (kind === "effect" ? EFFECTS : [2]),
  };
}
