import type { Dice } from "../../engine/index.ts";

export interface Rolled {
  kind: "initiative" | "surprise";
  /** By side or by creature. */
  rolls: [key: string, roll: Roll][];
  byPlayer?: boolean;
}

export async function rollFor(
  kind: Rolled["kind"],
  keys: readonly string[],
  formulaOf: (key: string) => string,
): Promise<Rolled & { dice: Dice }> {
  const rolls: Rolled["rolls"] = [];
  // A prompt for manual dice would hold up everybody's commands. Real dice are typed into the tracker instead.
  for (const key of keys) rolls.push([key, await new Roll(formulaOf(key)).evaluate({ allowInteractive: false })]);
  return { kind, rolls, dice: Object.fromEntries(rolls.map(([key, roll]) => [key, roll.total ?? 1])) };
}
