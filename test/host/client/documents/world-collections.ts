import type { DocumentName } from "../../common/schema.ts";
import { Collection } from "../collection.ts";
import { game, runtime, ui } from "../runtime.ts";
import type { Combat, TrackerSettings } from "./combat.ts";
import type { ClientDocument } from "./document.ts";
import type { Scene } from "./scene.ts";
import type { Setting } from "./setting.ts";
import type { User } from "./user.ts";

export class WorldCollection<T extends ClientDocument> extends Collection<T> {
  readonly documentName: DocumentName;

  constructor(documentName: DocumentName) {
    super();
    this.documentName = documentName;
  }
}

export class Users extends WorldCollection<User> {
  get current(): User {
    return game.user;
  }

  get players(): User[] {
    return this.filter((user) => !user.isGM && user.hasRole("PLAYER"));
  }

  get activeGM(): User | null {
    return this.getDesignatedUser((user) => user.active && user.isGM);
  }

  /** The highest role wins, then the lowest id, so that every client names the same user. */
  getDesignatedUser(condition: (user: User) => boolean): User | null {
    return this.filter(condition).sort((a, b) => b.role - a.role || (a.id > b.id ? 1 : -1))[0] ?? null;
  }
}

export class Scenes extends WorldCollection<Scene> {
  get active(): Scene | undefined {
    return this.find(({ active }) => active);
  }

  get viewed(): Scene | undefined {
    return runtime.bridge.viewedScene() ?? undefined;
  }

  get current(): Scene | undefined {
    return this.viewed ?? this.active;
  }
}

export class CombatEncounters extends WorldCollection<Combat> {
  static get settings(): TrackerSettings {
    return game.settings.get("core", "combatTrackerConfig") as TrackerSettings;
  }

  get directory(): unknown {
    return ui.combat;
  }

  /** The encounters of the current scene, and those tied to none. */
  get combats(): Combat[] {
    return this.filter(({ scene }) => scene === null || scene === game.scenes.current);
  }

  get active(): Combat | undefined {
    return this.combats.find(({ active }) => active);
  }

  get viewed(): Combat | null {
    return runtime.bridge.viewedCombat();
  }
}

export class WorldSettings extends WorldCollection<Setting> {
  getSetting(key: string, user: string | null = null): Setting | undefined {
    return this.find((setting) => setting.key === key && setting.user === user);
  }
}
