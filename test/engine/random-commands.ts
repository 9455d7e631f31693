// Seeded random fights and commands of every kind. Most commands make sense for the fight given, and some are refused.
import {
  allRules,
  COMMAND_TYPES,
  findRules,
  holding,
  missingDice,
  observationsIn,
  optionSpecs,
  PLAYERS_FIELDS,
  pastOf,
  presentMoment,
  restOf,
  rulesetOf,
  shownTime,
  type Command,
  type Commands,
  type ConditionTerms,
  type Declaration,
  type Fight,
  type FightEvent,
  type OptionSpec,
  type OptionValue,
  type Stats,
  type TargetRule,
  type Variant,
} from "../../src/engine/index.ts";
import { defined, range } from "../../src/util/index.ts";

export const SETS = allRules().map(({ id }) => id);
const SIDES = ["party", "foes", "beasts"];

/** A small seeded source of choices. */
export class Chance {
  #state: number;

  constructor(seed: number) {
    this.#state = seed | 0;
  }

  /** From 0 up to 1. */
  next(): number {
    this.#state = (this.#state + 0x9e3779b9) | 0;
    let mixed = Math.imul(this.#state ^ (this.#state >>> 16), 0x85ebca6b);
    mixed = Math.imul(mixed ^ (mixed >>> 13), 0xc2b2ae35);
    return ((mixed ^ (mixed >>> 16)) >>> 0) / 2 ** 32;
  }

  /** Another source, whose choices use up none of this one's. */
  aside(): Chance {
    return new Chance(~this.#state);
  }

  whole(least: number, most: number): number {
    return least + Math.floor(this.next() * (most - least + 1));
  }

  pick<T>(items: readonly T[]): T {
    return items[this.whole(0, items.length - 1)]!;
  }

  maybe<T>(odds: number, value: T): T | undefined {
    return this.next() < odds ? value : undefined;
  }
}

function randomOption(chance: Chance, spec: OptionSpec): OptionValue {
  if (spec.kind === "switch") return !spec.default;
  if (spec.kind === "choice") return chance.pick(spec.choices);
  return chance.whole(Math.max(spec.least, Math.ceil(spec.default / 2)), Math.min(spec.most, spec.default + 4));
}

/** A set of rules, with some of its options changed. */
export function randomVariant(chance: Chance, id: string = chance.pick(SETS)): Variant {
  const changed = optionSpecs(findRules(id)).filter(() => chance.next() < 0.2);
  const options = Object.fromEntries(changed.map((spec) => [spec.key, randomOption(chance, spec)]));
  return changed.length ? { id, options } : { id };
}

export function randomStats(chance: Chance, rules: string, odds = 0.5): Stats {
  const fractions = findRules(rules).blows?.whole ? [] : ["1/2", "3/2"];
  return defined({
    blows: chance.maybe(odds, chance.pick(["1", "2", "2", "3", "4", "6", ...fractions])),
    dexterity: chance.maybe(odds, chance.whole(9, 12)),
    weapon: chance.maybe(odds, chance.pick(["dagger", "mace", "pike", "bow", "claws"])),
    speed: chance.maybe(odds / 2, chance.whole(0, 12)),
    reaction: chance.maybe(odds / 2, chance.whole(-1, 2)),
    modifier: chance.maybe(odds / 2, chance.whole(-3, 3)),
    size: chance.maybe(odds / 4, chance.whole(3, 24)),
    dice: chance.maybe(odds / 4, chance.whole(1, 4)),
    movement: chance.maybe(odds / 2, chance.pick([0, 60, 90, 240])),
    routine: chance.maybe(odds / 4, ["claw", "bite"]),
    slow: findRules(rules).uses.includes("slow") ? chance.maybe(odds / 2, true) : undefined,
  });
}

/** Creatures named c0, c1 and so on, from `first`. */
export function randomCreatures(
  chance: Chance,
  rules: string,
  count: number,
  first = 0,
): Commands["join"]["creatures"] {
  return range(count, first).map((i) =>
    defined({
      id: `c${i}`,
      name: `Creature ${i}`,
      side: i < 2 ? SIDES[i] : chance.pick(SIDES),
      hidden: chance.maybe(0.2, true),
      stats: randomStats(chance, rules),
    }),
  );
}

function randomTerms(chance: Chance): ConditionTerms {
  const aside = chance.aside();
  return defined({
    lasts: chance.maybe(0.85, chance.pick(["0", "1", "2", "5", "7.5 s", "1 round", "2 rounds"])),
    out: chance.maybe(0.5, true),
    rate: chance.maybe(0.3, chance.pick(["2", "1/2"])),
    ...aside.maybe(0.25, { every: aside.pick(["3", "1 round"]), amount: -1 }),
    then: aside.maybe(0.2, { label: aside.pick(["Sick", "Dead"]), lasts: aside.maybe(0.5, "4"), out: true }),
    sustained: aside.maybe(0.2, true),
    withdraws: aside.maybe(0.1, true),
  });
}

/** A label that starts with "Secret" is given only to hidden declarations and events, and a defence starts with "Guard". */
/** The part of a declaration that is a player's to make. */
export const playersPart = (declaration: object): Declaration =>
  Object.fromEntries(Object.entries(declaration).filter(([key]) => PLAYERS_FIELDS.includes(key)));

export function randomDeclaration(chance: Chance, rules: string, targets: readonly string[]): Declaration {
  const action = chance.pick([
    "attack",
    "attack",
    "missile",
    "cast",
    "cast",
    "trigger",
    "other",
    chance.aside().pick(["move", "withdraw", "flee"] as const),
    "hold",
    "none",
    ...(findRules(rules).uses.includes("charge") ? (["charge", "charge", "set"] as const) : []),
  ] as const);
  const timed = action === "cast" || action === "trigger" || (action === "other" && chance.next() < 0.5);
  const secret = chance.maybe(0.25, true);
  return defined({
    action,
    label: secret ? `Secret ${chance.whole(0, 1e9)}` : chance.maybe(0.5, chance.pick(["Sleep", "Lunge"])),
    secret,
    target: chance.maybe(0.6, chance.pick(targets)),
    targets: chance.maybe(
      0.25,
      chance.pick<TargetRule>([
        "nearest",
        { side: "foes" },
        [...new Set([chance.pick(targets), chance.pick(targets)])],
      ]),
    ),
    time:
      timed && !(findRules(rules).timeOptional && chance.next() < 0.5)
        ? chance.pick(["0", "1", "2", "3", "5", "7.5 s", "1 segment", "1 round", "2 rounds"])
        : undefined,
    condition: timed || action === "other" ? chance.maybe(0.5, randomTerms(chance)) : undefined,
    move: chance.maybe(0.2, chance.whole(1, 7)),
    distance: chance.maybe(0.4, chance.pick([5, 20, 35, 150])),
    defence: chance.maybe(0.2, "Guard high"),
    ...randomStats(chance, rules, 0.15),
  });
}

/** A die for each of `keys`. */
export function randomDice(
  chance: Chance,
  fight: Fight,
  keys: readonly string[] = missingDice(fight),
): Record<string, number> {
  const faces = Number(rulesetOf(fight.round.rules).options.die ?? 6);
  return Object.fromEntries(keys.map((key) => [key, chance.whole(1, faces)]));
}

const WEIGHTS: Partial<Record<Command["type"], number>> = {
  next: 22,
  declare: 6,
  result: 2,
  hold: 2,
  act: 2,
  move: 2,
  condition: 3,
  out: 2,
  in: 2,
  restore: 2,
};
const TYPES = COMMAND_TYPES.flatMap((type) => range(WEIGHTS[type] ?? 1).map(() => type));

export interface Limits {
  /** Only these types of command. */
  types?: readonly Command["type"][];
  /** Only these creatures declare, as a player's would. */
  who?: readonly string[];
}

export function randomCommand(chance: Chance, fight: Fight, { types, who }: Limits = {}): Command {
  const { round } = fight;
  const { rules } = rulesetOf(round.rules);
  const present = fight.roster.filter(({ left }) => !left);
  const ids = present.length ? present.map(({ id }) => id) : ["nobody"];
  const someone = (): string => chance.pick(who?.length ? who : ids);
  const some = (): string[] => [...new Set(range(chance.whole(1, 2)).map(someone))];
  const among = (events: readonly FightEvent[]): string =>
    (chance.pick(events.length && chance.next() < 0.95 ? events : round.events) as FightEvent | undefined)?.id ??
    "none";
  const coming = (): string => among(restOf(round).slice(0, chance.pick([1, 4, 99])));
  const held = round.events.filter((event) => event.held && !event.lost);
  const declarations = (): Record<string, Declaration> =>
    Object.fromEntries(some().map((id) => [id, randomDeclaration(chance, rules.id, ids)]));
  const sides = fight.sides.length ? fight.sides.map(({ id }) => id) : SIDES;
  const roller = (): string => (rules.dice?.by === "side" ? chance.pick(sides) : someone());
  const when = (): object =>
    chance.pick([
      { time: shownTime(round, { round: round.number, time: String(chance.whole(1, round.length + 3)) }) },
      { time: String(chance.whole(1, 9)), round: round.number + 1 },
      { after: chance.pick(["0", "2", "1 round"]) },
      {},
    ]);

  const next = (): Commands["next"] => {
    if (fight.phase === "declare" && rules.dice) return { dice: randomDice(chance, fight) };
    return chance.pick<Commands["next"]>([
      ...range(5).map(() => ({})),
      { through: chance.pick(["moment", "moment", "round"]) },
      { until: chance.whole(0, 9) },
      { hit: chance.next() < 0.7, note: chance.maybe(0.3, "3 hp") },
      { events: [chance.next() < 0.7 ? among(presentMoment(round)) : coming()], byPlayer: chance.maybe(0.5, true) },
      { cost: rulesetOf(round.rules).scheduling.chained ? chance.whole(1, 9) : undefined },
    ]);
  };

  const running = (): Commands["end"] => {
    const { who, label } = chance.pick(holding(fight.conditions)) ?? {};
    return { who: who ? [who] : undefined, label };
  };

  const makers: { [T in keyof Commands]: () => Commands[T] } = {
    start: () => ({}),
    next,
    declare: () => ({ declare: declarations(), nextRound: chance.maybe(0.2, true) }),
    dice: () => ({ dice: randomDice(chance, fight, chance.pick([missingDice(fight), [roller()]])) }),
    surprise: () => ({ dice: Object.fromEntries(sides.map((side) => [side, chance.whole(1, 4)])) }),
    prepare: () => ({ round: round.number + 1, declare: declarations(), ready: chance.maybe(0.3, true) }),
    result: () => ({
      event: among(pastOf(round).length ? pastOf(round).slice(-3) : (fight.history.at(-1)?.events ?? [])),
      hit: chance.pick([true, true, false, null]),
      target: chance.maybe(0.5, chance.pick(ids)),
    }),
    report: () => ({
      event: among([...pastOf(round).slice(-2), ...presentMoment(round)]),
      ...chance.pick([{}, { hit: chance.next() < 0.6, rolls: 1 }, { damage: chance.whole(1, 8) }]),
      target: chance.maybe(0.5, chance.pick(ids)),
    }),
    observe: () => ({
      saw: {
        id: `seen${chance.whole(0, 1e9)}`,
        who: someone(),
        ...chance.pick([
          { kind: "attack", hit: chance.next() < 0.6, target: chance.pick(ids) },
          { kind: "wound", amount: chance.whole(1, 8), left: chance.whole(-2, 9) },
        ] as const),
      },
    }),
    assign: () => ({
      observation: chance.pick(observationsIn(round))?.id ?? "none",
      ...chance.pick([
        { event: among(pastOf(round).slice(-3)) },
        { event: among(presentMoment(round)) },
        { waits: 0 },
        {},
      ]),
    }),
    ask: () => ({ question: { id: `q${chance.whole(0, 9)}`, kind: chance.pick(["dead", "back"]), who: [someone()] } }),
    answer: () => ({ question: chance.pick(fight.questions ?? [])?.id ?? "none", choice: chance.pick(["yes", "no"]) }),
    aim: () => ({ who: some(), target: chance.pick(ids), once: chance.maybe(0.2, true) }),
    cost: () => ({ event: chance.pick([coming(), among(pastOf(round))]), cost: chance.whole(1, 9) }),
    pay: () => ({ who: someone(), cost: chance.whole(1, 4) }),
    due: () => ({}),
    save: () => ({ event: among(round.events), who: some(), saved: chance.next() < 0.5 }),
    hit: () => ({ who: some() }),
    out: () => ({ who: [someone()], reason: chance.maybe(0.5, "asleep") }),
    in: () => ({ who: [present.find(({ out }) => out !== undefined)?.id ?? someone()] }),
    condition() {
      const secret = chance.maybe(0.25, true);
      const label = secret ? `Secret ${chance.whole(0, 1e9)}` : chance.pick(["Sleep", "Bless"]);
      return {
        who: chance.maybe(0.9, some()),
        label,
        secret,
        event: chance.maybe(0.2, coming()),
        ...randomTerms(chance),
      };
    },
    extend: () => ({ ...running(), by: chance.pick(["1", "1 round"]) }),
    end: running,
    hold: () => ({ event: coming() }),
    act: () => ({ event: held.length ? among(held) : coming() }),
    move: () => ({ event: chance.pick([coming(), coming(), among(held)]), ...when() }),
    add() {
      const secret = chance.maybe(0.3, true);
      const label = secret ? `Secret ${chance.whole(0, 1e9)}` : "Trap";
      const whose = chance.pick([{ who: someone() }, { every: chance.maybe(0.5, chance.pick(["3", "1 round"])) }]);
      return { label, secret, ...whose, ...when() };
    },
    cancel: () => ({ event: chance.pick([coming(), coming(), among(held)]) }),
    restore: () => ({ event: among(round.events.filter((event) => event.lost)) }),
    hide: () => ({ event: among(round.events.filter(({ who }) => who === null)), hidden: true }),
    retarget: () => ({ event: coming(), target: chance.maybe(0.8, chance.pick(ids)) }),
    distance() {
      const id = someone();
      return { who: id, target: round.declared[id]?.target ?? someone(), feet: chance.pick([5, 20, 35, 150]) };
    },
    join: () => ({ creatures: randomCreatures(chance, rules.id, 1, chance.whole(0, 11)) }),
    squad: () => ({ who: some(), name: chance.maybe(0.7, "Secret squad") }),
    nearest: () => ({ who: someone(), target: chance.pick(ids) }),
    leave: () => ({ who: [someone()] }),
    edit: () => ({
      edit: {
        [someone()]: chance.pick<Commands["edit"]["edit"][string]>([
          { stats: randomStats(chance, rules.id) },
          { sheet: randomStats(chance, "multiplexor") },
          { unset: ["blows", "weapon"] },
          { side: chance.pick(SIDES) },
          { hidden: chance.next() < 0.5 },
        ]),
      },
    }),
    side: () => ({
      id: chance.pick(SIDES),
      name: chance.maybe(0.5, "The Black Hand"),
      remove: chance.maybe(0.5, true),
    }),
    rules: () => ({ rules: randomVariant(chance, chance.pick([rules.id, chance.pick(allRules()).id])) }),
    habits: () => ({ [chance.pick(["standing", "ask", "pause"])]: chance.next() < 0.5 }),
  };
  const type = chance.pick(types ? TYPES.filter((each) => types.includes(each)) : TYPES);
  return defined({ type, ...makers[type]() }) as Command;
}
