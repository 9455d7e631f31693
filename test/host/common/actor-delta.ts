import { applyDiff } from "./diff.ts";
import { type Data, deepClone } from "./objects.ts";

/** An unlinked token's actor: the world actor with the token's own changes laid over it. */
export function applyActorDelta(base: Data, delta: Data): Data {
  const { items, effects, ...fields } = delta;
  const actor = applyDiff(deepClone(base), fields);
  return { ...actor, items: overlay(actor.items, items), effects: overlay(actor.effects, effects) };
}

function overlay(inherited: unknown, own: unknown): Data[] {
  const all = [...((inherited ?? []) as Data[]), ...deepClone((own ?? []) as Data[])];
  return [...new Map(all.map((entry) => [entry._id, entry])).values()].filter((entry) => !entry._tombstone);
}
