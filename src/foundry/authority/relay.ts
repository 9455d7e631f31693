// The one route from any client to the command processor on the active GM, and the answer's way back.
import { Refused, type Refusal } from "../../engine/index.ts";
import { MODULE_ID } from "../common/module.ts";
import { carryOut } from "./processor.ts";
import { isDone, Overtaken, type Request } from "./request.ts";
import { shareKeys } from "./sharing-keys.ts";
import { broadcast, gmIds, onBroadcast, openSocket } from "./socket.ts";
import { PATIENCE_MS, writerLock } from "./writer-lock.ts";

const TIMEOUT_MS = 15_000;
const ANSWERS_KEPT = 200;

class Relay {
  /** This client's requests that have no answer yet. */
  readonly #waiting = new Map<string, { request: Request; settle(refusal?: Refusal): void }>();
  /** Requests that were also sent to another tab. It must get the answer even if this tab carries them out. */
  readonly #sentOut = new WeakSet<Request>();
  /** On a GM's tab: the requests in its queue. */
  readonly #queued = new Set<string>();
  /** On a GM's newer tab: for each request left to the older one, the timer after which this one takes over. */
  readonly #takeovers = new Map<string, ReturnType<typeof setTimeout>>();
  /** Recently answered requests, so that one that comes again is not judged again. */
  readonly #answered = new Set<string>();

  get isBusy(): boolean {
    return this.#queued.size > 0;
  }

  get queued(): number {
    return this.#queued.size;
  }

  start(): void {
    openSocket();
    onBroadcast("ask", ({ id, combat, command, seen }, sender) => {
      if (typeof id !== "string" || id.length > 32) return;
      this.#receive({ id, combat: String(combat), command, seen: typeof seen === "number" ? seen : -1 }, sender);
    });
    onBroadcast("taken", ({ id }, sender) => sender.isSelf && this.#cancelTakeover(String(id)));
    onBroadcast("answer", ({ id, refusal }, sender) => {
      if (sender.isGM) this.#settle(String(id), (refusal as Refusal | null) ?? undefined);
    });
    writerLock.changed.listen(() => [...this.#waiting.values()].forEach(({ request }) => this.#route(request)));
    writerLock.start();
    shareKeys();
  }

  /** Resolves once the command is stored, or to why it was not. */
  ask(request: Request): Promise<Refusal | undefined> {
    // Once a request has gone out, a GM who is reloading may yet take it, so it then waits for its time-out.
    if (!game.users.activeGM) return Promise.resolve({ code: "noGM" });
    return new Promise((resolve) => {
      const settle = (refusal?: Refusal): void => {
        clearTimeout(timer);
        this.#waiting.delete(request.id);
        resolve(refusal);
      };
      const timer = setTimeout(() => settle(isDone(request) ? undefined : { code: "timedOut" }), TIMEOUT_MS);
      this.#waiting.set(request.id, { request, settle });
      this.#route(request);
    });
  }

  #route(request: Request): void {
    if (!this.#waiting.has(request.id) || this.#queued.has(request.id)) return;
    if (!writerLock.isHeld) {
      this.#sentOut.add(request);
      // A command may hold a secret, and so may its refusal.
      broadcast("ask", request, gmIds());
    }
    this.#receive(request, game.user);
  }

  #receive(request: Request, sender: User.Implementation): void {
    const { id } = request;
    if (!game.user.isActiveGM || this.#queued.has(id) || this.#answered.has(id)) return;
    if (writerLock.isHeld) return this.#enqueue(request, sender);
    const takeOver = (): void => {
      this.#takeovers.delete(id);
      if (!isDone(request)) writerLock.take();
      if (writerLock.isHeld) this.#receive(request, sender);
    };
    if (!this.#takeovers.has(id)) this.#takeovers.set(id, setTimeout(takeOver, PATIENCE_MS));
  }

  #enqueue(request: Request, sender: User.Implementation): void {
    const { id } = request;
    const ours = this.#waiting.has(id);
    this.#cancelTakeover(id);
    this.#queued.add(id);
    if (writerLock.hasOtherTabs) broadcast("taken", { id });
    void writerLock.queue.add(async () => {
      // Another tab may have answered it meanwhile.
      const outcome = writerLock.isHeld && !this.#answered.has(id) ? await this.#process(request, sender) : "again";
      this.#queued.delete(id);
      if (outcome === "again") return ours ? this.#route(request) : this.#receive(request, sender);
      if (!ours || this.#sentOut.has(request))
        broadcast("answer", { id, refusal: outcome }, [...new Set([...gmIds(), sender.id!])]);
      this.#settle(id, outcome);
    });
  }

  async #process(request: Request, sender: User.Implementation): Promise<Refusal | undefined | "again"> {
    try {
      await carryOut(request, sender);
      return undefined;
    } catch (error) {
      if (error instanceof Overtaken) return "again";
      if (error instanceof Refused) return error.refusal;
      console.error(`${MODULE_ID} | a command failed`, error);
      return { code: "failed", data: { cause: String(error) } };
    }
  }

  #cancelTakeover(id: string): void {
    clearTimeout(this.#takeovers.get(id));
    this.#takeovers.delete(id);
  }

  #settle(id: string, refusal: Refusal | undefined): void {
    this.#cancelTakeover(id);
    this.#answered.add(id);
    if (this.#answered.size > ANSWERS_KEPT) this.#answered.delete(this.#answered.keys().next().value!);
    this.#waiting.get(id)?.settle(refusal);
  }
}

export const relay = new Relay();
