import { decodeText, refuseSize } from "../../engine/index.ts";

/** The text of a file that the user has picked. Throws a refusal if it is too big to be worth reading. */
export async function textIn(file: File): Promise<string> {
  // In UTF-16 each letter takes two bytes. Whoever parses the text checks its exact length.
  refuseSize(file.size / 2);
  return decodeText(new Uint8Array(await file.arrayBuffer()), TextDecoder);
}
