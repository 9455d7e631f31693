import { describe, expect, it } from "vitest";
import { brief, cast } from "../table.ts";

const PAIR = { a: {}, b: {} };
const round = (a, b, declare = {}, ...rulings) => ({ dice: { a, b }, declare, rulings });
const given = (after, terms) => ({ after, do: { type: "condition", who: "a", label: "Charmed", ...terms } });
const sleep = (time, lasts) => cast(time, { label: "Sleep", target: "b", condition: { lasts, out: true } });

describe.each([
  [
    "speed-factor",
    [
      [
        "ends a condition after the last event of the round in which it runs out",
        PAIR,
        [round(15, 9, { a: sleep("0", "1 round") }), { dice: { a: 3 } }, round(3, 9)],
        "1: 15 a:effect | 2: 3 a:blow | 3 b:end | 3: 9 b:blow | 3 a:blow",
      ],
      [
        "counts a round from a count above 20",
        { a: { modifier: 9 }, b: {} },
        [round(20, 9, {}, given("29 a:blow", { lasts: "6 s" })), round(1, 9)],
        "1: 29 a:blow | 9 b:blow | 2: 10 a:blow | 9 b:blow | 9 a:end",
      ],
      [
        "counts a round from a count below 1",
        { a: { modifier: -9 } },
        [
          { dice: { a: 1 }, rulings: [given("-8 a:blow", { lasts: "1 round" })] },
          { dice: { a: 20 } },
          { dice: { a: 10 } },
        ],
        "1: -8 a:blow | 2: 11 a:blow | 11 a:end | 3: 1 a:blow",
      ],
      [
        "leaves the sleeper its blow at the spell's own count",
        PAIR,
        [round(9, 9, { a: sleep("0", "1 minute") })],
        "1: 9 a:effect b:blow",
      ],
      [
        "gives one event under haste",
        PAIR,
        [round(9, 5, {}, given("9 a:blow", { rate: 2 })), round(9, 5)],
        "1: 9 a:blow | 5 b:blow | 2: 9 a:blow | 5 b:blow",
      ],
      [
        "gives another action only its own speed",
        { a: { speed: 4 }, b: { speed: 4 } },
        [round(9, 9, { a: "other", b: { action: "other", speed: 1 } })],
        "1: 9 a:blow | 8 b:blow",
      ],
      [
        "lands a timed one at its count",
        PAIR,
        [round(9, 5, { a: { action: "other", time: 2 } })],
        "1: 9 a:effect | 5 b:blow",
      ],
    ],
  ],
  [
    "strike-ranks",
    [
      [
        "ends a condition first at its rank, and gives back the blow there",
        { a: { dexterity: 19 }, b: {} },
        [{ declare: { a: sleep(1, 3) } }],
        "1: 1 a:begin | 2 a:effect | 5 b:end | 5 b:blow",
      ],
      [
        "gives back only the shots from the end on, in a later round",
        { a: { dexterity: 19 }, b: {} },
        [{ declare: { a: sleep(1, 14) } }, { declare: { a: "none", b: "missile" } }],
        "1: 1 a:begin | 2 a:effect | 2: 4 b:end | 11 b:blow",
      ],
      [
        "doubles blows from the next round",
        { a: {} },
        [{ declare: { a: cast(1, { label: "Haste", condition: { rate: 2 } }) } }, {}],
        "1: 3 a:begin | 4 a:effect | 2: 5 a:blow | 10 a:blow",
      ],
      [
        "gives another action one blow with no weapon",
        { a: { blows: 2, speed: 3 } },
        [{ declare: { a: "other" } }],
        "1: 5 a:blow",
      ],
      [
        "lets no hit spoil a timed one",
        PAIR,
        [{ declare: { a: { action: "other", time: 4 } }, rulings: [{ after: "5 b:blow", hit: "a" }] }],
        "1: 3 a:begin | 5 b:blow | 7 a:effect",
      ],
    ],
  ],
  [
    "count-down",
    [
      [
        "keeps a sleeper out until the round's last event",
        PAIR,
        [round(9, 6, { a: sleep(1, 2) }), round(1, 2)],
        "1: 9 a:begin | 8 a:effect | 5 a:blow | 2 a:blow | 2 b:end | 2: 2 b:blow | 1 a:blow",
      ],
      [
        "divides costs while a rate holds",
        { a: { speed: 4 } },
        [
          { dice: { a: 9 }, rulings: [given("9 a:blow", { rate: 2, lasts: "1 round" })] },
          { dice: { a: 3 } },
          { dice: { a: 5 } },
        ],
        "1: 9 a:blow | 5 a:blow | 3 a:blow | 1 a:blow | 2: 3 a:blow | 1 a:blow | 1 a:end | 3: 5 a:blow | 1 a:blow",
      ],
      [
        "charges another action the usual cost, not the weapon's",
        { a: { speed: 5 } },
        [{ dice: { a: 9 }, declare: { a: "other" } }],
        "1: 9 a:blow | 6 a:blow | 1 a:blow",
      ],
      [
        "counts on from a timed one's landing",
        { a: {} },
        [{ dice: { a: 7 }, declare: { a: { action: "other", time: 2 } } }],
        "1: 7 a:begin | 5 a:effect | 2 a:blow",
      ],
    ],
  ],
])("%s", (rules, cases) => {
  it.each(cases)("%s", (_, roster, rounds, moments) => expect(brief(rules, roster, rounds)).toBe(moments));
});

it("counts a condition's rounds from any pass, and ends it after the last", () => {
  const rounds = [round(6, 1, {}, given("pass 2, 3 a:blow", { lasts: "1 round" })), round(5, 1)];
  expect(brief("count-down", PAIR, rounds, { options: { passes: true } })).toBe(
    "1: 6 a:blow | 1 b:blow | 3 a:blow | 2: 5 a:blow | 1 b:blow | 2 a:blow | 2 a:end",
  );
});
