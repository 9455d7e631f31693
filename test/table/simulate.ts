// npm run simulate -- [--commands N] [--seed N]
import { parseArgs } from "node:util";
import { simulate } from "./simulation.ts";

const { values } = parseArgs({
  options: { commands: { type: "string", default: "2000" }, seed: { type: "string", default: "1" } },
});
const onFight = ({ accepted, refused, unheard, faults }) =>
  console.error(`${accepted + refused + unheard} commands, ${faults.length} faults`, ...faults.slice(-3));
const tally = await simulate({ commands: Number(values.commands), seed: Number(values.seed), onFight });
console.log(tally);
process.exit(tally.faults.length ? 1 : 0);
