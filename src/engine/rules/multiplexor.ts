import { range } from "../../util/index.ts";
import { traitsOf } from "../actions.ts";
import type { Note } from "../fight.ts";
import { numberOption, switchOption, tieOption, tieRank } from "./options.ts";
import { EFFECTS, type Actor, type Placement, type Rules } from "./types.ts";

type Options = { roundSeconds: number; ties: string };

function pulses(actor: Actor, round: number, seconds: number): Placement[] {
  return range(seconds)
    .slice(round === 1 ? 1 : 0)
    .map((time) => ({ who: actor.id, kind: "move", time, feet: actor.pace, why: { notes: [["pulse"]] } }));
}

function blows({ id, blows: of, dexterity, weaponLength }: Actor, seconds: number): Placement[] {
  const initiative: Note = ["initiative", { dexterity, length: weaponLength, total: dexterity + weaponLength }];
  return range(of).map((k) => ({
    who: id,
    kind: "blow",
    time: `${seconds * k}/${of}`,
    nth: k + 1,
    of,
    why: { notes: [k === 0 ? initiative : ["spread", { seconds, k, of }]] },
  }));
}

/** The Events Multiplexor: each creature's blows are spread evenly over the round. */
export const multiplexor: Rules<Options> = {
  id: "multiplexor",
  name: "BLOW.rules.multiplexor",
  unit: "second",
  options: [
    numberOption("roundSeconds", 20, 1, 120),
    tieOption("blows-reach", "blows", "reach"),
    switchOption("moveAbandons", true),
  ],
  clock: ({ roundSeconds }) => ({ length: roundSeconds, seconds: roundSeconds, segment: 6, continuous: true }),
  spendsBlows: true,
  blows: { least: 1 / 2, most: 60 },
  uses: ["blows", "dexterity", "weapon", "weaponLength", "pace", "routine"],
  place: (actors, { number, clock }) =>
    actors.flatMap((actor) => {
      const { idle, moves } = traitsOf(actor.action);
      if (idle) return [];
      return moves ? pulses(actor, number, clock.length) : blows(actor, clock.length);
    }),
  rank(kind, actor, time, { ties }) {
    if (kind === "move") return [-2];
    if (kind === "effect") return EFFECTS;
    const reach = -(actor.dexterity + actor.weaponLength);
    return [0, ...tieRank(time === 0 ? "reach" : ties, { blows: actor.blows, reach })];
  },
};
