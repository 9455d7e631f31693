// Which browser tab writes. It is the active GM's, and the oldest of them if that GM has several.
import { Queue } from "../../util/index.ts";
import { Signal } from "../common/signal.ts";
import { broadcast, onBroadcast } from "./socket.ts";

/** How long a new tab listens for an older one before it writes. */
const GREETING_MS = 100;
/** How long a tab waits for an answer from another GM's, or from an older one. */
export const PATIENCE_MS = 2000;

class WriterLock {
  /** Emitted when another tab may have become the writer, so that waiting requests are sent again. */
  readonly changed = new Signal<[]>();
  /** This tab's writes. None starts until the other GMs' last writes have arrived. */
  readonly queue = new Queue();
  readonly #self = { tab: "", since: 0 };
  /** This user's other tabs, with when each opened. */
  readonly #otherTabs = new Map<string, number>();
  /** Other GMs who may still have a write on its way. */
  readonly #awaited = new Set<string>();
  #greeted = false;
  #openQueue = (): void => {};

  constructor() {
    const opened = new Promise<void>((resolve) => (this.#openQueue = resolve));
    void this.queue.add(() => opened);
  }

  get isHeld(): boolean {
    const self = this.#self;
    const isOlder = ([tab, since]: [string, number]): boolean =>
      since < self.since || (since === self.since && tab < self.tab);
    return game.user.isActiveGM && ![...this.#otherTabs].some(isOlder);
  }

  /** This tab's name in what it stores. */
  get name(): string {
    return this.#self.tab.slice(0, 4);
  }

  get hasOtherTabs(): boolean {
    return this.#otherTabs.size > 0;
  }

  /** Takes over from an older tab that has not answered, by claiming to be older still. */
  take(): void {
    if (this.isHeld || !game.user.isActiveGM) return;
    this.#self.since = Math.min(...this.#otherTabs.values()) - 1;
    this.#otherTabs.clear();
    broadcast("hello", this.#self);
    this.changed.emit();
  }

  get #isReady(): boolean {
    return this.#greeted && this.#awaited.size === 0;
  }

  #stopAwaiting(...ids: string[]): void {
    for (const id of ids) this.#awaited.delete(id);
    if (this.#isReady) this.#openQueue();
  }

  #noteTab({ tab, since }: Record<string, unknown>, sender: User.Implementation): void {
    if (sender.isSelf && typeof tab === "string" && typeof since === "number") this.#otherTabs.set(tab, since);
  }

  async #answerHello(data: Record<string, unknown>, sender: User.Implementation): Promise<void> {
    this.#noteTab(data, sender);
    if (sender.isSelf) return broadcast("here", this.#self);
    // Messages keep their order, so whoever gets "clear" has had our last write. A tab that is not ready has made none.
    await (this.#isReady && this.queue.idle());
    broadcast("clear", { to: data.tab });
  }

  start(): void {
    onBroadcast("hello", (data, sender) => {
      if (!sender.isGM) return;
      if (game.user.isGM) void this.#answerHello(data, sender);
      this.changed.emit();
    });
    onBroadcast("here", (data, sender) => this.#noteTab(data, sender));
    onBroadcast("clear", ({ to }, sender) => to === this.#self.tab && this.#stopAwaiting(sender.id!));
    onBroadcast("bye", ({ tab }, sender) => {
      if (sender.isSelf) this.#otherTabs.delete(String(tab));
      if (sender.isGM) this.changed.emit();
    });
    Hooks.on("userConnected", (user, connected) => {
      if (!connected) this.#stopAwaiting(user.id!);
      if (user.isGM) this.changed.emit();
    });
    if (!game.user.isGM) return;

    Object.assign(this.#self, { tab: foundry.utils.randomID(), since: Date.now() });
    for (const user of game.users) if (user.isGM && user.active && !user.isSelf) this.#awaited.add(user.id!);
    broadcast("hello", this.#self);
    setTimeout(() => {
      this.#greeted = true;
      this.#stopAwaiting();
    }, GREETING_MS);
    if (this.#awaited.size > 0) setTimeout(() => this.#stopAwaiting(...this.#awaited), PATIENCE_MS);
    window.addEventListener("pagehide", () => this.hasOtherTabs && broadcast("bye", this.#self));
  }
}

export const writerLock = new WriterLock();
