import fc from "fast-check";
import { applyCommand, newFight, type Command, type Fight } from "../../src/engine/index.ts";
import { cases } from "../cases.ts";
import { Chance, randomCommand, randomCreatures, randomVariant, SETS } from "./random-commands.ts";

/** For each set of rules. The sets share 300 fights. */
export const RUNS = Math.floor(300 / SETS.length);

/** `FUZZ_RUNS=5000 FUZZ_SEED=7 npx vitest run test/engine/properties` searches further. */
const SETTINGS = {
  numRuns: Number(process.env.FUZZ_RUNS ?? cases(RUNS)),
  seed: Number(process.env.FUZZ_SEED ?? 1),
};

/** Each try at a shorter failing fight plays it afresh, which without a limit can take minutes. */
export const MOST_SHRINKS = 200;

export interface Step {
  before: Fight;
  command: Command;
  fight: Fight;
}

export function deepFreeze<T>(value: T): T {
  if (typeof value !== "object" || !value || Object.isFrozen(value)) return value;
  Object.values(Object.freeze(value)).forEach(deepFreeze);
  return value;
}

/** A table's fight under random commands, one for each seed. Everything is frozen, so that a mutation throws. */
export function* randomSteps(rules: string, seed: number, seeds: number[]): Generator<Step> {
  const chance = new Chance(seed);
  let fight = newFight(randomVariant(chance, rules));
  const commands = [
    (): Command => ({ type: "join", creatures: randomCreatures(chance, rules, chance.whole(2, 5)) }),
    ...(chance.next() < 0.4 ? [() => randomCommand(chance, fight, { types: ["surprise"] })] : []),
    ...seeds.map((each) => () => randomCommand(new Chance(each), fight)),
  ];
  for (const make of commands) {
    const command = deepFreeze(make());
    const outcome = applyCommand(deepFreeze(fight), command);
    if (!outcome.ok) continue;
    yield { before: fight, command, fight: outcome.fight };
    fight = outcome.fight;
  }
}

/** A seed has no simpler value, but a list of them shrinks to the commands that matter. */
const anySeed = fc.noShrink(fc.noBias(fc.integer()));

const seedsUpTo = (maxLength: number) => fc.array(anySeed, { maxLength, size: "max" });

/** Most fights are short, to try many rosters and options cheaply. One in four is long. */
const anyCommands = fc.limitShrink(
  fc.oneof({ weight: 3, arbitrary: seedsUpTo(10) }, { weight: 1, arbitrary: seedsUpTo(100) }),
  MOST_SHRINKS,
);

/** The properties of a set of rules all check the same fights, so each is played once. */
let played = { rules: "", fights: new Map<string, Step[]>() };

function* sharedSteps(rules: string, seed: number, seeds: number[]): Generator<Step> {
  if (played.rules !== rules) played = { rules, fights: new Map() };
  const key = [seed, ...seeds].join();
  const known = played.fights.get(key);
  if (known) return yield* known;
  const steps: Step[] = [];
  for (const step of randomSteps(rules, seed, seeds)) {
    steps.push(step);
    yield step;
  }
  played.fights.set(key, steps);
}

/** These checks each play whole rounds of two fights, so they run as often as the long fights do. */
export function forAnySeed(check: (chance: Chance) => void): void {
  fc.assert(
    fc.property(anySeed, (seed) => check(new Chance(seed))),
    { ...SETTINGS, numRuns: Math.ceil(SETTINGS.numRuns / 4) },
  );
}

/** Checks every step of random fights. A failure lists the commands that led to it. */
export function forAnyFight(rules: string, checker: () => (step: Step) => void, fewest = 0): void {
  const property = fc.property(anySeed, anyCommands, (seed, seeds) => {
    const check = checker();
    const story: unknown[] = [];
    try {
      for (const step of sharedSteps(rules, seed, seeds)) {
        story.push(...(story.length ? [] : [step.before.round.rules]), step.command);
        check(step);
      }
    } catch (cause) {
      throw new Error(`After:\n${story.map((each) => JSON.stringify(each)).join("\n")}`, { cause });
    }
  });
  fc.assert(property, { ...SETTINGS, numRuns: Math.max(fewest, SETTINGS.numRuns) });
}
