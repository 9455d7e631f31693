import { USER_ROLES } from "../common/constants.ts";
import { type Data, expandObject } from "../common/objects.ts";
import type { SystemInfo } from "../common/protocol.ts";
import type { Generation, Switches } from "../common/switches.ts";
import { FAKE_SYSTEMS, type FakeSystem } from "../systems/names.ts";
import type { Store } from "./store.ts";
import type { StoredPack } from "./packs.ts";

export interface WorldData {
  packs?: StoredPack[];
  actors?: Data[];
  items?: Data[];
  /** One empty, active scene unless given. */
  scenes?: Data[];
  combats?: Data[];
  messages?: Data[];
  /** Values of world settings, by "namespace.key". */
  settings?: Data;
}

export interface SystemOptions {
  /** A built game system, by its `system.json`. It is a guest, and takes the place of the other options. */
  folder?: string;
  id?: string;
  title?: string;
  version?: string;
  fake?: FakeSystem;
  /** Runs in each client as the system's script. A function travels as text, so it can use only globals. */
  script?: string | (() => void);
}

export interface WorldOptions {
  generation?: Generation;
  switches?: Partial<Switches>;
  /** Folders that each hold a `module.json`. */
  modules?: string[];
  /** More such folders, loaded last: other people's modules, for which the host notes what it lacks and does not throw. */
  guests?: string[];
  system?: SystemOptions;
  /** Names, or User data. A name that starts with "gm" is a GM, one with "assistant" an assistant, any other a player. */
  users?: (string | (Data & { name: string }))[];
  data?: WorldData;
  language?: string;
  /** Makes dice and new ids repeatable. */
  seed?: number | string;
}

/** A document id made from a name, so that fixtures can refer to each other. Users get theirs this way. */
export const idFor = (name: string): string =>
  name
    .replace(/[^a-z0-9]/gi, "")
    .padEnd(16, "0")
    .slice(0, 16);

function roleFor(name: string): number {
  if (/^gm/i.test(name)) return USER_ROLES.GAMEMASTER;
  return /^assistant/i.test(name) ? USER_ROLES.ASSISTANT : USER_ROLES.PLAYER;
}

export function populate(store: Store, { users = ["gm", "player"], data = {} }: WorldOptions): void {
  const { actors, items, combats, messages, scenes = [{ _id: idFor("scene"), name: "Scene", active: true }] } = data;
  const sources = {
    User: users
      .map((user) => (typeof user === "string" ? { name: user } : user))
      .map((user) => ({ _id: idFor(user.name), role: roleFor(user.name), ...user })),
    Setting: Object.entries({ "core.time": 0, ...data.settings }).map(([key, value]) => ({
      key,
      value: JSON.stringify(value),
    })),
    Actor: actors,
    Item: items,
    Scene: scenes,
    Combat: combats,
    ChatMessage: messages,
  };
  for (const type of Object.keys(sources) as (keyof typeof sources)[]) {
    for (const source of sources[type] ?? []) {
      const stored = store.build(type, expandObject(source));
      if (store.find(type, stored.source._id))
        throw new Error(`Two ${type} documents have the id ${String(stored.source._id)}.`);
      store.add(stored);
    }
  }
}

export function describeSystem({
  id = "stand-in",
  title = id,
  version = "1.0.0",
  fake,
  script,
}: SystemOptions = {}): SystemInfo {
  if (fake && !FAKE_SYSTEMS.includes(fake)) {
    throw new Error(`There is no fake system "${fake}". They are ${FAKE_SYSTEMS.join(", ")}.`);
  }
  const text = typeof script === "function" ? `(${String(script)})()` : script;
  return { manifest: { id, title, version, socket: true }, fake, script: text };
}
