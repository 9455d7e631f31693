import type { Data } from "../common/objects.ts";
import type { Activity, ServerMessage } from "../common/protocol.ts";
import { receiveChange } from "./documents/changes.ts";
import { receiveHalt } from "./documents/movement.ts";
import { Hooks, logErrors } from "./hooks.ts";
import { receivePack } from "./packs.ts";
import { CONFIG, game, runtime } from "./runtime.ts";
import { strictClass } from "./strict.ts";

type Listener = (data: unknown, senderId: string) => unknown;

const listeners = new Map<string, Listener[]>();

/** `game.socket`, for the channels of packages. */
export class Socket {
  get connected(): boolean {
    return runtime.connection.connected;
  }

  on(channel: string, listener: Listener): this {
    listeners.set(channel, [...(listeners.get(channel) ?? []), listener]);
    return this;
  }

  off(channel: string, listener?: Listener): this {
    listeners.set(channel, listeners.get(channel)?.filter((other) => listener && other !== listener) ?? []);
    return this;
  }

  emit(channel: string, data: unknown, { recipients }: { recipients?: string[] } = {}): this {
    if (!/^(module|system)\./.test(channel))
      throw new Error(`The stand-in does not model the socket event "${channel}".`);
    runtime.connection.send({ kind: "emit", channel, data, recipients });
    return this;
  }
}
strictClass(Socket);

export function receive(message: ServerMessage): unknown {
  if (message.kind === "change") return receiveChange(message.change);
  if (message.kind === "activity") receiveActivity(message.userId, message.activity);
  if (message.kind === "pack") receivePack(message.pack);
  if (message.kind === "query") void answerQuery(message);
  if (message.kind === "emit") {
    for (const listener of listeners.get(message.channel) ?? []) {
      logErrors(`a listener on ${message.channel}`, () => listener(message.data, message.senderId));
    }
  }
}

function receiveActivity(userId: string, { active, sceneId, targets, ping, halt, sound }: Activity): void {
  const user = game.users.get(userId);
  if (!user) return;
  if (sceneId !== undefined) user.viewedScene = sceneId;
  if (targets) runtime.bridge.showTargets(user, targets);
  if (halt) receiveHalt(halt);
  if (ping || sound) runtime.bridge.showActivity(user, { ping, sound });
  if (active === undefined || active === user.active) return;
  user.active = active;
  Hooks.callAll("userConnected", user, active);
}

async function answerQuery({ id, name, data, senderId }: Extract<ServerMessage, { kind: "query" }>): Promise<void> {
  const named = runtime.generation >= 14 && runtime.switches.queryNamesSender;
  const context: Data = named ? { user: game.users.get(senderId) } : {};
  try {
    const handler = CONFIG.queries[name];
    if (!handler) throw new Error(`The user query "${name}" is not registered.`);
    runtime.connection.send({ kind: "reply", id, result: await handler(data, context) });
  } catch (error) {
    runtime.connection.send({ kind: "reply", id, error: (error as Error).message });
  }
}
