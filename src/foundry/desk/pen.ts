// Which browser tab writes. It is the active GM's, and the oldest of them if that GM has several.
import { Signal } from "../signal.ts";
import { broadcast, onBroadcast } from "../socket.ts";

/** How long a new tab listens for an older one, and how long any tab waits for another GM's. */
const GREETING_MS = 100;
export const PATIENCE_MS = 2000;

const me = { tab: "", since: 0 };
/** This user's other tabs, with when each opened. */
const twins = new Map<string, number>();
/** Other GMs who may still have a write on its way. */
const awaited = new Set<string>();
let clear = (): void => {};
let writing: Promise<unknown> = new Promise<void>((resolve) => (clear = resolve));
let greeted = false;

/** Told when the pen may be in another hand, so that waiting requests are sent again. */
export const penMoved = new Signal<[]>();

const isOlder = ([tab, since]: [string, number]): boolean => since < me.since || (since === me.since && tab < me.tab);

export const holdsPen = (): boolean => game.user.isActiveGM && ![...twins].some(isOlder);
export const hasTwins = (): boolean => twins.size > 0;

/** Runs `task` after every earlier one, whether or not they failed. */
export function inTurn<T>(task: () => Promise<T>): Promise<T> {
  const done = writing.then(task);
  writing = done.catch(() => {});
  return done;
}

/** The older tab has not answered. If it is only slow, this tells it to stand down. */
export function takePen(): void {
  if (holdsPen() || !game.user.isActiveGM) return;
  me.since = Math.min(...twins.values()) - 1;
  twins.clear();
  broadcast("hello", me);
  penMoved.emit();
}

function stopAwaiting(id: string | null): void {
  if (id) awaited.delete(id);
  if (greeted && awaited.size === 0) clear();
}

function meet({ tab, since }: Record<string, unknown>, sender: User.Implementation): void {
  if (sender.isSelf && typeof tab === "string" && typeof since === "number") twins.set(tab, since);
}

export function takeSeat(): void {
  onBroadcast("hello", (data, sender) => {
    if (!sender.isGM) return;
    if (game.user.isGM) {
      meet(data, sender);
      if (sender.isSelf) broadcast("here", me);
      // Messages keep their order, so whoever hears this has heard our last write. A tab that is still arriving has none.
      else
        void (greeted && awaited.size === 0 ? writing : Promise.resolve()).then(() =>
          broadcast("clear", { to: data.tab }),
        );
    }
    penMoved.emit();
  });
  onBroadcast("here", meet);
  onBroadcast("clear", ({ to }, sender) => to === me.tab && stopAwaiting(sender.id));
  onBroadcast("bye", ({ tab }, sender) => {
    if (sender.isSelf) twins.delete(String(tab));
    if (sender.isGM) penMoved.emit();
  });
  Hooks.on("userConnected", (user, connected) => {
    if (!connected) stopAwaiting(user.id);
    if (user.isGM) penMoved.emit();
  });
  if (!game.user.isGM) return;

  Object.assign(me, { tab: foundry.utils.randomID(), since: Date.now() });
  for (const user of game.users) if (user.isGM && user.active && !user.isSelf) awaited.add(user.id!);
  broadcast("hello", me);
  setTimeout(() => {
    greeted = true;
    stopAwaiting(null);
  }, GREETING_MS);
  if (awaited.size) {
    setTimeout(() => {
      awaited.clear();
      clear();
    }, PATIENCE_MS);
  }
  window.addEventListener("pagehide", () => hasTwins() && broadcast("bye", me));
}
