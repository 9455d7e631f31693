// How the engine's time, and a fight's size, grow with combatants and rounds.
import { applyCommand, newFight } from "../../src/engine/index.ts";
import { median, table } from "./report.ts";

function cpuSince(started) {
  const { user, system } = process.cpuUsage(started);
  return (user + system) / 1000;
}

function playFight(rules, count, rounds) {
  const send = (fight, command) => applyCommand(fight, command).fight;
  const creatures = Array.from({ length: count }, (_, i) => ({
    id: `c${i}`,
    side: i % 2 ? "a" : "b",
    stats: { blows: 1 + (i % 3), dexterity: i % 10 },
  }));
  const started = process.cpuUsage();
  let fight = send(send(newFight({ id: rules }), { type: "join", creatures }), { type: "start" });
  while (fight.round.number <= rounds) {
    fight = send(fight, fight.phase === "declare" ? { type: "next", dice: { a: 2, b: 4 } } : { type: "next" });
  }
  return { ms: cpuSince(started), size: JSON.stringify(fight).length };
}

export function engineGrowth() {
  const rows = ["multiplexor", "segments"].flatMap((rules) =>
    [
      ["500 combatants", 500, 10],
      ["100 rounds", 50, 100],
    ].map(([name, count, rounds]) => {
      // One small fight is too short to time, so each large one is set against the mean of ten played just before it.
      const pairs = Array.from({ length: 9 }, () => {
        const small = Array.from({ length: 10 }, () => playFight(rules, 50, 10));
        const { ms, size } = playFight(rules, count, rounds);
        return { time: (10 * ms) / small.reduce((sum, each) => sum + each.ms, 0), size: size / small[0].size };
      });
      return [rules, name, median(pairs.map(({ time }) => time)), pairs[0].size];
    }),
  );
  table("The engine, against 50 combatants for 10 rounds", ["Rules", "Fight", "Time ×", "Size ×"], rows);
}
