/** A stat as it stands in a field. */
export const statText = (value: unknown): string => (Array.isArray(value) ? value.join(", ") : String(value ?? ""));
