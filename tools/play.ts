import { play } from "./play/index.ts";

process.exitCode = play(process.argv.slice(2));
