import { runtime } from "../runtime.ts";
import { strict } from "../strict.ts";
import { element } from "./dom.ts";
import { record } from "./record.ts";

interface Sound {
  src: string;
  volume?: number;
  loop?: boolean;
}

/** Sounds are noted, never heard. */
export const AudioHelper = strict("AudioHelper", {
  async play(
    { src, volume = 1, loop = false }: Sound,
    push: boolean | { recipients: string[] } = false,
  ): Promise<EventTarget> {
    if (!src) throw new Error("A sound needs a src.");
    record.sounds.push({ src, volume, loop });
    if (push) {
      const sound = { src, volume, loop, ...(push === true ? {} : push) };
      runtime.connection.send({ kind: "activity", activity: { sound } });
    }
    if (src.startsWith("modules/") && !(await fetch(src)).ok) throw new Error(`The sound "${src}" does not exist.`);
    return new EventTarget();
  },
});

export function saveDataToFile(data: string, type: string, name: string): void {
  record.files.push({ name, type, data });
  // jsdom cannot download.
  if (!URL.createObjectURL) return;
  const href = URL.createObjectURL(new Blob([data], { type }));
  element("a", { href, download: name }).click();
  window.setTimeout(() => URL.revokeObjectURL(href), 1000);
}

export function readTextFromFile(file: File): Promise<string> {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.addEventListener("load", () => resolve(reader.result as string));
    reader.addEventListener("error", () => reject(reader.error));
    reader.readAsText(file);
  });
}

export const clipboard = strict("game.clipboard", {
  async copyPlainText(text: string): Promise<void> {
    record.clipboard.push(text);
    await navigator.clipboard?.writeText(text).catch(() => console.warn("The browser refused the clipboard."));
  },
});
