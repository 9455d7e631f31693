import fc from "fast-check";
import { describe, expect, it } from "vitest";
import {
  attempt,
  findWeapon,
  hasUnknownWeapon,
  read,
  readBlows,
  readDuration,
  readLength,
  rulesetOf,
  stats,
  unitsOf,
  WEAPONS,
} from "../../src/engine/index.ts";

const SEEDED = { seed: 1979, numRuns: 300 };
const routineOf = (routine) => read(stats, { routine }).routine;
/** Rows of "written | written = right". */
const cases = (text) =>
  text
    .trim()
    .split("\n")
    .flatMap((row) => {
      const [written, right] = row.trim().split(" = ");
      return written.split(" | ").map((each) => [each, right]);
    });

describe("a time", () => {
  it.each(
    cases(`
      1 turn (See below) | One turn | 1 full turn | 1 turn+ | 1 turn or more | 1 turn* | 1 turn, see text = 1 turn
      1 round/recipient | 1 round per seed | 1 rd./creature | one round | A round | 1 round(s) | Full-round action = 1 round
      Less than 1 segment | <1 seg. | instantaneous | Instant | 1 bonus action | Reaction | 1 free action = 0
      1 reaction, which you take when you fall = 0
      1 day | one day = 24 hour
      1 week = 168 hour
      1 action | Action | 1 standard action | Action or Ritual | 1 action (ritual) = 6 s
      2 actions | two actions = 4 s
      1 minute or Ritual | 1 min. = 1 minute
      half a round | ½ round | one-half round = 1/2 round
      one and a half rounds | 1-1/2 rounds | 3/2 rounds = 3/2 round
      twenty-four hours = 24 hour
      1 round + 2 segments | 1 round, 2 segments | 1 rd. 2 seg. | one round and two segments | 1r+2seg = 1 round + 2 segment
    `),
  )("“%s” is %s", (written, time) => expect(readDuration(written)).toBe(time));

  it.each([
    ...["1 round/level", "2 rounds + 1 round per level", "1 turn (per level)", "1 rd/lvl", "1 round/caster level"],
    ...["2/round", "1 action or 8 hours", "1-4 segments", "1 to 3", "8d6 hours", "See below", "Special"],
    ...["1 round + 2", "less than 1 round", "1 round (+1 segment)"],
  ])("“%s” is left to be typed", (written) => expect(() => readDuration(written)).toThrow("notATime"));

  it("is the sum of its terms, and its stored spelling reads as itself", () => {
    const seconds = { seconds: 1, "seg.": 6, rounds: 60, minutes: 60, turns: 600 };
    const term = fc.tuple(fc.integer({ min: 0, max: 20 }), fc.constantFrom(...Object.keys(seconds)));
    const between = fc.constantFrom(" + ", "+", ", ", " and ", " plus ", " ");
    const note = fc.constantFrom("", " (see below)", "/recipient", " or more");
    const { clock } = rulesetOf({ id: "segments" });
    const holds = fc.property(fc.array(term, { minLength: 1, maxLength: 3 }), between, note, (terms, glue, end) => {
      const stored = readDuration(terms.map((each) => each.join(" ")).join(glue) + end);
      const sum = terms.reduce((all, [count, unit]) => all + count * seconds[unit], 0);
      expect([readDuration(stored), unitsOf(stored, clock)]).toEqual([stored, String(Math.ceil(sum / 6))]);
    });
    fc.assert(holds, SEEDED);
  });
});

it.each(
  cases(`
    3/2 rounds | 3 per 2 rounds | 3 attacks/2 rounds | three attacks every two rounds | 3/2 per round = 3/2
    2/round | 2/1 | 2/1 round | 2 per rd. | twice a round | two | 2 attacks | ×2 | 2x = 2
    1/2 rounds | 1 every other round | one shot per 2 rounds = 1/2
  `),
)("“%s” is %s blows", (written, blows) => expect(readBlows(written)).toBe(blows));

it.each(
  cases(`
    15" | 15″ | c. 15 in. | 1'3" | 12-18" = 1.25
    5'6" | 5’ 6” | 5 ft 6 in | 5'-6" | 5-1/2' | 5'-6' = 5.5
    c. 3½' | ca. 3.5 ft | ~3,5 | 3 1/2'+ = 3.5
  `),
)("“%s” is %s feet", (written, feet) => expect(readLength(written)).toBe(Number(feet)));

describe("a routine", () => {
  it.each(
    cases(`
      2 claws/1 bite | 2 × claw, 1 × bite | claw x2; bite | claws (2), bite | claw (×2) / bite | two claws and bite = claw|claw|bite
      2 claws + 1 bite | 2 claws & 1 bite or 1 weapon | [2 × claw, 1 × bite] or breath | claw, claw, and bite = claw|claw|bite
      bite (1d6, poison) = bite (1d6, poison)
      2 hooves (1d4/1d4), 1 bite (1) = hoof (1d4/1d4)|hoof (1d4/1d4)|bite (1)
      1-4/1-4/2-8 = 1-4|1-4|2-8
      2 handed sword +1 = 2 handed sword +1
      sword and shield = sword and shield
    `),
  )("“%s” is %s", (written, names) => expect(routineOf(written).join("|")).toBe(names));

  it("is refused past the limit of blows", () => {
    for (const written of ["61 claws", "40 claws, 21 bites"]) expect(() => routineOf(written)).toThrow("tooMany");
  });

  it("has as many blows as its counts, and reads as itself when written out", () => {
    const entry = fc.record({
      count: fc.integer({ min: 1, max: 8 }),
      name: fc.constantFrom("claw", "tail spike", "Bite"),
      form: fc.constantFrom("# @", "# × @", "#x @", "@ x#", "@ (×#)"),
      note: fc.constantFrom("", " (1d6, poison)", " (1d4/1d4 or 2d8 + 2 and stun)"),
    });
    const between = fc.constantFrom("/", ", ", "; ", " and ");
    const holds = fc.property(fc.array(entry, { minLength: 1, maxLength: 4 }), between, (entries, glue) => {
      const written = entries.map(({ count, name, form, note }) => form.replace("#", count).replace("@", name) + note);
      const names = entries.flatMap(({ count, name, note }) => Array(count).fill(name + note));
      expect(routineOf(written.join(glue))).toEqual(names);
      expect(routineOf(names.join(", "))).toEqual(names);
    });
    fc.assert(holds, SEEDED);
  });
});

describe("a weapon's name", () => {
  it.each(
    cases(`
      Bastard sword (two-handed) | Sword, bastard, 2-handed | Hand-and-a-half sword | Sword, claymore/bastard = bastard sword
      Long sword or short bow | Longsword (two handed) | Sword | Sword +1, +2 vs. Dragons | Doomgiver (long sword) = longsword
      Sword (two-handed) | Sword, 2-handed | Greatsword | Two-hander sword = two-handed sword
      Lucern hammer | Hammer, Lucerne = Lucern hammer
      Flail, horseman's | Flail, light = horseman's flail
      Mace, light = horseman's mace
      Pick, military, footman's | Pick, heavy | War pick | Warpick = pick
      Pick, military, horseman's | Pick, light = horseman's pick
      Lance (medium horse) | Lance, medium = medium lance
      Lance | Lance (light horse) = light lance
      Fork, military = military fork
      Bill-guisarme | Bill = bill-guisarme
      Polearm | Pole arm | Halbard = halberd
      Greataxe | Maul = bardiche
      Axe, hand or throwing | Handaxe = hand axe
      Battle-ax | Battle axe (two-handed) = battle axe
      Rapier | Sword, scimitar = scimitar
      Staff sling = sling
      Staff of the Dart = quarterstaff
      Spear (or short sword) | Longspear = spear
      Bo staff = bo stick
    `),
  )("“%s” is a %s", (written, name) => expect(findWeapon(written)?.name).toBe(name));

  it("is the table's own entry before any that it would count as", () => {
    const table = [...WEAPONS, ...["Rapier", "Staff of Striking"].map((name) => ({ name, factor: 1, feet: 1 }))];
    expect(["rapier +1", "Staff of Striking +3"].map((name) => findWeapon(name, table).factor)).toEqual([1, 1]);
  });

  it("is unknown unless it is in the table, or is a claw or the like", () => {
    const names = ["Whip", "Elbow blade", "Claws", "Tail slap", "Hooves", "Mace"];
    expect(names.filter((weapon) => hasUnknownWeapon({ weapon }))).toEqual(["Whip", "Elbow blade"]);
  });

  it("is the same weapon whatever is written round it", () => {
    const before = fc.constantFrom("", "+1 ", "Silver ", "rusty ");
    const after = fc.constantFrom("", " +2", " (magic)", " of Wounding", " or dagger", " and shield", "/sling");
    const holds = fc.property(fc.constantFrom(...WEAPONS), before, after, fc.boolean(), (weapon, start, end, turn) => {
      const name = turn ? weapon.name.split(" ").reverse().join(", ").toUpperCase() : weapon.name;
      expect(findWeapon(start + name + end)).toBe(weapon);
    });
    fc.assert(holds, SEEDED);
  });
});

it("gives any text a value or a refusal, and an enormous one a refusal", () => {
  const bits = fc.constantFrom(..."1 0 ½ / + ( ) [ ' \" - , x or two half round seg per claw 99999".split(" "), " ");
  const readers = [readDuration, readBlows, readLength, routineOf];
  const holds = fc.property(fc.array(bits, { maxLength: 8 }), (parts) => {
    for (const reader of readers) {
      const outcome = attempt(() => ({ value: reader(parts.join("")) }));
      if (outcome.ok) expect(reader(outcome.value)).toEqual(outcome.value);
    }
  });
  fc.assert(holds, { ...SEEDED, numRuns: 3000 });
  for (const reader of readers) expect(() => reader("1 ".repeat(2_000_000))).toThrow(/tooLong|notANumber/);
});
