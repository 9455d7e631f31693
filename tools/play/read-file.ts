import { readFileSync, statSync } from "node:fs";
import { attempt, decodeText, refuseSize } from "../../src/engine/index.ts";
import { describeRefusal } from "../words.ts";

const CAUSES: Record<string, string> = {
  ENOENT: "There is no such file.",
  EISDIR: "This is a folder, not a file.",
  EACCES: "The file may not be read.",
};

/** A file's text. Throws an error whose message is the cause, for people. */
export function readTextFile(path: string): string {
  let read;
  try {
    read = attempt(() => {
      refuseSize(statSync(path).size);
      return { text: decodeText(readFileSync(path), TextDecoder) };
    });
  } catch (error) {
    const { code = "", message } = error as NodeJS.ErrnoException;
    throw new Error(CAUSES[code] ?? message, { cause: error });
  }
  if (!read.ok) throw new Error(describeRefusal(read.refusal));
  return read.text;
}
