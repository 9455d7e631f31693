import { range } from "../../util/index.ts";
import { isTimed, traitsOf } from "../actions.ts";
import type { Term } from "../fight.ts";
import { dieOptions, numberOption, switchOption, tieOption, tieRank } from "./options.ts";
import { dieTerm, total } from "./sums.ts";
import type { Actor, Placement, Rules } from "./types.ts";

type Options = { roundSeconds: number; die: number; wins: string; ties: string; weaponSpeed: boolean };

const speedOf = (actor: Actor): number => Math.ceil(actor.speed ?? actor.factor ?? 0);
const acts = (actor: Actor): boolean => !traitsOf(actor.action).idle && actor.landing === undefined;
const hasCount = (actor: Actor): boolean => acts(actor) && (isTimed(actor.action) ? !actor.rounds : actor.blows > 0);

function firstCount(actor: Actor, options: Options): Term[] {
  const sum: Term[] = [dieTerm(actor.die, options)];
  if (actor.modifier) sum.push(["modifier", actor.modifier]);
  if (isTimed(actor.action)) return [...sum, ["time", actor.time]];
  if (!options.weaponSpeed) return sum;
  return [...sum, actor.weapon ? ["weapon", speedOf(actor), actor.weapon] : ["speed", speedOf(actor)]];
}

/** Individual initiative, for AD&D 2e: each creature's own die plus its speed, lowest first. */
export const individual: Rules<Options> = {
  id: "individual",
  name: "BLOW.rules.individual",
  unit: "count",
  options: [
    numberOption("roundSeconds", 60, 1, 600),
    ...dieOptions(10, "low"),
    tieOption("none", "speed", "dexterity"),
    switchOption("weaponSpeed", true),
  ],
  clock: ({ roundSeconds }) => ({ length: 10, seconds: roundSeconds, segment: 1, open: true }),
  dice: { by: "combatant" },
  uses: ["blows", "weapon", "speed", "modifier", "dexterity", "routine"],
  place(actors, { everyone, options, clock }) {
    const counts = everyone()
      .filter(hasCount)
      .map((actor) => total(firstCount(actor, options)));
    const pass = Math.max(...counts) - Math.min(...counts) + 1;
    return actors.filter(acts).flatMap((actor): Placement[] => {
      const [who, first] = [actor.id, firstCount(actor, options)];
      if (isTimed(actor.action) && actor.rounds) {
        const roundsLater = actor.rounds - 1;
        return [{ who, kind: "effect", time: clock.length + 1, roundsLater, why: { notes: [["roundsEnd"]] } }];
      }
      if (isTimed(actor.action)) return [{ who, kind: "effect", time: total(first), why: { sum: first } }];
      return range(actor.blows).map((i) => {
        const sum: Term[] = i ? [...first, ["laterBlow", i * pass]] : first;
        const kind = traitsOf(actor.action).moves ? "move" : "blow";
        return { who, kind, time: total(sum), nth: i + 1, of: actor.blows, why: { sum } };
      });
    });
  },
  rank: (_kind, actor, _time, { ties }) => [
    0,
    ...tieRank(ties, { speed: speedOf(actor), dexterity: -actor.dexterity }),
  ],
};
