import type { Data } from "../../common/objects.ts";
import { CONFIG } from "../runtime.ts";
import { standIn } from "../stand-in.ts";
import { strictClass } from "../strict.ts";

export interface DieResult {
  result: number;
  active: boolean;
}

/** A part of a formula. `Roll` is one too, so that pools and brackets can hold whole formulas. */
export interface Rollable {
  readonly total: number | undefined;
  readonly dice: Die[];
}

export abstract class RollTerm implements Rollable {
  options: Data = {};
  abstract get total(): number | undefined;

  get dice(): Die[] {
    return [];
  }

  get flavor(): string {
    return (this.options.flavor as string | undefined) ?? "";
  }
}
strictClass(RollTerm);

export class NumericTerm extends RollTerm {
  number: number;

  constructor(number: number) {
    super();
    this.number = number;
  }

  get total(): number {
    return this.number;
  }
}

export class OperatorTerm extends RollTerm {
  operator: string;

  constructor(operator: string) {
    super();
    this.operator = operator;
  }

  get total(): undefined {
    return undefined;
  }
}

export class Die extends RollTerm {
  number: number;
  faces: number;
  results: DieResult[] = [];

  constructor({ number = 1, faces = 6 }) {
    super();
    if (number > 999) throw new Error("A term may not roll more than 999 dice.");
    this.number = number;
    this.faces = faces;
  }

  override get dice(): Die[] {
    return [this];
  }

  get values(): number[] {
    return this.results.map(({ result }) => result);
  }

  get total(): number | undefined {
    return this.results.length < this.number ? undefined : this.values.reduce((sum, value) => sum + value, 0);
  }
}

/** The next face of a die: one that a test has queued, or else a random one. */
export function nextFace(faces: number): number {
  const queued = standIn.dice.shift();
  if (queued === undefined) return Math.ceil((1 - CONFIG.Dice.randomUniform()) * faces);
  if (queued < 1 || queued > faces) throw new Error(`The queued result ${queued} is not a face of a d${faces}.`);
  return queued;
}

export class PoolTerm extends RollTerm {
  rolls: Rollable[];

  constructor(rolls: Rollable[]) {
    super();
    this.rolls = rolls;
  }

  override get dice(): Die[] {
    return this.rolls.flatMap(({ dice }) => dice);
  }

  get values(): number[] {
    return this.rolls.flatMap(({ total }) => total ?? []);
  }

  get results(): DieResult[] {
    return this.values.map((result) => ({ result, active: true }));
  }

  get total(): number {
    return this.values.reduce((sum, value) => sum + value, 0);
  }
}

export class ParentheticalTerm extends PoolTerm {}
