import type { Data } from "./objects.ts";
import type { DocumentName } from "./schema.ts";
import type { Generation, Switches } from "./switches.ts";

/** The fields of `module.json` and `system.json` that the host reads. */
export interface Manifest {
  id: string;
  title: string;
  version: string;
  esmodules?: string[];
  styles?: (string | { src: string; layer?: string | null })[];
  languages?: { lang: string; name?: string; path: string }[];
  socket?: boolean;
  compatibility?: { minimum?: string | number; verified?: string | number; maximum?: string | number };
  flags?: Data;
  initiative?: string;
  documentTypes?: Record<string, Data>;
}

/** `game.model`: by document and then by type, the `system` data that a new one starts from. */
export type SystemModel = Record<string, Record<string, Data>>;

export interface SystemInfo {
  manifest: Manifest;
  /** One of the built-in fake systems. */
  fake?: string;
  /** Script text, run where the system's own scripts would be. */
  script?: string;
  /** Present for a system that was loaded from a folder. */
  model?: SystemModel;
}

export type Action = "create" | "update" | "delete";

/** One batch of writes. Each entry is a new source, a diff with its `_id`, or just an `_id`. */
export interface Operation {
  action: Action;
  type: DocumentName;
  parentUuid: string | null;
  entries: Data[];
  options: Data;
}

export interface Change extends Operation {
  userId: string;
  /** The token's whole new delta, when the write was to an unlinked token's actor. */
  actorDelta?: Data;
}

export interface Activity {
  active?: boolean;
  sceneId?: string | null;
  targets?: string[];
  /** A ping, a halted movement and a sound happen once, where the rest is state. */
  ping?: { x: number; y: number; sceneId: string | null };
  halt?: { tokenUuid: string; state: "stopped" | "paused" };
  sound?: { src: string; volume: number; loop: boolean; recipients?: string[] };
}

/** A world compendium. `ownership` gives a level's name for each role's. */
export interface Pack {
  name: string;
  label: string;
  ownership: Record<string, string>;
}

export interface PackRequest {
  action: "create" | "configure" | "add" | "read";
  name: string;
  data?: Data;
}

export interface Welcome {
  kind: "welcome";
  generation: Generation;
  switches: Switches;
  language: string;
  /** Seeds this connection's dice; null leaves them random. */
  seed: string | null;
  userId: string;
  world: { id: string; title: string };
  system: SystemInfo;
  modules: Manifest[];
  /** The ids of those packages that are guests. */
  guests: string[];
  documents: Partial<Record<DocumentName, Data[]>>;
  packs: Pack[];
  activity: Record<string, Activity>;
}

export interface Reply {
  kind: "reply";
  id: number;
  result?: unknown;
  error?: string;
}

export type ClientRequest =
  | { kind: "write"; operation: Operation }
  | ({ kind: "pack" } & PackRequest)
  | { kind: "query"; userId: string; name: string; data: unknown };

export type ClientMessage =
  | (ClientRequest & { id: number })
  | Reply
  | { kind: "emit"; channel: string; data: unknown; recipients?: string[] }
  | { kind: "activity"; activity: Activity };

export type ServerMessage =
  | Welcome
  | Reply
  /** `id` is set for the connection that asked. */
  | { kind: "change"; change: Change; id?: number }
  | { kind: "emit"; channel: string; data: unknown; senderId: string }
  | { kind: "pack"; pack: Pack }
  | { kind: "activity"; userId: string; activity: Activity }
  | { kind: "query"; id: number; senderId: string; name: string; data: unknown };

/** What a client needs from the place it runs in: a browser page or the test harness. */
export interface Environment {
  connect(receive: (text: string) => void, closed: () => void): (text: string) => void;
  /** Runs a package's script, by its path from the server's root. */
  importModule(path: string): Promise<unknown>;
  /** Called where the system's scripts run. */
  runSystem?(): void;
  addStyle(path: string, layer: string | null): Promise<void>;
}
