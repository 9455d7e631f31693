import { guarded } from "../common/errors.ts";
import { MODULE_ID } from "../common/module.ts";

const CHANNEL = `module.${MODULE_ID}`;

/** `data` is whatever somebody sent. Only `sender` can be believed, because the server supplies it. */
type Listener = (data: Record<string, unknown>, sender: User.Implementation) => unknown;

const listeners = new Map<unknown, Listener[]>();

export const gmIds = (): string[] => game.users.filter(({ isGM }) => isGM).map(({ id }) => id!);

/** Reaches every other client, this user's other tabs included, or only those of the users `recipients`. */
export function broadcast(topic: string, data: object = {}, recipients?: string[]): void {
  game.socket.emit(CHANNEL, { ...data, topic }, ...(recipients ? [{ recipients }] : []));
}

export function onBroadcast(topic: string, listener: Listener): void {
  listeners.set(topic, [...(listeners.get(topic) ?? []), listener]);
}

export function openSocket(): void {
  game.socket.on(CHANNEL, (message: unknown, senderId: string) => {
    const [data, sender] = [Object(message) as Record<string, unknown>, game.users.get(senderId)];
    if (!sender) return;
    for (const listener of listeners.get(data.topic) ?? [])
      void guarded("a message failed", () => listener(data, sender));
  });
}
