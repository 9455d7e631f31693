import { OWNERSHIP, USER_ROLES } from "../common/constants.ts";
import { bareKey } from "../common/diff.ts";
import type { Data } from "../common/objects.ts";
import type { Action } from "../common/protocol.ts";
import type { Switches } from "../common/switches.ts";
import type { Store, Stored } from "./store.ts";

export interface Asker {
  user: Stored;
  store: Store;
  switches: Switches;
}

/** Throws unless the user may make this write. For an update, `diff` is what it changes. */
export function checkPermission(asker: Asker, action: Action, document: Stored, diff: Data = {}): void {
  if ((asker.user.source.role as number) >= USER_ROLES.ASSISTANT || playerMay(asker, action, document, diff)) return;
  const { type, source } = document;
  throw new Error(
    `User ${String(asker.user.source.name)} lacks permission to ${action} ${type} [${String(source._id)}]`,
  );
}

function playerMay(asker: Asker, action: Action, document: Stored, diff: Data): boolean {
  const { user, switches, store } = asker;
  const keys = Object.keys(diff).map(bareKey);
  const only = (...allowed: string[]): boolean => keys.every((key) => key === "_id" || allowed.includes(key));
  switch (document.type) {
    case "Combat": {
      if (action !== "update" || !only("round", "turn", "combatants")) return false;
      const mayEdit = (entry: Data): boolean =>
        playerMay(asker, action, store.get("Combatant", entry._id, document), entry);
      if (!((diff.combatants ?? []) as Data[]).every(mayEdit)) return false;
      return only("combatants") || !switches.playerNeedsCurrentTurn || owns(asker, currentCombatant(document));
    }
    case "Combatant":
      return (
        owns(asker, document) && only("initiative", "flags", "system", switches.ownerMaySetDefeated ? "defeated" : "")
      );
    case "Setting":
      return document.source.user === user.source._id && only("value");
    case "ChatMessage":
      return document.source.author === user.source._id && !keys.includes("author");
    case "User":
      return action === "update" && document === user && only("flags", "character", "color", "avatar");
    case "Token":
      return action === "update" && owns(asker, document);
    case "Actor":
    case "Item":
    case "ActiveEffect":
      return (action === "update" || document.parent !== null) && owns(asker, document) && !keys.includes("ownership");
    default:
      return false;
  }
}

function owns(asker: Asker, document: Stored | undefined): boolean {
  if (!document) return false;
  const { store, user } = asker;
  const { type, source, parent } = document;
  if (type === "Combatant") {
    const scene = store.find("Scene", source.sceneId ?? parent?.source.scene);
    return owns(asker, (scene && store.find("Token", source.tokenId, scene)) ?? store.find("Actor", source.actorId));
  }
  if (type === "Token") return owns(asker, store.find("Actor", source.actorId, source.actorLink ? null : document));
  if (parent && type !== "Actor") return owns(asker, parent);
  const ownership = source.ownership as Record<string, number>;
  return (ownership[user.source._id as string] ?? ownership.default) === OWNERSHIP.OWNER;
}

/** By core's own order, as no package's code runs on the server. */
function currentCombatant({ source, children }: Stored): Stored | undefined {
  const initiative = (combatant: Stored): number => (combatant.source.initiative as number | null) ?? -Infinity;
  const order = [...(children.Combatant?.entries() ?? [])].sort(
    ([aId, a], [bId, b]) => initiative(b) - initiative(a) || (aId > bId ? 1 : -1),
  );
  return order[(source.turn as number | null) ?? -1]?.[1];
}
