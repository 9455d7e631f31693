import { briefOf, playFightFile, readFightFile, type Fight } from "../../src/engine/index.ts";
import { describeRefusal } from "../words.ts";
import { accountOf } from "./account.ts";
import { readTextFile } from "./read-file.ts";

const USAGE = `Usage: play [--brief] FILE...

Plays fight files through the engine and prints what happens.
  --brief  One line for each moment: the round, the time, and each event as id:kind`;

function playFile(path: string): Fight {
  const read = readFightFile(readTextFile(path));
  if (!read.ok) throw new Error(describeRefusal(read.refusal));
  const played = playFightFile(read.file);
  if (!played.ok) throw new Error(describeRefusal(played.refusal));
  for (const warning of read.warnings) console.error(`${path}: warning: ${describeRefusal(warning)}`);
  return played.fight;
}

/** The `play` command. A bad file does not stop the others. Returns the exit status. */
export function play(argv: readonly string[]): number {
  const flags = argv.filter((word) => word.startsWith("-"));
  const paths = argv.filter((word) => !word.startsWith("-"));
  if (flags.includes("--help") || flags.includes("-h")) {
    console.log(USAGE);
    return 0;
  }
  const unknown = flags.find((flag) => flag !== "--brief" && flag !== "--");
  if (unknown !== undefined || paths.length === 0) {
    console.error(`${unknown === undefined ? "Name a fight file to play." : `Unknown flag ${unknown}.`}\n\n${USAGE}`);
    return 1;
  }

  // A reader such as `head` may stop listening.
  process.stdout.on("error", (error: NodeJS.ErrnoException) => process.exit(error.code === "EPIPE" ? 0 : 1));
  let status = 0;
  for (const path of paths) {
    try {
      const fight = playFile(path);
      const lines = [
        ...(paths.length > 1 ? [`# ${path}`] : []),
        ...(flags.includes("--brief") ? briefOf : accountOf)(fight),
      ];
      process.stdout.write(lines.map((line) => `${line}\n`).join(""));
    } catch (error) {
      console.error(`${path}: ${(error as Error).message}`);
      status = 1;
    }
  }
  return status;
}
