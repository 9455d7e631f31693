// npm run simulate -- [--commands N] [--seed N] [--jobs N]
import { fork } from "node:child_process";
import { once } from "node:events";
import { availableParallelism } from "node:os";
import { parseArgs } from "node:util";
import { fightsFor, simulate, together } from "./simulation.ts";

/** A process keeps about 200 MB from each fight that it has played, so a long run needs one for each. */
async function apart(fight) {
  const child = fork(import.meta.filename);
  let tally;
  child.on("message", (answer) => (tally = answer));
  child.send(fight);
  const [code, signal] = await once(child, "close");
  return tally ?? { faults: [`seed ${fight.seed}, ${fight.rules}: its process ended with ${signal ?? code}.`] };
}

async function run() {
  const given = (value) => ({ type: "string", default: String(value) });
  const { values } = parseArgs({
    options: { commands: given(2000), seed: given(1), jobs: given(availableParallelism()) },
  });
  for (const [flag, value] of Object.entries(values))
    if (!/^[1-9]\d*$/.test(value)) throw new Error(`--${flag} takes a whole number from 1, not "${value}".`);
  const waiting = fightsFor(Number(values.commands), Number(values.seed));
  const tallies = [];
  const work = async () => {
    for (let fight = waiting.shift(); fight; fight = waiting.shift()) {
      const tally = await apart(fight);
      tallies.push(tally);
      console.error(
        `Seed ${fight.seed}, ${fight.rules}: ${tally.faults.length} faults, ${waiting.length} fights to start`,
        ...tally.faults.slice(0, 3),
      );
    }
  };
  await Promise.all(Array.from({ length: Number(values.jobs) }, work));
  const tally = together(tallies);
  console.log(tally);
  return tally.faults.length ? 1 : 0;
}

if (process.send) process.once("message", async (fight) => process.send(await simulate(fight), () => process.exit()));
else process.exitCode = await run().catch(({ message }) => (console.error(message), 1));
