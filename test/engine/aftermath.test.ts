// What blows leave behind, as the rules compute it.
import { describe, expect, it } from "vitest";
import {
  allRules,
  briefOf,
  carriedCondition,
  conditionText,
  exportFight,
  GM,
  historyOf,
  holding,
  performAtTable,
  read,
  readCommand,
  viewOf,
} from "../../src/engine/index.ts";
import { brief, cast, fault, played, Table } from "./table.ts";

const PAIR = { a: {}, b: {} };
const DICE = { party: 2, foes: 4 };
const rounds = (count, first = {}, dice = DICE) => [{ dice, ...first }, ...Array(count - 1).fill({ dice })];
const BURNING = { label: "Burning", lasts: "2 rounds", every: "1 round", amount: -3 };
const giving = (after, terms, who = ["b"]) => ({ after, do: { type: "condition", who, ...terms } });
const labels = ({ fight }) => holding(fight.conditions).map(({ who, label }) => `${who} ${label}`);
const replays = ({ fight }) => expect(briefOf(played(exportFight(fight)))).toEqual(briefOf(fight));

describe("an ongoing effect", () => {
  const oil = { declare: { a: { action: "missile", target: "b", onHit: BURNING } } };

  it("comes with a hit, works up to and including its end, and is just ahead of it", () => {
    expect(brief("segments", PAIR, rounds(3, { ...oil, rulings: [{ after: "2 a:blow", hit: ["b"] }] }))).toBe(
      "1: 2 a:blow | 4 b:blow | 2: 2 b:ongoing | 2 a:blow | 4 b:blow | 3: 2 b:ongoing | 2 b:end | 2 a:blow | 4 b:blow",
    );
  });

  it("does not come to one who saves", () => {
    const rulings = [{ after: "2 a:blow", hit: ["b"], saved: ["b"] }];
    expect(brief("segments", PAIR, rounds(2, { ...oil, rulings }))).not.toContain("ongoing");
  });

  it.each(allRules().map(({ id }) => id))("works twice in two rounds under %s, as a stop, and exports so", (rules) => {
    const table = new Table(rules, PAIR).do("start");
    const by = viewOf(table.fight).page.rules.dice?.by;
    const stops = [];
    for (let given = false; table.fight.round.number < 5; table.next()) {
      if (table.fight.phase === "declare" && viewOf(table.fight).wantsDice.length)
        table.do("next", { dice: by === "side" ? DICE : { a: 2, b: 4 } });
      if (!given && table.fight.round.marker) given = !!table.do("condition", { who: ["b"], ...BURNING, out: true });
      stops.push(...viewOf(table.fight).now.filter(({ kind }) => kind === "ongoing"));
    }
    expect(stops.map(({ amount }) => amount)).toEqual([-3, -3]);
    expect(table.played).toMatch(/b:ongoing \| \S+ b:end/);
    replays(table);
  });

  it("follows the round's last event where counts are rolled afresh, and its last phase under phases", () => {
    const once = { ...BURNING, lasts: "1 round" };
    expect(brief("individual", PAIR, rounds(2, { rulings: [giving("2 a:blow", once)] }, { a: 2, b: 4 }))).toContain(
      "2: 2 a:blow | 4 b:blow | 4 b:ongoing | 4 b:end",
    );
    expect(brief("phases", PAIR, rounds(2, { rulings: [giving("4 b:blow", once)] }))).toContain(
      "2: 4 b:blow | 8 a:blow | 11 b:ongoing | 11 b:end",
    );
  });

  it("shares one moment with the others of its time, and goes with a death that comes at its stop", () => {
    const table = new Table("segments", PAIR).begin({}, DICE).do("condition", { who: ["a", "b"], ...BURNING });
    expect(table.nextRound(DICE).coming).toBe("2 a:ongoing b:ongoing | 2 a:blow | 4 b:blow");
    expect(table.do("out", { who: ["b"], reason: "DEAD" }).coming).toBe("2 a:ongoing | 2 a:blow");
    expect(table.nextRound(DICE).nextRound(DICE).played).not.toMatch(/b:(ongoing|end)/);
    replays(table);
  });

  it("takes dice for its amount, and a rider takes them for its length too", () => {
    const file = (onHit) => ({ rules: "segments", combatants: [{ id: "a", onHit }] });
    const { onHit } = played(file({ label: "Oil", lasts: "1d4+1 rounds", every: "each round", amount: "− d6" }))
      .roster[0].stats;
    expect(onHit).toEqual({ label: "Oil", lasts: "1d4+1 round", every: "1 round", amount: "-1d6" });
    expect(fault(file({ label: "Oil", every: 0 }))).toContain("every");
    expect(fault(file({ lasts: 1 }))).toContain("label");
  });
});

describe("a condition that another follows", () => {
  const POISON = { label: "Poisoned", lasts: 1, secret: true, then: { label: "Sick", lasts: "1 round", out: true } };

  it("starts the other as it runs out", () => {
    expect(brief("segments", PAIR, rounds(2, { rulings: [giving("2 a:blow", POISON)] }))).toBe(
      "1: 2 a:blow | 3 b:end | 2: 2 a:blow | 3 b:end | 4 b:blow",
    );
  });

  it.each([
    ["segments", DICE],
    ["individual", { a: 2, b: 4 }],
  ])("stops the GM alone under %s, for a save", (rules, dice) => {
    const table = new Table(rules, PAIR).begin({}, dice).do("condition", { who: ["b"], ...POISON });
    table.next(rules === "segments" ? 1 : 2);
    expect(viewOf(table.fight).now).toMatchObject([{ kind: "end", who: "b", condition: { label: "Sick" } }]);
    expect(JSON.stringify(viewOf(table.fight, { gm: false, owns: new Set(["b"]) }))).not.toContain("Sick");
    const before = table.fight;
    expect(labels(table.next())).toEqual(["b Sick"]);
    replays(table);
    table.fight = before;
    expect(labels(table.do("end", { who: ["b"], label: "Poisoned" }))).toEqual([]);
    replays(table);
  });

  it("is one stop, although a held blow is made ahead of it", () => {
    const table = new Table("multiplexor", { a: { blows: 1 }, b: { blows: 2 } }).begin();
    table
      .do("condition", { who: ["b"], ...POISON })
      .do("hold", { event: "0 a:blow" })
      .next();
    expect(table.do("act", { event: "0 a:blow" }).coming).toBe("1 a:blow | 1 b:end | 10 b:blow");
    expect(labels(table.next(2))).toEqual(["b Sick"]);
    replays(table);
  });
});

it.each([
  ["segments", DICE],
  ["phases", DICE],
  ["individual", { a: 2, b: 4 }],
])("under %s Next Round stops at an onset, and goes on when it is pressed again", (rules, dice) => {
  const table = new Table(rules, PAIR).begin({}, dice).next();
  table
    .do("condition", { who: ["b"], label: "Poisoned", lasts: "1 round", then: "Dead" })
    .nextRound(dice)
    .nextRound();
  expect([viewOf(table.fight).now.map(({ kind }) => kind), labels(table)]).toEqual([["end"], ["b Poisoned"]]);
  replays(table);
  expect([labels(table.nextRound()), table.fight.round.number]).toEqual([["b Dead"], 3]);
});

it.each(["segments", "phases"])("under %s one who is marked as defeated regenerates, but comes to no harm", (rules) => {
  const table = new Table(rules, { ...PAIR, c: {}, d: {} }).begin({}, DICE);
  table.do("condition", { who: ["b"], ...BURNING });
  table.do("condition", { who: ["b"], label: "Poisoned", lasts: "1 round", then: "Sick" });
  table.do("condition", { who: ["c"], label: "Regenerating", every: "1 round", amount: 3 });
  table
    .do("out", { who: ["b", "c"], reason: "defeated" })
    .nextRound(DICE)
    .nextRound(DICE)
    .nextRound();
  expect([table.played.match(/\w:ongoing/g), labels(table)]).toEqual([
    ["c:ongoing", "c:ongoing"],
    ["c Regenerating", "b defeated", "c defeated"],
  ]);
  replays(table);
});

it("ends a sustained spell with its caster, and its victim has what is still to come", () => {
  const declare = { a: cast(0, { target: "b", condition: { lasts: "2 rounds", out: true, sustained: true } }) };
  const roster = { a: {}, b: {}, c: { side: "third" } };
  const dice = { party: 1, third: 2, foes: 4 };
  expect(brief("segments", roster, rounds(3, { declare, rulings: [{ after: "2 c:blow", out: ["a"] }] }, dice))).toBe(
    "1: 1 a:begin | 1 a:effect | 2 c:blow | 4 b:blow | 2: 2 c:blow | 4 b:blow | 3: 2 c:blow | 4 b:blow",
  );
});

describe("a condition given by hand at the table", () => {
  it("replaces the old length, which a fight file's does not", () => {
    const table = new Table("segments", PAIR).begin({}, DICE).do("out", { who: ["b"], reason: "Asleep" });
    table
      .do("condition", { who: ["b"], label: "Asleep", out: true, lasts: "1 round" })
      .nextRound(DICE)
      .nextRound();
    expect(table.played).toContain("2 b:end");
    replays(table);
    const rulings = ["6 turns", "1 round"].map((lasts) => giving("2 a:blow", { label: "Asleep", lasts }));
    expect(brief("segments", PAIR, rounds(2, { rulings }))).not.toContain("end");
  });

  it("hastens as many rounds as it lasts", () => {
    const table = new Table("segments", PAIR)
      .begin({}, DICE)
      .do("condition", { who: ["b"], rate: 2, lasts: "1 round" });
    expect(table.coming.match(/b:blow/g)).toHaveLength(2);
    expect(table.nextRound(DICE).coming.match(/b:blow/g)).toHaveLength(1);
    replays(table);
  });
});

it("plays an export from before death took conditions away as it was played", () => {
  const rulings = [
    { played: 0, do: { type: "condition", who: ["b"], label: "Asleep", lasts: "1", out: true } },
    { played: 0, do: { type: "out", who: ["b"], reason: "dead", again: true } },
  ];
  expect(brief("segments", PAIR, [{ dice: DICE, rulings, stop: 2 }], { format: 1 })).toBe("1: 2 a:blow | 3 b:end");
  expect(brief("segments", PAIR, [{ dice: DICE, rulings }])).toBe("1: 2 a:blow");
});

it("gives the dead no condition that would end, except in a round of the first edition", () => {
  const declare = { a: cast(1, { label: "Sleep", target: "b", condition: { lasts: 3, out: true } }) };
  const rulings = [{ after: "2 a:begin", do: { type: "out", who: ["b"], reason: "dead" } }];
  expect([2, 1].map((edition) => brief("segments", PAIR, rounds(1, { declare, rulings, edition })))).toEqual([
    "1: 2 a:begin | 3 a:effect",
    "1: 2 a:begin | 3 a:effect | 6 b:end",
  ]);
});

describe("what a creature has all the time", () => {
  const TROLL = { a: {}, b: { always: "Regenerating, +3 each round" } };

  it("starts with a fight file's first event", () => {
    expect(brief("segments", TROLL, rounds(2))).toBe("1: 2 a:blow | 4 b:blow | 2: 2 b:ongoing | 2 a:blow | 4 b:blow");
  });

  it.each(allRules().map(({ id }) => id))("is exported as it was played under %s", (rules) => {
    const table = new Table(rules, TROLL);
    const send = (command) => (table.fight = performAtTable(table.fight, readCommand(command), {}));
    const latecomer = { id: "c", side: "foes", stats: TROLL.b };
    send({ type: "start" });
    for (let step = 0; table.fight.round.number < 5; step++) {
      if (step === 2) send({ type: "join", creatures: [latecomer] });
      const { wantsDice } = viewOf(table.fight);
      if (wantsDice.length) send({ type: "dice", dice: Object.fromEntries(wantsDice.map((key, i) => [key, 2 + i])) });
      if (table.fight.round.number === 3 && labels(table).includes("b Regenerating"))
        send({ type: "end", who: ["b"], label: "Regenerating" });
      send({ type: "next" });
      replays(table);
    }
    expect([labels(table), table.played]).toEqual([["c Regenerating"], expect.stringContaining("c:ongoing")]);
  });
});

describe("fleeing", () => {
  const roster = { a: {}, b: {}, c: { side: "party" } };
  const declare = (c, b = "flee") => ({ declare: { a: { target: "b" }, b, c: { target: "b", ...c } } });

  it("gives each attacker in melee one more blow, together and just before the move", () => {
    expect(brief("segments", roster, rounds(1, declare({})))).toBe("1: 2 a:blow c:blow | 4 a:blow c:blow | 4 b:move");
    for (const apart of [{ action: "missile" }, { distance: 22 }])
      expect(brief("segments", roster, rounds(1, declare(apart)))).toContain("| 4 a:blow | 4 b:move");
    expect(brief("segments", roster, rounds(1, declare({}, "withdraw")))).toBe("1: 2 a:blow c:blow | 4 b:move");
  });

  it.each(allRules().map(({ id, dice }) => [id, dice?.by]))("does so under %s as the option says", (rules, by) => {
    const dice = by && (by === "side" ? DICE : { a: 2, b: 4, c: 2 });
    const blows = (partingBlows) =>
      brief(rules, { ...roster, b: { blows: 1 } }, [{ dice, ...declare({}) }], { options: { partingBlows } });
    expect(blows(true).match(/a:blow/g).length).toBe(blows(false).match(/a:blow/g).length + 1);
    expect(blows(true)).toMatch(/a:blow c:blow \| [^|]*b:move/);
  });

  it("follows a condition that puts out the one who flees, or lets it back", () => {
    const nap = giving("2 a:blow", { label: "Stunned", lasts: 1, out: true });
    expect(brief("segments", roster, rounds(1, { ...declare({}), rulings: [nap] }))).toBe(
      "1: 2 a:blow c:blow | 3 b:end | 4 a:blow c:blow | 4 b:move",
    );
    expect(brief("segments", roster, rounds(1, declare(cast(1, { condition: { out: true } }))))).toBe(
      "1: 2 c:begin | 2 a:blow | 3 c:effect",
    );
  });

  it("gives none to one who is still casting, or is far off under rules that close no distance", () => {
    const casting = [{ dice: DICE, declare: { c: cast(25) } }, ...rounds(1, declare({}))];
    expect(brief("segments", roster, casting)).toContain("2: 2 a:blow | 4 a:blow | 4 b:move");
    const far = rounds(1, declare({ distance: 40 }), { a: 2, b: 4, c: 2 });
    expect(brief("individual", roster, far, { options: { partingBlows: true } })).toContain("| 4 a:blow | 4 b:move");
  });

  it("gives none at one who falls first, and none next round", () => {
    const table = new Table("segments", roster).begin(declare({}).declare, DICE);
    const begun = table.fight;
    expect(table.do("out", { who: ["b"] }).coming).toBe("2 a:blow c:blow");
    table.fight = begun;
    expect(table.nextRound(DICE).coming).toBe("2 a:blow c:blow | 4 b:move");
  });
});

it("has one who is turned withdraw until that ends, unless something else is declared", () => {
  const table = new Table("segments", PAIR).begin({ b: { target: "a" } }, DICE);
  table.do("condition", { who: ["b"], label: "Turned", lasts: "2 rounds", withdraws: true });
  expect([table.coming, table.nextRound(DICE).coming]).toEqual(Array(2).fill("2 a:blow | 4 b:move"));
  expect(viewOf(table.nextRound().fight).page.declared.b).toEqual({ action: "withdraw" });
  expect(table.declare({ b: "attack" }).do("next", { dice: DICE }).coming).toContain("b:blow");
  expect(table.nextRound(DICE).coming).toContain("b:blow");
  replays(table);
});

describe("a condition in one line", () => {
  const lineOf = (text) => read(carriedCondition, text);

  it.each([
    ["Paralysed, 3d4 turns, out", { label: "Paralysed", lasts: "3d4 turn", out: true }],
    ["Burning, 1d6, twice", { label: "Burning", amount: "-1d6", every: "1 round", lasts: "2 round" }],
    ["Regenerating, +3 each round", { label: "Regenerating", amount: 3, every: "1 round" }],
    ["Acid; 2 hp every 3 segments; 4 times", { label: "Acid", amount: -2, every: "3 segment", lasts: "12 segment" }],
    ["Regenerates, 3 each round", { label: "Regenerates", amount: 3, every: "1 round" }],
    ["Burning 1d6 twice", { label: "Burning", amount: "-1d6", every: "1 round", lasts: "2 round" }],
    ["Paralysed for 3 rounds,out", { label: "Paralysed", lasts: "3 round", out: true }],
    ["Frightened 2, 1,5 rounds", { label: "Frightened 2", lasts: "3/2 round" }],
    ["Slowed, rate 1/2, for 5", { label: "Slowed", rate: "1/2", lasts: "5" }],
    [
      "Poisoned, 1d4 rounds, secret, then Dead",
      { label: "Poisoned", lasts: "1d4 round", secret: true, then: { label: "Dead", out: true } },
    ],
  ])("reads “%s”, and writes what reads the same", (text, terms) => {
    expect(lineOf(text)).toEqual(terms);
    expect(lineOf(conditionText(terms))).toEqual(terms);
  });

  it.each([
    ["Paralysed, a while", "a while"],
    ["Poison, 1d6, 1d4", "1d4"],
    ["Burning, 1d6, twice, 5 rounds", "5 rounds"],
  ])("names the part of “%s” that it does not understand", (onHit, part) => {
    expect(fault({ rules: "osric", combatants: [{ id: "a", onHit }] })).toContain(`“${part}”`);
  });
});

it("tells of an ongoing effect's last time before its end", () => {
  const table = new Table("segments", PAIR)
    .begin({}, DICE)
    .do("condition", { who: ["b"], ...BURNING, lasts: "1 round" });
  const lines = historyOf(table.nextRound(DICE).nextRound().fight, GM, 2);
  expect(lines.map(({ type, event }) => event?.kind ?? type)).toEqual(["ongoing", "end", "blow", "blow"]);
});

it("lets one who is turned land the spell of that same moment, however the moment is played", () => {
  const turning = { action: "cast", target: "b", condition: { lasts: "2 rounds", withdraws: true } };
  const begun = () => new Table("phases", PAIR).begin({ a: turning, b: { action: "cast" } }, { party: 3, foes: 3 });
  for (const table of [begun().next(2), begun().do("next", { through: "moment" })]) {
    expect([table.played, table.coming]).toEqual(["1: 3 a:effect b:effect", "3 b:move"]);
    replays(table);
  }
});
