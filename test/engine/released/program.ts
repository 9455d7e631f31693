// A program that uses `blow-by-blow/engine` as the docs show it. It must compile and run unchanged.
import * as engine from "../../../src/engine/public/index.ts";
import type { Command, Fight, Rules } from "../../../src/engine/public/index.ts";

const rules: Rules<{ first: number }> = {
  id: "fixed-count",
  name: "Fixed count",
  unit: "count",
  uses: ["dexterity"],
  options: [{ key: "first", kind: "number", default: 2, least: 1, most: 5 }],
  clock: () => ({ length: 10, seconds: 10, segment: 1 }),
  spendsBlows: true,
  place: (actors, { options }) => actors.map(({ id }) => ({ who: id, kind: "blow", time: options.first, why: {} })),
  rank: (kind, { dexterity }) => (kind === "effect" ? [-1] : [0, -dexterity]),
};

function apply(fight: Fight, command: Command): Fight {
  const outcome = engine.applyCommand(fight, command);
  if (!outcome.ok) throw new Error(outcome.refusal.code);
  return outcome.fight;
}

export function run(): object {
  engine.registerRules(rules);
  const commands: Command[] = [
    { type: "join", creatures: [{ id: "a" }, { id: "b", side: "foes", stats: { dexterity: 15 } }] },
    { type: "declare", declare: { a: { action: "cast", time: "3" } } },
    { type: "start" },
    { type: "next", through: "round" },
    { type: "prepare", round: 3, declare: { b: { action: "none" } } },
  ];
  const fight = commands.reduce(apply, engine.newFight({ id: "fixed-count" }));
  const file = engine.readFightFile(JSON.stringify(engine.exportFight(fight)));
  const again = file.ok && engine.playFightFile(file.file);
  return {
    brief: engine.briefOf(fight),
    again: again && again.ok && engine.briefOf(again.fight),
    now: engine.viewOf(fight).now.map(({ who }) => who),
  };
}
