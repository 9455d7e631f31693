/** Runs tasks one at a time, in the order given. One that fails does not stop those after it. */
export class Queue {
  #last: Promise<unknown> = Promise.resolve();

  add<T>(task: () => T | Promise<T>): Promise<T> {
    const done = this.#last.then(task);
    this.#last = done.catch(() => {});
    return done;
  }

  /** Resolves once every task added so far has ended. */
  idle(): Promise<unknown> {
    return this.#last;
  }
}
