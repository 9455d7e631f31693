import { seededRandom } from "../common/random.ts";

interface Parcel {
  due: number;
  serial: number;
  deliver(): void;
}

/** One direction of one connection. Its messages keep their order. */
export class Lane {
  held = false;
  parcels: Parcel[] = [];
}

export const nextTask = (): Promise<void> => new Promise((resolve) => setImmediate(resolve));

/** Delivers one message per task, in an order that depends only on the seed. Delays are counted in ticks and take no time. */
export class Network {
  readonly #busy = new Set<Lane>();
  readonly #random: () => number;
  readonly #maxDelay: number;
  #now = 0;
  #serial = 0;
  #pumping = false;

  constructor(seed: number | string, maxDelay: number) {
    this.#random = seededRandom(`network ${seed}`);
    this.#maxDelay = maxDelay;
  }

  get idle(): boolean {
    return !this.#pumping;
  }

  post(lane: Lane, deliver: () => void): void {
    const due = Math.max(lane.parcels.at(-1)?.due ?? 0, this.#now + this.#random() * this.#maxDelay);
    lane.parcels.push({ due, serial: ++this.#serial, deliver });
    this.#busy.add(lane);
    this.wake();
  }

  wake(): void {
    if (this.#pumping) return;
    this.#pumping = true;
    setImmediate(() => this.#pump());
  }

  #pump(): void {
    this.#pumping = false;
    let first: [Lane, Parcel] | undefined;
    for (const lane of this.#busy) {
      const [head] = lane.parcels;
      if (!head) this.#busy.delete(lane);
      else if (!lane.held && (!first || (head.due - first[1].due || head.serial - first[1].serial) < 0))
        first = [lane, head];
    }
    if (!first) return;
    const [lane, parcel] = first;
    lane.parcels.shift();
    this.#now = Math.max(this.#now, parcel.due);
    this.wake();
    parcel.deliver();
  }
}
