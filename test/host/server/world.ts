import { type Data, deepClone, randomID } from "../common/objects.ts";
import type {
  Activity,
  ClientMessage,
  Operation,
  PackRequest,
  ServerMessage,
  SystemInfo,
  Welcome,
} from "../common/protocol.ts";
import { seededRandom } from "../common/random.ts";
import { WORLD_DOCUMENTS } from "../common/schema.ts";
import { type Generation, GENERATIONS, resolveSwitches, type Switches } from "../common/switches.ts";
import { type PackageFolder, readModule, readSystem, type SystemFolder } from "./packages.ts";
import { described, type StoredPack, usePack } from "./packs.ts";
import { describeSystem, populate, type WorldOptions } from "./setup.ts";
import { Store, type Stored, toData } from "./store.ts";
import { write } from "./writes.ts";

export interface WriteRecord extends Operation {
  user: string;
  /** The size of the request as JSON. */
  bytes: number;
  error?: string;
}

export interface SocketRecord {
  user: string;
  channel: string;
  data: unknown;
  recipients?: string[];
  bytes: number;
}

/** The server's end of one connection. */
export interface Session {
  receive(text: string): void;
  close(): void;
}

interface Peer {
  userId: string;
  send(text: string): void;
}

/** A world and its connections, with no transport of its own. It handles one message at a time. */
export class World {
  readonly generation: Generation;
  readonly switches: Switches;
  readonly modules: PackageFolder[];
  readonly systemFolder?: SystemFolder;
  readonly packs: StoredPack[];
  /** Sees each write before it is checked; throwing refuses it. */
  beforeWrite?: (record: WriteRecord) => void;
  onEmit?: (record: SocketRecord) => void;
  readonly #guests: PackageFolder[];
  readonly #options: WorldOptions;
  readonly #system: SystemInfo;
  readonly #store: Store;
  readonly #peers = new Set<Peer>();
  readonly #activity: Record<string, Activity> = {};
  readonly #queries = new Map<number, { asker: Peer; id: number; asked: Peer }>();
  #serial = 0;

  constructor(options: WorldOptions = {}) {
    const { generation = 13, seed } = options;
    if (!GENERATIONS.includes(generation)) throw new Error(`The generation must be 13 or 14, not ${generation}.`);
    this.#options = options;
    this.generation = generation;
    this.switches = resolveSwitches(options.switches);
    const read = (folders: string[] = []): PackageFolder[] => folders.map((folder) => readModule(folder, generation));
    this.#guests = read(options.guests);
    this.modules = [...read(options.modules), ...this.#guests];
    const ids = this.modules.map(({ manifest }) => manifest.id);
    const repeated = ids.find((id, index) => ids.indexOf(id) !== index);
    if (repeated) throw new Error(`Two modules have the id "${repeated}".`);
    const { folder } = options.system ?? {};
    const system = (this.systemFolder = folder === undefined ? undefined : readSystem(folder, generation));
    if (system) this.#guests.push(system);
    this.#system = system ? { manifest: system.manifest, model: system.model } : describeSystem(options.system);
    const random = seed === undefined ? Math.random : seededRandom(seed);
    this.#store = new Store(generation, () => randomID(16, random));
    populate(this.#store, options);
    this.packs = structuredClone(options.data?.packs ?? []);
  }

  get userNames(): string[] {
    return this.#store.all("User").map(({ source }) => source.name as string);
  }

  /** A copy of what the server holds for a document. */
  read(uuid: string): Data {
    return deepClone(toData(this.#store.resolve(uuid) as Stored));
  }

  connect(userName: string, send: (text: string) => void): Session {
    const user = this.#store.all("User").find(({ source }) => source.name === userName);
    if (!user) throw new Error(`There is no user "${userName}". The users are ${this.userNames.join(", ")}.`);
    const peer: Peer = { userId: user.source._id as string, send };
    this.#setActivity(peer, { active: true });
    this.#peers.add(peer);
    this.#send([peer], this.#welcome(peer));
    return { receive: (text) => this.#receive(peer, user, text), close: () => this.#close(peer) };
  }

  #welcome({ userId }: Peer): Welcome {
    const { seed, language = "en" } = this.#options;
    return {
      kind: "welcome",
      generation: this.generation,
      switches: this.switches,
      language,
      seed: seed === undefined ? null : `${seed} ${++this.#serial}`,
      userId,
      world: { id: "stand-in", title: "Stand-in world" },
      system: this.#system,
      modules: this.modules.map(({ manifest }) => manifest),
      guests: this.#guests.map(({ manifest }) => manifest.id),
      documents: Object.fromEntries(WORLD_DOCUMENTS.map((type) => [type, this.#store.all(type).map(toData)])),
      packs: this.packs.map(described),
      activity: this.#activity,
    };
  }

  #send(peers: Peer[], message: ServerMessage): void {
    const text = JSON.stringify(message);
    for (const peer of peers) if (this.#peers.has(peer)) peer.send(text);
  }

  #others(peer: Peer): Peer[] {
    return [...this.#peers].filter((other) => other !== peer);
  }

  #setActivity(peer: Peer, activity: Activity): void {
    this.#activity[peer.userId] = { ...this.#activity[peer.userId], ...activity };
    this.#send(this.#others(peer), { kind: "activity", userId: peer.userId, activity });
  }

  #close(peer: Peer): void {
    if (!this.#peers.delete(peer)) return;
    for (const [key, { asker, id, asked }] of this.#queries) {
      if (asked !== peer) continue;
      this.#queries.delete(key);
      this.#send([asker], { kind: "reply", id, error: "The user has disconnected." });
    }
    if (!this.#others(peer).some(({ userId }) => userId === peer.userId)) this.#setActivity(peer, { active: false });
  }

  #receive(peer: Peer, user: Stored, text: string): void {
    const message = JSON.parse(text) as ClientMessage;
    const origin = { user: user.source.name as string, bytes: Buffer.byteLength(text) };
    switch (message.kind) {
      case "write":
        return this.#write(peer, user, message.id, message.operation, { ...message.operation, ...origin });
      case "pack":
        return this.#usePack(peer, user, message.id, message);
      case "emit": {
        const { channel, data, recipients } = message;
        return this.#emit(peer, { channel, data, recipients, ...origin });
      }
      case "activity": {
        const { active: _active, ...activity } = message.activity;
        return this.#setActivity(peer, activity);
      }
      case "query": {
        const { id, name, data, userId } = message;
        const asked = [...this.#peers].find((other) => other.userId === userId);
        if (!asked) return this.#send([peer], { kind: "reply", id, error: `User [${userId}] is not active.` });
        this.#queries.set(++this.#serial, { asker: peer, id, asked });
        return this.#send([asked], { kind: "query", id: this.#serial, senderId: peer.userId, name, data });
      }
      case "reply": {
        const query = this.#queries.get(message.id);
        if (query?.asked !== peer) return;
        this.#queries.delete(message.id);
        return this.#send([query.asker], { ...message, id: query.id });
      }
    }
  }

  #write(peer: Peer, user: Stored, id: number, operation: Operation, record: WriteRecord): void {
    try {
      this.beforeWrite?.(record);
      const changes = write({ user, store: this.#store, switches: this.switches }, operation);
      for (const change of changes) {
        this.#send([peer], { kind: "change", change, id: change === changes.at(-1) ? id : undefined });
        this.#send(this.#others(peer), { kind: "change", change });
      }
    } catch (error) {
      record.error = (error as Error).message;
      this.#send([peer], { kind: "reply", id, error: record.error });
    }
  }

  #usePack(peer: Peer, user: Stored, id: number, request: PackRequest): void {
    try {
      const pack = usePack({ user, store: this.#store, switches: this.switches }, this.packs, request);
      if (request.action !== "read") this.#send([...this.#peers], { kind: "pack", pack: described(pack) });
      this.#send([peer], { kind: "reply", id, result: request.action === "read" ? pack.documents : undefined });
    } catch (error) {
      this.#send([peer], { kind: "reply", id, error: (error as Error).message });
    }
  }

  /** A package that has not asked for a socket in its manifest loses its messages without a word. */
  #emit(peer: Peer, record: SocketRecord): void {
    const { channel, data, recipients } = record;
    const open = this.modules.some(({ manifest }) => manifest.socket && channel === `module.${manifest.id}`);
    if (!open && channel !== `system.${this.#system.manifest.id}`) return;
    this.onEmit?.(record);
    const wanted = this.switches.socketHonoursRecipients ? recipients : undefined;
    const peers = this.#others(peer).filter(({ userId }) => wanted?.includes(userId) ?? true);
    this.#send(peers, { kind: "emit", channel, data, senderId: peer.userId });
  }
}
