import { spawn } from "node:child_process";

const SCRIPT = `import { practice } from "./tools/practice/cli.ts"; await practice(process.argv.slice(1));`;

/** Runs the practice table's command line without `npm start`'s build. Resolves once it serves, or has ended. */
export function runPractice(
  ...flags: string[]
): Promise<{ output: string; url?: string; status?: number | null; stop(): void }> {
  const child = spawn(process.execPath, [
    "--import",
    "tsx",
    "--input-type=module",
    "-e",
    SCRIPT,
    "--",
    "--no-open",
    ...flags,
  ]);
  const stop = (): void => void child.kill();
  let output = "";
  return new Promise((resolve) => {
    const read = (chunk: Buffer): void => {
      output += chunk.toString();
      if (output.includes("Ctrl+C")) resolve({ output, stop, url: /http:\/\/[\d.:]+/.exec(output)?.[0] });
    };
    child.stdout.on("data", read);
    child.stderr.on("data", read);
    child.on("close", (status) => resolve({ output, stop, status }));
  });
}
