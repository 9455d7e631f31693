import { readFileSync } from "node:fs";
import vm from "node:vm";
import type { DOMWindow } from "jsdom";
import type { Data } from "../common/objects.ts";
import { Assets } from "../server/assets.ts";
import { clientBundle } from "../server/bundle.ts";
import type { WorldOptions } from "../server/setup.ts";
import { type SocketRecord, World, type WriteRecord } from "../server/world.ts";
import { Client } from "./client.ts";
import { Network, nextTask } from "./network.ts";
import type { Surroundings } from "./tab.ts";

export interface TestWorldOptions extends WorldOptions {
  /** Each message is delayed by up to this many ticks, drawn from the seed. */
  maxDelay?: number;
  /** The users whose tabs get no animation frames, as in a browser's background. It saves drawing what no test looks at. */
  background?: string[];
  /** Runs for each page load where the system's scripts do, before `init`. */
  onLoad?(window: DOMWindow): void;
}

type WriteFilter = (write: WriteRecord) => boolean;

const MAX_TASKS = 200_000;
let bundle: Promise<vm.Script> | undefined;

export async function openWorld(options: TestWorldOptions = {}): Promise<TestWorld> {
  bundle ??= clientBundle().then((filename) => new vm.Script(readFileSync(filename, "utf8"), { filename }));
  return new TestWorld(await bundle, options);
}

/** A server and its clients in one process. */
export class TestWorld {
  readonly server: World;
  readonly clients: Client[] = [];
  /** Every write that reached the server; a refused one has `error`. */
  readonly writes: WriteRecord[] = [];
  readonly socketMessages: SocketRecord[] = [];
  readonly #surroundings: Surroundings;
  readonly #failures: { matches: WriteFilter; message: string }[] = [];

  constructor(script: vm.Script, { maxDelay = 0, background = [], onLoad, seed = 1, ...options }: TestWorldOptions) {
    const server = (this.server = new World({ ...options, seed }));
    const network = new Network(seed, maxDelay);
    this.#surroundings = {
      server,
      network,
      assets: new Assets(server.modules, server.systemFolder),
      bundle: script,
      dice: [],
      background,
      onLoad,
    };
    server.onEmit = (record) => void this.socketMessages.push(record);
    server.beforeWrite = (record) => {
      this.writes.push(record);
      const index = this.#failures.findIndex(({ matches }) => matches(record));
      if (index >= 0) throw new Error(this.#failures.splice(index, 1)[0]?.message);
    };
  }

  /** Every client's errors, each with its user's name. */
  get errors(): string[] {
    return this.clients.flatMap(({ user, errors }) => errors.map((error) => `${user}: ${error}`));
  }

  /** Opens a tab as this user, and waits for `ready` and for the world to settle. Connect twice for two tabs. */
  async connect(user: string, { clientSettings = {} }: { clientSettings?: Data } = {}): Promise<Client> {
    const client = new Client(this.#surroundings, user, clientSettings);
    this.clients.push(client);
    await client.tab.started;
    await this.settle();
    return client;
  }

  /** Waits until nothing is left to do: messages that are not held, imports, animation frames and short timeouts. */
  async settle(): Promise<void> {
    for (let tasks = 0, quiet = 0; quiet < 2; tasks++) {
      if (tasks > MAX_TASKS) throw new Error("The world does not settle: something writes, draws or waits in a loop.");
      await nextTask();
      const tabs = this.clients.map(({ tab }) => tab).filter(({ open }) => open);
      const working = !this.#surroundings.network.idle || tabs.some(({ busy }) => busy);
      quiet = working || tabs.some(({ clock }) => clock.hurry()) ? 0 : quiet + 1;
    }
  }

  /** Runs every client's timers `ms` ahead, then settles. */
  async advance(ms: number): Promise<void> {
    await this.settle();
    for (const client of this.clients) await client.advance(ms);
    await this.settle();
  }

  /** The next dice that any client rolls show these faces. */
  queueDice(...faces: number[]): void {
    this.#surroundings.dice.push(...faces);
  }

  failNextWrite(matches: WriteFilter = () => true, message = "The server could not store the write."): void {
    this.#failures.push({ matches, message });
  }

  /** A copy of what the server holds for a document. */
  read(uuid: string): Data {
    return this.server.read(uuid);
  }

  async close(): Promise<void> {
    await Promise.all(this.clients.map((client) => client.disconnect()));
  }
}
