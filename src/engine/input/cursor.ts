/** Reads a text from left to right. Spaces between its parts are skipped. */
export class Cursor {
  #rest: string;

  constructor(text: string) {
    this.#rest = text.trim();
  }

  get rest(): string {
    return this.#rest;
  }

  /** Moves past `pattern`, which must begin with `^`, if that is what comes next. */
  take(pattern: RegExp): RegExpExecArray | undefined {
    const match = pattern.exec(this.#rest) ?? undefined;
    if (match) this.#rest = this.#rest.slice(match[0].length).trimStart();
    return match;
  }

  /** Goes back to where it was if `read` finds nothing. */
  maybe<T>(read: () => T | undefined): T | undefined {
    const before = this.#rest;
    const found = read();
    if (found === undefined) this.#rest = before;
    return found;
  }
}
