import type { StoredVersion } from "./form.ts";
import { format2To3, LAYOUT_2 } from "./format-2.ts";
import { LAYOUT, type AnyVersion, type Layout } from "./layout.ts";
import { format3To4, type StoredWords } from "./words-to-codes.ts";

export const FORMAT = 4;

interface OldFormat {
  layout: Layout;
  /** Turns one whole version into one of the next format. It is run on every version, so Undo's history comes too. */
  migrate(version: AnyVersion, words?: StoredWords): AnyVersion;
}

/** Every earlier format, by its number. */
const OLD_FORMATS: Record<number, OldFormat> = {
  // Format 2 only added a shorter way to write a step.
  1: { layout: LAYOUT_2, migrate: (version) => version },
  2: { layout: LAYOUT_2, migrate: format2To3 },
  3: { layout: LAYOUT, migrate: format3To4 },
};

export function layoutOf(format: unknown): Layout {
  const layout = typeof format === "number" && OLD_FORMATS[format]?.layout;
  if (!layout) throw new Error("The format is missing or altered.");
  return layout;
}

export function migrated(version: AnyVersion, format: number, words?: StoredWords): StoredVersion {
  if (format === FORMAT) return version as StoredVersion;
  return migrated(OLD_FORMATS[format]!.migrate(version, words), format + 1, words);
}
