import { expect, test } from "vitest";
import { needsLevel } from "../../src/engine/index.ts";
import { isInstant, spellDuration } from "../../src/engine/input/duration-text.ts";

/** Rows of "written | written = right". */
const cases = (text) =>
  text
    .trim()
    .split("\n")
    .flatMap((row) => {
      const [written, right = ""] = row.trim().split(" = ");
      return written.split(" | ").map((each) => [each, right]);
    });

test.each(
  cases(`
    5 rounds/level | 5 rds per CA | 5 rounds / MU lvl | 5 rounds for each level you have in the cleric class = 15 round
    1 rd./level | 1 round/ witch level | 1 round per clevel | level rounds | 1 round x caster level = 3 round
    3 rds. + 1 rd./level | 3 rounds + 1/level | 3 + 1 round/level | 3 rounds, plus 1 round for each level in your class = 6 round
    One turn per level of the caster | 1 turn/level, shared among targets | 1 turn/level or until dispelled = 3 turn
    6 turns +1 per level = 9 turn
    1 turn + 1 round/level = 1 turn + 3 round
    18 rounds (3 minutes) per CA level = 54 round
    1 round/2 levels | 1 round/4 levels | 1 round + 1 round/4 levels = 1 round
    ½ hour per caster level = 3/2 hour
    1,5 rounds/level = 9/2 round
    1d4 rounds/level = 3d4 round
    1d6 turns + 1 per level | 1d6+1/level turns = 1d6+3 turn
    1 round/level (maximum 2) | 1 round/level, up to 2 rounds = 2 round
    1 round/level (max 1 turn) | 1 round/level (minimum 1) = 3 round
    1 round/level (at least 5 rounds) = 5 round
  `),
)("%s at level 3 is %j", (written, duration) => {
  expect([spellDuration(written, 3), needsLevel(written)]).toEqual([duration, true]);
});

test.each(
  cases(`
    2d4 rounds | 2-8 rounds | 2 to 8 rounds = 2d4 round
    4-16 turns = 4d4 turn
    2–5 rounds | d4 + 1 rounds = 1d4+1 round
    1d4-1 turns = 1d4-1 turn
    2d4 x 10 rounds | 2d4×10 rds = 2d4 x 10 round
    1-1/2 rounds = 3/2 round
    Concentration, up to 1 minute | sustained for up to 1 minute | until spent or 1 minute | 1 minute or until dismissed = 1 minute
    2 rounds or sustained up to 1 minute | 1 minute or instantaneous (see text) | 1 min. (D) | 1 minute maximum = 1 minute
    until the start of its next turn | Until the end of the target's next turn = 1 round
    2+ days (see text) | Two or more days = 48 hour
    2 months = 1440 hour
    12 turns (2 hours) = 12 turn
    Permanent | Until dispelled | Instantaneous (permanent) | Permanent until set off | Varies (GM's choice) | Conc. | 0
    Instantaneous or permanent - see text | Indefinite (while sung) | One conversation | See page 12 | Special | -
  `),
)("%s is %j", (written, duration) => {
  expect([spellDuration(written, 3), needsLevel(written)]).toEqual([duration, false]);
});

test.each(
  cases(`
    5 rounds/Stufe | 5 rounds (pro Stufe) | 1 round (doubled) | 1 round per fact | 1 round/target | 3 Runden | a while | up to a while
    1 round/spell level | 1 round per level above 5th | 2 rounds/level of the target | 1 round/HD | 1 turn - 1 round/level
    Concentration + 2 rounds | Concentration / 1 round | Permanent after 1 hour | until the end of your turn
    1 round (1 turn) | 1d4 rounds or 1d4 turns | 1d6 rounds (maximum 3) | 5 rounds/level (max 1 turn) | 1d4+1 x 10 rounds
  `),
)("%s is refused", (written) => expect(() => spellDuration(written, 3)).toThrow("notASpan"));

test("a spell that is over at once has no duration", () => {
  expect(["Instantaneous", "Inst.", "1 round"].map(isInstant)).toEqual([true, true, false]);
});
