// Stored text carries a checksum, so that damage is found before it is played.

function checksum(text: string): string {
  let hash = 0x811c9dc5;
  for (let i = 0; i < text.length; i++) hash = Math.imul(hash ^ text.charCodeAt(i), 0x01000193);
  return (hash >>> 0).toString(16).padStart(8, "0");
}

/** Angle brackets are escaped, in case a server should ever clean stored text as markup. */
export const jsonOf = (value: unknown): string => JSON.stringify(value).replaceAll("<", "\\u003c");

export const seal = (text: string): string => `${checksum(text)} ${text}`;

export function unseal(text: unknown): string {
  if (typeof text !== "string" || text.slice(0, 8) !== checksum(text.slice(9)))
    throw new Error("A part is missing or altered.");
  return text.slice(9);
}
