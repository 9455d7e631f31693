// A player is handed the keys of their own creatures, and so reads their own secrets and nobody else's.
import type { Viewer } from "../../engine/index.ts";
import { keyNamed, type Keys } from "../common/cipher.ts";
import { addKeys, heldKeys, keysChanged } from "../common/keys.ts";
import { flagsOf, readAgainWithKeys } from "../common/stored.ts";
import { timelineChanged } from "../common/timeline.ts";
import { viewerOf } from "../common/viewer.ts";
import { broadcast, gmIds, onBroadcast } from "./socket.ts";

/** By user: the viewers whose keys they have been sent. A viewer is the same object until what it owns changes. */
const handed = new Map<string, WeakSet<Viewer>>();

export function handOutKeys(combat: Combat.Implementation): void {
  const ids = game.user.isActiveGM && flagsOf(combat) ? Object.keys(heldKeys()) : [];
  for (const user of ids.length > 0 ? game.users.filter(({ active, isGM }) => active && !isGM) : []) {
    const [viewer, sent] = [viewerOf(combat, user), handed.get(user.id!) ?? new WeakSet()];
    if (sent.has(viewer) || !viewer.owns?.size) continue;
    handed.set(user.id!, sent.add(viewer));
    const names = ids.flatMap((id) => (id.endsWith(".") ? [...viewer.owns!].map((who) => id + who) : []));
    broadcast(
      "keys",
      { for: user.id, keys: Object.fromEntries(names.map((name) => [name, keyNamed(heldKeys(), name)])) },
      [user.id!],
    );
  }
}

export function shareKeys(): void {
  onBroadcast("keysWanted", (_data, sender) => {
    handed.delete(sender.id!);
    game.combats.forEach(handOutKeys);
  });
  onBroadcast("keys", ({ keys, for: user }, sender) => {
    if (sender.isGM && user === game.userId) addKeys(Object(keys) as Keys);
  });
  keysChanged.listen(() => {
    handed.clear();
    for (const combat of game.combats) {
      if (readAgainWithKeys(combat)) timelineChanged.emit(combat, "fight");
      handOutKeys(combat);
    }
  });
  timelineChanged.listen(handOutKeys);
  if (!game.user.isGM) broadcast("keysWanted", {}, gmIds());
}
