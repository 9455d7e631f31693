// The one route from any client to the desk, and the answer's way back.
import type { Refusal } from "../../engine/index.ts";
import { broadcast, onBroadcast } from "../socket.ts";
import { hasTwins, holdsPen, inTurn, PATIENCE_MS, penMoved, takePen } from "./pen.ts";
import { attend, isDone, type Request } from "./request.ts";

const TIMEOUT_MS = 15_000;

/** Our own requests that have no answer yet. */
const waiting = new Map<string, { request: Request; settle(refusal?: Refusal): void }>();
/** On a GM's tab: requests in the queue, and the timers of those left to an older tab. */
const queued = new Set<string>();
const watched = new Map<string, ReturnType<typeof setTimeout>>();
/** Recent answers, so that a request that comes again is not judged again. */
const answered = new Map<string, Refusal | undefined>();
const ANSWERS_KEPT = 200;

export const isBusy = (): boolean => queued.size > 0;

function stopWatching(id: string): void {
  clearTimeout(watched.get(id));
  watched.delete(id);
}

function remember(id: string, refusal: Refusal | undefined): void {
  stopWatching(id);
  answered.set(id, refusal);
  if (answered.size > ANSWERS_KEPT) answered.delete(answered.keys().next().value!);
  waiting.get(id)?.settle(refusal);
}

function receive(request: Request, sender: User.Implementation): void {
  const { id } = request;
  if (!game.user.isActiveGM || queued.has(id) || answered.has(id)) return;
  if (!holdsPen()) {
    if (watched.has(id)) return;
    const takeOver = (): void => {
      watched.delete(id);
      if (!isDone(request)) takePen();
      if (holdsPen()) receive(request, sender);
    };
    return void watched.set(id, setTimeout(takeOver, PATIENCE_MS));
  }

  stopWatching(id);
  queued.add(id);
  const ours = waiting.has(id);
  if (hasTwins()) broadcast("taken", { id });
  void inTurn(async () => {
    if (!holdsPen()) {
      queued.delete(id);
      return ours ? route(request) : receive(request, sender);
    }
    const refusal = await attend(request, sender);
    queued.delete(id);
    if (!ours) broadcast("answer", { id, refusal });
    remember(id, refusal);
  });
}

function route(request: Request): void {
  if (!waiting.has(request.id) || queued.has(request.id)) return;
  if (!holdsPen()) broadcast("ask", request);
  receive(request, game.user);
}

/** Resolves once the order is stored, or to why it was not. */
export function ask(combat: string, order: unknown, seen: number): Promise<Refusal | undefined> {
  // Once a request has gone out, a GM who is reloading may yet take it, so it then waits for its time-out.
  if (!game.users.activeGM) return Promise.resolve({ code: "noGM" });
  const request = { id: foundry.utils.randomID(12), combat, order, seen };
  return new Promise((resolve) => {
    const settle = (refusal?: Refusal): void => {
      clearTimeout(timer);
      waiting.delete(request.id);
      resolve(refusal);
    };
    const timer = setTimeout(() => settle(isDone(request) ? undefined : { code: "timedOut" }), TIMEOUT_MS);
    waiting.set(request.id, { request, settle });
    route(request);
  });
}

export function openRelay(): void {
  onBroadcast("ask", ({ id, combat, order, seen }, sender) => {
    if (typeof id !== "string" || id.length > 32) return;
    receive({ id, combat: String(combat), order, seen: typeof seen === "number" ? seen : -1 }, sender);
  });
  onBroadcast("taken", ({ id }, sender) => sender.isSelf && stopWatching(String(id)));
  onBroadcast(
    "answer",
    ({ id, refusal }, sender) => sender.isGM && remember(String(id), (refusal as Refusal | null) ?? undefined),
  );
  penMoved.listen(() => {
    for (const { request } of [...waiting.values()]) route(request);
  });
}
