#!/usr/bin/env node
// The installed package's command: `blow-by-blow [FLAGS]` and `blow-by-blow play FILE...`.
const [command, ...rest] = process.argv.slice(2);

if (command === "play") {
  const { play } = await import("./play/index.ts");
  process.exitCode = play(rest);
} else {
  const { practice } = await import("./practice/cli.ts");
  await practice(process.argv.slice(2));
  if (command === "--help") console.log("\n`blow-by-blow play FILE...` plays fight files, with no browser.");
}

export {};
