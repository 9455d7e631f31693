/** The platform's `TextDecoder`, which the engine's types do not include. */
type Decoder = new (encoding: string, options?: { fatal: boolean }) => { decode(bytes: Uint8Array): string };

/** A file's text, whether it was saved as UTF-8, as UTF-16 or in Windows' Western encoding. */
export function decodeText(bytes: Uint8Array, Decoder: Decoder): string {
  const [first, second] = bytes;
  if ((first === 0xff && second === 0xfe) || (first && second === 0)) return new Decoder("utf-16le").decode(bytes);
  if ((first === 0xfe && second === 0xff) || (first === 0 && second)) return new Decoder("utf-16be").decode(bytes);
  try {
    return new Decoder("utf-8", { fatal: true }).decode(bytes);
  } catch {
    return new Decoder("windows-1252").decode(bytes);
  }
}
