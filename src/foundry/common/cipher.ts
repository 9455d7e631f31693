// AES-SIV, from a library because the browser's own ciphers are missing on plain http and are not synchronous.
// It gives the same result for the same text, so a secret that has not changed is not stored again.
import { aessiv } from "@noble/ciphers/aes.js";
import { bytesToHex, hexToBytes, randomBytes } from "@noble/ciphers/utils.js";
import type { Cipher } from "../../history/index.ts";
import { own } from "../../util/index.ts";

/** Keys by name. The GMs' is named "id.", and opens every other of its id. A creature's is "id.creature". */
export type Keys = Record<string, string>;

const KEY_BYTES = 32;

const bytesOf = (text: string): Uint8Array => new TextEncoder().encode(text);

export const newKey = (): Keys => ({ [`${bytesToHex(randomBytes(2))}.`]: bytesToHex(randomBytes(KEY_BYTES)) });

/** The key of this name, if it is among `keys` or follows from one of them. */
export function keyNamed(keys: Keys, name: string): string | undefined {
  const whole = own(keys, name.slice(0, name.indexOf(".") + 1));
  if (own(keys, name) || !whole) return own(keys, name);
  const derived = aessiv(hexToBytes(whole), bytesOf(name)).encrypt(new Uint8Array(KEY_BYTES));
  return bytesToHex(derived.slice(-KEY_BYTES));
}

/** `sealWith` gives the name of the GMs' key to use. `missed` hears the name of each key that could not be found. */
export function cipherOf(
  keys: () => Keys,
  sealWith: () => string | undefined,
  missed?: (name: string) => void,
): Cipher {
  return {
    seal(text, owner) {
      const name = sealWith()?.concat(owner);
      if (name === undefined) return undefined;
      const bytes = aessiv(hexToBytes(keyNamed(keys(), name)!)).encrypt(bytesOf(text));
      return `${name}:${btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join("")).replaceAll("=", "")}`;
    },
    open(sealed) {
      try {
        const at = sealed.lastIndexOf(":");
        const key = keyNamed(keys(), sealed.slice(0, at));
        if (!key) return void missed?.(sealed.slice(0, at));
        const bytes = Uint8Array.from(atob(sealed.slice(at + 1)), (char) => char.charCodeAt(0));
        return new TextDecoder().decode(aessiv(hexToBytes(key)).decrypt(bytes));
      } catch {
        // A key or a text that has been altered counts as one that is lost.
        return undefined;
      }
    },
  };
}
