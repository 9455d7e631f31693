// Whatever has been typed for a round is stored before the round is placed, whichever button or key places it.
import type { Outcome } from "../../engine/index.ts";

type Store = (combat: Combat.Implementation, next: object) => Promise<Outcome<object> | undefined>;

const stores = new Set<Store>();

/** `store` sends what has been typed into a view. If that is refused, the round is not placed. Returns a function that removes it. */
export function beforeTheDice(store: Store): () => void {
  stores.add(store);
  return () => void stores.delete(store);
}

export async function storeTyped(combat: Combat.Implementation, next: object): Promise<Outcome<object>> {
  for (const store of stores) {
    const sent = await store(combat, next);
    if (sent && !sent.ok) return sent;
  }
  return { ok: true };
}
