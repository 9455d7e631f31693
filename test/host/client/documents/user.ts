import { OWNERSHIP, PERMISSION_ROLES, USER_ROLES } from "../../common/constants.ts";
import type { Data } from "../../common/objects.ts";
import type { Activity } from "../../common/protocol.ts";
import type { DocumentName } from "../../common/schema.ts";
import { CONFIG, game, runtime } from "../runtime.ts";
import type { Actor } from "./actor.ts";
import { ClientDocument } from "./document.ts";

class UserTargets extends Set<{ id: string }> {
  get ids(): string[] {
    return [...this].map((token) => token.id);
  }
}

/** The token ids that each user last broadcast, whichever scene this client views. */
export const lastTargets = new WeakMap<User, string[]>();

export class User extends ClientDocument {
  static override documentName: DocumentName = "User";
  static override derivedFields = ["character"];

  declare name: string;
  declare role: number;
  declare color: string;
  declare permissions: Record<string, boolean>;
  active = false;
  viewedScene: string | null = null;
  /** Token objects, which the canvas keeps up to date. */
  targets = new UserTargets();

  get character(): Actor | null {
    return game.actors.get(this._source.character as string) ?? null;
  }

  get isGM(): boolean {
    return this.hasRole("ASSISTANT");
  }

  get isTrusted(): boolean {
    return this.hasRole("TRUSTED");
  }

  get isSelf(): boolean {
    return this.id === game.userId;
  }

  get isActiveGM(): boolean {
    return game.users.activeGM === this;
  }

  isDesignated(condition: (user: User) => boolean): boolean {
    return game.users.getDesignatedUser(condition) === this;
  }

  hasRole(role: number | keyof typeof USER_ROLES, { exact = false } = {}): boolean {
    const wanted = typeof role === "string" ? USER_ROLES[role] : role;
    return exact ? this.role === wanted : this.role >= wanted;
  }

  hasPermission(permission: string): boolean {
    const role = PERMISSION_ROLES[permission];
    if (role === undefined) throw new Error(`The stand-in does not model the permission "${permission}".`);
    return this.permissions[permission] ?? this.role >= role;
  }

  can(permission: string): boolean {
    return this.hasPermission(permission);
  }

  override getUserLevel(user: User = game.user): number {
    return user.id === this.id ? OWNERSHIP.OWNER : OWNERSHIP.NONE;
  }

  broadcastActivity({ sceneId, targets }: Activity = {}): void {
    if (sceneId !== undefined) this.viewedScene = sceneId;
    runtime.connection.send({ kind: "activity", activity: { sceneId, targets } });
  }

  async query(name: string, data: Data, { timeout }: { timeout?: number } = {}): Promise<unknown> {
    if (!(name in CONFIG.queries)) throw new Error(`The user query "${name}" is not registered.`);
    if (!game.user.hasPermission("QUERY_USER")) throw new Error("You do not have permission to query users.");
    const answer = runtime.connection.request({ kind: "query", userId: this.id, name, data });
    if (timeout === undefined) return answer;
    return new Promise((resolve, reject) => {
      const timer = setTimeout(() => reject(new Error("The query has timed out.")), timeout);
      void answer.then(resolve, reject).finally(() => clearTimeout(timer));
    });
  }
}
