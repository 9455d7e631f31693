import brad from "../../samples/brad-and-wilbur.json";
import lizards from "../../samples/lizard-men.json";
import { findIn } from "../util/index.ts";
import { say, send, timelineOf } from "../foundry/index.ts";
import type { Context } from "./index.ts";
import { Scratch } from "./scratch.ts";

/** Plays round 1 with `nextTurn`. After a landing, those whose names `out` matches go out. */
async function playRound(combat: Combat.Implementation, out: RegExp): Promise<string[]> {
  const stops: string[] = [];
  while (combat.round === 1 && stops.length < 50) {
    const { now, creatures } = timelineOf(combat)!.view;
    const [event] = now;
    if (event) stops.push(`${event.time} ${findIn(creatures, combat.combatant?.id)?.name}`);
    await combat.nextTurn();
    const who = creatures.flatMap(({ id, name }) => (out.test(name) ? id : []));
    if (event?.kind === "effect") await send(combat, { type: "out", who });
  }
  return stops;
}

export function sampleFights({ it, assert }: Context, scratch: () => Scratch): void {
  it(say("BLOW.quench.brad"), async () => {
    const stops = await playRound(await scratch().fight(brad), /Brad/);
    assert.deepEqual(
      stops.join(", "),
      "0 Brad, 0 Wilbur, 10/3 Brad, 4 Wilbur, 5 Wilbur, 8 Wilbur, 12 Wilbur, 16 Wilbur",
    );
  });

  it(say("BLOW.quench.lizards"), async () => {
    const all = (time: number): string[] => [1, 2, 3, 4, 5].map((n) => `${time} Lizard man ${n}`);
    const rest = [
      "4 Djaron",
      "4 Richmond",
      "5 Djaron",
      "5 Otho",
      "5 Oceanus",
      "5 Lizard man 4",
      "6 Lucius",
      "7 Higgins",
    ];
    assert.deepEqual(await playRound(await scratch().fight(lizards), /[1235]$/), [
      ...all(1),
      "2 Richmond",
      ...all(3),
      ...rest,
    ]);
  });
}
