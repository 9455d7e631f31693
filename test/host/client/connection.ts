import type { ClientMessage, ClientRequest, Environment, ServerMessage, Welcome } from "../common/protocol.ts";

type Pushed = Exclude<ServerMessage, { kind: "welcome" | "reply" }>;

/** The client's end of the wire. What arrives during start-up waits until `listen`. */
export class Connection {
  readonly welcome: Promise<Welcome>;
  connected = true;
  readonly #send: (text: string) => void;
  readonly #waiting = new Map<number, { resolve(result: unknown): void; reject(error: unknown): void }>();
  readonly #early: Pushed[] = [];
  #handle?: (message: Pushed) => unknown;
  #lastId = 0;

  constructor(environment: Environment, onLost: () => void) {
    let greet: (welcome: Welcome) => void;
    this.welcome = new Promise((resolve) => (greet = resolve));
    this.#send = environment.connect(
      (text) => {
        const message = JSON.parse(text) as ServerMessage;
        if (message.kind === "welcome") greet(message);
        else this.#receive(message);
      },
      () => {
        this.connected = false;
        onLost();
      },
    );
  }

  listen(handle: (message: Pushed) => unknown): void {
    this.#handle = handle;
    for (const message of this.#early.splice(0)) this.#receive(message);
  }

  send(message: ClientMessage): void {
    if (this.connected) this.#send(JSON.stringify(message));
  }

  request(message: ClientRequest): Promise<unknown> {
    return new Promise((resolve, reject) => {
      const id = ++this.#lastId;
      this.#waiting.set(id, { resolve, reject });
      this.send({ ...message, id });
    });
  }

  #receive(message: Exclude<ServerMessage, Welcome>): void {
    if (message.kind === "reply") return this.#answer(message.id, message.result, message.error);
    if (!this.#handle) return void this.#early.push(message);
    const result = this.#handle(message);
    if (message.kind === "change" && message.id) this.#answer(message.id, result);
  }

  #answer(id: number, result: unknown, error?: string): void {
    const waiting = this.#waiting.get(id);
    this.#waiting.delete(id);
    if (error === undefined) waiting?.resolve(result);
    else waiting?.reject(new Error(error));
  }
}
