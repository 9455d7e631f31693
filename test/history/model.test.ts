// Random commands, Undo, Redo, Back and reloads, against a model that keeps whole fights in a plain list.
import fc from "fast-check";
import { expect, test } from "vitest";
import { attempt } from "../../src/engine/index.ts";
import { Chance, randomCommand, randomDice, SETS } from "../engine/random-commands.ts";
import { MOST_SHRINKS } from "../engine/random-fights.ts";
import { Table } from "../engine/table.ts";
import { StoredFight } from "./stored-fight.ts";
import { cases } from "../cases.ts";

const stopOf = ({ phase, round }) => `${phase} ${round.number} ${round.playedCount}`;

class Model {
  /** The place in `line`, which has an entry for each command. */
  at = 0;
  wentBack = false;
  /** After Back, a new command and Undo: the line that Back had been on. */
  earlier = undefined;

  constructor(fight) {
    this.line = [{ fight }];
  }

  get fight() {
    return this.line[this.at].fight;
  }

  #go(at, wentBack) {
    if (wentBack) this.line = this.earlier ?? this.line;
    this.at = at;
    this.wentBack = wentBack && at < this.line.length - 1;
    this.earlier = wentBack ? undefined : this.line[at].earlier;
  }

  /** The place before each step up to here, latest first. */
  #stops() {
    const places = this.line.slice(0, this.at).map((_, i) => i);
    return places.filter((i) => this.line[i + 1].step && this.line[i].fight.phase !== "setup").reverse();
  }

  undo() {
    if (this.at > 0) this.#go(this.at - 1, false);
  }

  redo() {
    if (this.at < this.line.length - 1) this.#go(this.at + 1, this.wentBack);
  }

  back(stops = this.#stops().slice(0, 1)) {
    if (stops.length > 0) this.#go(stops.at(-1), true);
  }

  backRound() {
    this.back(this.#stops().filter((i) => this.line[i].fight.round.number >= this.fight.round.number - 1));
  }

  /** Whether a plain Next goes forward over what Back went back over. */
  retrace() {
    const line = (this.wentBack ? this.line : this.earlier) ?? [];
    if (this.at >= line.length - 1) return false;
    const first = line.findIndex(({ step }, i) => step && i > this.at);
    const following = first < 0 ? -1 : line.findIndex(({ step }, i) => step && i > first);
    this.#go((following < 0 ? line.length : following) - 1, true);
    return true;
  }

  add(fight) {
    const here = { ...this.line[this.at], earlier: this.wentBack ? this.line : this.earlier };
    const step = stopOf(fight) !== stopOf(here.fight);
    this.line = [...this.line.slice(0, this.at), here, { fight, step }];
    this.#go(this.at + 1, false);
  }
}

const RULINGS = ["declare", "result", "hit", "out", "in", "move", "cancel", "hold"];
const WEIGHTS = { next: 5, nextWith: 2, nextRound: 1, ruling: 3, undo: 3, redo: 2, back: 3, backRound: 1, reload: 1 };
const action = fc.oneof(...Object.entries(WEIGHTS).map(([name, weight]) => ({ arbitrary: fc.constant(name), weight })));

function commandFor(name, chance, fight) {
  if (fight.phase === "setup") return { type: "start" };
  if (name === "ruling") return randomCommand(chance, fight, { types: RULINGS });
  if (name === "next") return { type: "next" };
  if (fight.phase === "declare") return { type: "next", dice: randomDice(chance, fight) };
  return name === "nextRound" ? { type: "next", through: "round" } : { type: "next", hit: true };
}

test("Undo, Redo and Back lead where a plain list of fights says, through the stored form", () => {
  const actions = fc.limitShrink(fc.array(action, { minLength: 10, maxLength: 40, size: "max" }), MOST_SHRINKS);
  const property = fc.property(fc.constantFrom(...SETS), fc.integer(), actions, (rules, seed, names) => {
    const chance = new Chance(seed);
    const stored = StoredFight.of(new Table(rules, { ada: {}, orc: {} }).fight);
    const model = new Model(stored.fight);
    for (const name of names) {
      const isReturn = name in model;
      if (name === "reload") stored.reload();
      else {
        // Where Next Round and dice lead after Back is for the test of rulings to say.
        if (
          /^next./.test(name) &&
          (model.wentBack || model.earlier) &&
          (name === "nextRound" || model.fight.phase !== "play")
        )
          continue;
        const command = isReturn ? { type: name } : commandFor(name, chance, model.fight);
        const { ok } = attempt(() => ({ fight: stored.send(command) }));
        if (isReturn) model[name]();
        else if (!(name === "next" && model.retrace()) && ok) model.add(stored.fight);
      }
      expect(JSON.stringify(stored.fight)).toBe(JSON.stringify(model.fight));
      expect(stored.journal.head.depth).toBe(model.at);
    }
    expect(new StoredFight(stored.flags).journal.head).toEqual(stored.journal.head);
  });
  fc.assert(property, {
    seed: Number(process.env.FUZZ_SEED ?? 1),
    numRuns: Number(process.env.FUZZ_RUNS ?? cases(300)),
  });
}, 60_000);
