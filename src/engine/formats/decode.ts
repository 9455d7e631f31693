import { analyse } from "chardet";

/** The platform's `TextDecoder`, which the engine's types do not include. */
type Decoder = new (encoding: string) => { decode(bytes: Uint8Array): string };

/** A file's text, whether it was saved as UTF-8, as UTF-16 or in Windows' Western encoding. */
export function decodeText(bytes: Uint8Array, Decoder: Decoder): string {
  // The best match alone will not do: it takes English in UTF-8, with one accent, for Latin-1.
  const unicode = analyse(bytes).find(({ name, confidence }) => /^UTF-(8|16)/.test(name) && confidence >= 80);
  return new Decoder(unicode?.name ?? "windows-1252").decode(bytes);
}
