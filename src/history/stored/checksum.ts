// Stored text begins with a checksum, so that damage is found before the fight is played.

/** FNV-1a, as eight hexadecimal digits. */
function checksum(text: string): string {
  let hash = 0x811c9dc5;
  for (let i = 0; i < text.length; i++) hash = Math.imul(hash ^ text.charCodeAt(i), 0x01000193);
  return (hash >>> 0).toString(16).padStart(8, "0");
}

export function withChecksum(value: unknown): string {
  // Angle brackets are escaped, in case a server should ever clean stored text as markup.
  const json = JSON.stringify(value).replaceAll("<", "\\u003c");
  return `${checksum(json)} ${json}`;
}

/** The text after the checksum. Throws if they disagree. */
export function verified(text: unknown): string {
  if (typeof text !== "string" || text.slice(0, 8) !== checksum(text.slice(9)))
    throw new Error("A part is missing or altered.");
  return text.slice(9);
}
