import type { Data } from "../common/objects.ts";
import type { Activity, Change } from "../common/protocol.ts";
import { DEFAULT_SWITCHES, type Generation, type Switches } from "../common/switches.ts";
import type { Config } from "./config.ts";
import type { Connection } from "./connection.ts";
import type { Combat } from "./documents/combat.ts";
import type { ClientDocument } from "./documents/document.ts";
import type { Scene } from "./documents/scene.ts";
import type { TokenDocument } from "./documents/token.ts";
import type { User } from "./documents/user.ts";
import type { Game } from "./game.ts";
import { strict } from "./strict.ts";

/** Anything in a document's or a collection's `apps`. */
export interface Renderable {
  render(force?: boolean, options?: Data): unknown;
  close(options?: Data): unknown;
}

/** What documents ask of the interface. `installInterface` replaces these; the defaults serve a client with no screen. */
export interface Bridge {
  /** The encounter that the tracker shows. */
  viewedCombat(): Combat | null;
  /** The scene on the canvas. */
  viewedScene(): Scene | null;
  viewScene(scene: Scene): Promise<void>;
  tokenObject(token: TokenDocument): object | null;
  /** A token has moved, and its hooks are about to fire. */
  tokenMoved(token: TokenDocument): void;
  sheetFor(document: ClientDocument): Renderable | null;
  /** Asks a yes-or-no question in a dialog. */
  confirm(title: string, question: string): Promise<boolean>;
  notifyError(message: string): void;
  playCombatSound(announcement: string): void;
  updateTurnMarkers(combat: Combat): void;
  /** Another user's targets have changed. */
  showTargets(user: User, tokenIds: string[]): void;
  /** Another user has pinged the map or played a sound. */
  showActivity(user: User, activity: Activity): void;
  /** Follows each batch of writes and its hooks. `render` is false when the writer asked for no redraw and gets its way. */
  documentsChanged(change: Change, documents: ClientDocument[], render: boolean): void;
}

export interface Runtime {
  generation: Generation;
  switches: Switches;
  connection: Connection;
  /** False until the world's documents all exist; they prepare no data before that. */
  documentsReady: boolean;
  bridge: Bridge;
}

// Each client runs its own copy of the bundle, so these are per client. `boot` fills them before `installInterface`.
export const game = strict("game", {} as Game);
export const CONFIG = strict("CONFIG", {} as Config);
export const ui = strict<Data>("ui", {});
export const foundry = strict<Data>("foundry", {});

export const runtime = {
  generation: 13,
  switches: DEFAULT_SWITCHES,
  documentsReady: false,
  bridge: {
    viewedCombat: () => game.combats.active ?? null,
    viewedScene: () => game.scenes.active ?? null,
    viewScene: () => Promise.reject(new Error("This client has no canvas.")),
    tokenObject: () => null,
    tokenMoved: () => {},
    sheetFor: () => null,
    confirm: () => Promise.reject(new Error("This client has no dialogs.")),
    notifyError: () => {},
    playCombatSound: () => {},
    updateTurnMarkers: () => {},
    showTargets: () => {},
    showActivity: () => {},
    documentsChanged: () => {},
  } as Bridge,
} as Runtime;

/** Puts members on a strict namespace such as `foundry.applications.api`, making each level that is missing. */
export function expose(path: string, members: Data): void {
  let target = foundry;
  let name = "foundry";
  for (const key of path.split(".")) {
    name += `.${key}`;
    if (!(key in target)) target[key] = strict(name, {});
    target = target[key] as Data;
  }
  Object.assign(target, members);
}
