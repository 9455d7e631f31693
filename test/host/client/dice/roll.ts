import { type Data, getProperty } from "../../common/objects.ts";
import { applyMode, chosenMode } from "../documents/chat-message.ts";
import { classFor } from "../documents/document.ts";
import { refuse } from "../guests.ts";
import { CONFIG } from "../runtime.ts";
import { strictClass } from "../strict.ts";
import { escapeHTML } from "../utils.ts";
import { parseFormula, totalOf } from "./formula.ts";
import { type Die, nextFace, OperatorTerm, type RollTerm } from "./terms.ts";

export class Roll {
  readonly formula: string;
  readonly data: Data;
  readonly options: Data;
  readonly terms: RollTerm[];
  _evaluated = false;

  constructor(formula = "", data: Data = {}, options: Data = {}) {
    if (typeof formula !== "string") throw new Error("A dice formula must be a string.");
    this.formula = formula.replace(/@([\w.]+)/g, (_reference, path: string) => String(getProperty(data, path) ?? 0));
    this.data = data;
    this.options = options;
    if (!formula.trim()) refuse("A dice formula is empty.");
    this.terms = formula.trim() ? parseFormula(this.formula, (inner) => new Roll(inner)) : [];
  }

  static create(formula: string, data?: Data, options?: Data): Roll {
    return new CONFIG.Dice.rolls[0](formula, data, options);
  }

  static validate(formula: string): boolean {
    try {
      return Boolean(new Roll(formula));
    } catch {
      return false;
    }
  }

  get dice(): Die[] {
    return this.terms.flatMap(({ dice }) => dice);
  }

  get isDeterministic(): boolean {
    return this.dice.length === 0;
  }

  get total(): number | undefined {
    return this.dice.some(({ total }) => total === undefined) ? undefined : totalOf(this.terms);
  }

  get result(): string {
    return this.terms.map((term) => (term instanceof OperatorTerm ? term.operator : term.total)).join(" ");
  }

  async evaluate({ minimize = false, maximize = false } = {}): Promise<this> {
    await Promise.resolve();
    return this.#fill((faces) => (minimize ? 1 : maximize ? faces : nextFace(faces)));
  }

  async roll(options?: { minimize?: boolean; maximize?: boolean }): Promise<this> {
    return this.evaluate(options);
  }

  evaluateSync({ minimize = false, maximize = false, strict = true } = {}): this {
    if (strict && this.dice.length && !minimize && !maximize)
      throw new Error("A roll with dice cannot be evaluated synchronously.");
    return this.#fill((faces) => (minimize ? 1 : maximize ? faces : 0));
  }

  #fill(face: (faces: number) => number): this {
    if (this._evaluated) throw new Error("This Roll has already been evaluated and is now immutable.");
    for (const die of this.dice) {
      die.results = Array.from({ length: die.number }, () => ({ result: face(die.faces), active: true }));
    }
    this._evaluated = true;
    return this;
  }

  async render({ isPrivate = false } = {}): Promise<string> {
    const [formula, total] = isPrivate ? ["???", "?"] : [escapeHTML(this.formula), this.total];
    const parts = `<div class="dice-formula">${formula}</div><h4 class="dice-total">${total}</h4>`;
    return `<div class="dice-roll"><div class="dice-result">${parts}</div></div>`;
  }

  async toMessage(data: Data = {}, options: Data = {}): Promise<unknown> {
    if (!this._evaluated) await this.evaluate();
    const message = applyMode({ content: String(this.total), ...data, rolls: [this] }, chosenMode(options));
    const type = classFor("ChatMessage");
    return options.create === false ? new type(message).toObject() : type.create(message);
  }

  toJSON(): Data {
    const { formula, options, total } = this;
    return {
      class: "Roll",
      formula,
      options,
      total,
      evaluated: this._evaluated,
      faces: this.dice.flatMap((die) => die.values),
    };
  }

  static fromData({ formula, options, evaluated, faces }: Data): Roll {
    const roll = new this(formula as string, {}, options as Data);
    const stored = [...(faces as number[])];
    return evaluated ? roll.#fill(() => stored.shift() as number) : roll;
  }

  static fromJSON(json: string): Roll {
    return this.fromData(JSON.parse(json) as Data);
  }
}
strictClass(Roll);
