import { expect, test } from "vitest";
import {
  declaration,
  read,
  readBlows,
  readCastingTime,
  readLasting,
  readMovement,
  stats,
} from "../../src/engine/index.ts";
import { brief } from "./table.ts";

const routineOf = (routine) => read(stats, { routine }).routine;

test.each([
  ["3 (1d6/1d6/2d12)", "1d6|1d6|2d12"],
  ["2", "#1|#2"],
  ["2x Paw (1d3) Tusk (1d8)", "Paw (1d3)|Paw (1d3)|Tusk (1d8)"],
  ["2 claws 1 bite", "claw|claw|bite"],
  ["2 claws/bite", "claw|claw|bite"],
  ["2 claws + bite", "claw|claw|bite"],
  ["2 paws, 1 tusk + hug", "paw|paw|tusk + hug"],
  ["1 bite and poison, see text", "bite + poison"],
  ["claw, claw, breath", "claw|claw|breath"],
  ["claws (1d4/1d4)", "claw (1d4/1d4)|claw (1d4/1d4)"],
  ["1 × horn/tusk (2d4)", "horn (2d4)"],
  ["1 tusk or special, see text", "tusk"],
  ["1 tusk (1d8) or tusk plus 4 paws (1d4)", "tusk (1d8)"],
  ["2 claws/1 bite or breath/1 tail", "claw|claw|bite|tail"],
  ["2 or 4 × blade", "blade|blade"],
  ["2 slams +10 melee (2d6+5)", "slams +10 melee (2d6+5)|slams +10 melee (2d6+5)"],
  ["1 bite +2 claws", "bite|claw|claw"],
  ["bow (2/round)", "bow|bow"],
])("the routine “%s” is %s, and reads as itself when written out", (written, names) => {
  expect(routineOf(written).join("|")).toBe(names);
  expect(routineOf(names.replaceAll("|", ", ")).join("|")).toBe(names);
});

test.each([
  ...["3 to 7 × tusk (1d6)", "1d6 vines (special)", "1-4 tentacles", "up to 8 tentacles", "1 bite per head"],
  ...["1 bite (each head)", "3/2", "2 × [claw, bite]", "1 bite + acid (1d4)", "Varies", "1 bite every other round"],
  ...["1 bite/head", "sword +3 frost brand", "bite x 3 heads", "twin blades", "twenty arms", "bow (ROF 2)"],
  ...["1 bite, 2 claws if flying", "2 claws + 2 rear claws (if both hit)", "None or 1 bite"],
])("the routine “%s” is refused", (written) => expect(() => routineOf(written)).toThrow("notARoutine"));

test.each([
  ["segments", { party: 3, foes: 3 }, "1: 3 b:blow"],
  ["count-up", { a: 2, b: 11 }, ""],
])("under %s, a creature with no attacks strikes no blow", (rules, dice, played) => {
  expect(brief(rules, { a: { routine: "None" }, b: {} }, [{ dice }])).toBe(played);
});

test("one with no attacks can be given a weapon, and an export's list is never read again", () => {
  const round = { dice: { party: 3 } };
  expect(brief("osric", { a: { routine: "Nil" } }, [{ ...round, declare: { a: { weapon: "club" } } }])).toBe(
    "1: 3 a:blow",
  );
  for (const routine of [["None"], ["3 (1d6/1d6/2d12)"], []])
    expect(brief("osric", { a: { routine } }, [round])).toBe("1: 3 a:blow");
});

test("blows may have their damage after them, but nothing that changes them", () => {
  expect(["3 (1d4/1d4/1d10)", "3 (by weapon)"].map(readBlows)).toEqual(["3", "3"]);
  for (const written of ["1 (2)", "3 (1d4, every other round)"]) expect(() => readBlows(written)).toThrow();
});

test.each([
  ...[
    ["210ft flying", 210],
    ["Fly 70'", 70],
    ["25' Fly 70'", 25],
    ["70ft or 100ft", 70],
    ["Nil", 0],
  ],
  ...[
    ["6/18", 60],
    ['6/18"', 60],
    ["12, Fl 24 (C)", 120],
    ["60/120", 60],
    ["20 Swim 20", 20],
    ["12", 12],
    ["120¹", 120],
  ],
])("the movement “%s” is %i feet", (written, feet) => expect(readMovement(written)).toBe(feet));

test.each([
  ...["15/30", "120'/turn", "30 ft/Zug", "6 squares", "180ft to 240ft", "30' + 10'", "30' (x2)", "Special"],
  ...["1/4", "120'/10 minutes", "60' in 2 rounds", "30' halved"],
])("the movement “%s” is refused", (written) => expect(() => readMovement(written)).toThrow("notADistance"));

test.each([
  ["Fast", "1 segment"],
  ["5 rounds, continuing", "5 round"],
  ["2 segments per sq. ft covered", "2 segment"],
  ["1d8+2 days", "1d8+2 day"],
])("the casting time “%s” is %s", (written, time) => expect(readCastingTime(written)).toBe(time));

test.each([
  ["Until the start of the caster’s next turn", "1 round"],
  ["6 turns + caster level", "12 turn"],
  ["level x 2 rounds", "12 round"],
  ["1 hour or less", "1 hour"],
  ["3 rounds²", "3 round"],
  ["1¹⁄₂ rounds", "3/2 round"],
])("at level 6, the duration “%s” is %s", (written, time) => expect(readLasting(written, 6)).toBe(time));

test.each(["6 turns less Con", "6 turns divided by targets", "until a fortnight has passed"])(
  "the duration “%s” is refused",
  (written) => expect(() => readLasting(written, 6)).toThrow("notASpan"),
);

test("a condition that is over at once has no end, and one that needs dice or a level is refused", () => {
  const conditionOf = (lasts) => read(declaration, { action: "cast", condition: { lasts } }).condition;
  expect(["Instantaneous (permanent)", "0"].map(conditionOf)).toEqual([{}, { lasts: "0" }]);
  for (const lasts of ["2d4 rounds", "3 turns per CA"]) expect(() => conditionOf(lasts)).toThrow("notASpan");
});
