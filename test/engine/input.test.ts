import { describe, expect, it } from "vitest";
import {
  findWeapon,
  readBlows,
  readDuration,
  readFightFile,
  rulesetOf,
  unitsOf,
  WEAPONS,
} from "../../src/engine/index.ts";
import { accepted, brief, cast, fault, played } from "./table.ts";

describe("durations", () => {
  // Under multiplexor, segments, individual, speed-chart and count-up.
  it.each([
    ["5", "5 5 5 5 5"],
    ["5 s", "5 1 1 5 5"],
    ["2.5 sec", "5/2 1 1 3 3"],
    ["1,5 s", "3/2 1 1 2 2"],
    ["12 seconds", "12 2 2 12 12"],
    ["1 segment", "6 1 1 1 6"],
    ["3 Seg.", "18 3 3 3 18"],
    ["2segs", "12 2 2 2 12"],
    ["2\u00a0ROUNDS ", "40 20 20 24 20"],
    ["1 rd.", "20 10 10 12 10"],
    ["1 rnd", "20 10 10 12 10"],
    ["1½ rounds", "30 15 15 18 15"],
    ["1 1/2 rounds", "30 15 15 18 15"],
    ["1 turn", "200 100 100 12 100"],
    ["1 minute", "60 10 10 60 60"],
    [0, "0 0 0 0 0"],
  ])("%s is %s", (typed, units) => {
    const clocks = ["multiplexor", "segments", "individual", "speed-chart", "count-up"].map(
      (id) => rulesetOf({ id }).clock,
    );
    expect(clocks.map((clock) => unitsOf(readDuration(typed), clock)).join(" ")).toBe(units);
  });

  it.each(["soon", "-1", "1d4", "3 parsecs", "s", "1 2"])("%s is no time", (typed) => {
    expect(() => readDuration(typed)).toThrow("notATime");
  });
});

it.each(["3/2", "3 / 2", "1 1/2", "1-1/2", "1½", "1,5", " 1.5", 1.5, "6/4"])(
  "reads %j as three blows in two rounds",
  (typed) => {
    expect(readBlows(typed)).toBe("3/2");
  },
);

describe("the weapon table", () => {
  it("has each weapon's factor and length", () => {
    const table = WEAPONS.filter(({ factor }) => factor).map(({ name, factor, feet }) => `${name} ${factor} ${feet}`);
    expect(table.join(", ")).toBe(
      "fist 1 2, dagger 2 1.25, short sword 3 2, hand axe 4 1.5, club 4 3, hammer 4 1.5, scimitar 4 3, quarterstaff 4 7, " +
        "broadsword 5 3.5, longsword 5 3.5, bastard sword 6 4.5, spear 6 9, horseman's mace 6 1.5, mace 7 2.5, flail 7 4, " +
        "morning star 7 4, battle axe 7 4, trident 7 6, light lance 7 10, heavy lance 8 14, glaive 8 8, guisarme 8 6, " +
        "halberd 9 5, bardiche 9 5, voulge 10 8, two-handed sword 10 6, pike 13 18, jo stick 2 3, bo stick 3 5, " +
        "javelin 4 5, horseman's pick 5 2, horseman's flail 6 2, medium lance 6 12, pick 7 4, military fork 7 7, " +
        "fauchard 8 8, fauchard-fork 8 8, ranseur 8 8, spetum 8 8, bec de corbin 9 6, Lucern hammer 9 5, partisan 9 7, " +
        "glaive-guisarme 9 8, guisarme-voulge 10 7, bill-guisarme 10 8",
    );
  });

  it.each([
    ["Broadsword", "broadsword"],
    ["sword, broad", "broadsword"],
    ["Broad Sword +1", "broadsword"],
    ["+1 Two-Handed Sword", "two-handed sword"],
    ["2H sword", "two-handed sword"],
    ["Mace, footman's", "mace"],
    ["Mace, Horseman’s", "horseman's mace"],
    ["Morningstar", "morning star"],
    ["battleaxe", "battle axe"],
    ["Long\u00a0bow", "bow"],
    ["Crossbow, heavy", "heavy crossbow"],
    ["light crossbow", "crossbow"],
    ["claws", undefined],
  ])("finds %s", (typed, name) => expect(findWeapon(typed)?.name).toBe(name));

  it.each([
    ["dagger", 1],
    ["broadsword", 2],
    ["spear", 2],
    ["mace", 3],
    ["pike", 5],
    ["bow", 1],
  ])("puts a %s in segment %i on a 1", (weapon, time) =>
    expect(brief("segments", { a: { weapon } }, [{ dice: { party: 1 } }])).toBe(`1: ${time} a:blow`),
  );

  it("has shots per round", () => {
    expect(["bow", "dagger", "dart", "heavy crossbow", "sling"].map((name) => findWeapon(name).shots)).toEqual([
      "2",
      "2",
      "3",
      "1/2",
      "1",
    ]);
  });

  it("can be replaced, and a weapon that is not in it is only a warning", () => {
    const weapons = [{ name: "Katana", factor: 4 }];
    expect(brief("individual", { a: { weapon: "katana +2" } }, [{ dice: { a: 1 } }], { weapons })).toBe("1: 5 a:blow");
    const { warnings } = accepted(
      readFightFile({ rules: "segments", weapons, combatants: [{ id: "a", weapon: "mace" }] }),
    );
    expect(warnings).toEqual([{ code: "unknownWeapon", data: { value: "mace" }, place: "combatants[0].weapon" }]);
  });
});

describe("a fight file", () => {
  const file = (more: object, a: object = {}) => ({ rules: "segments", combatants: [{ id: "a", ...a }], ...more });
  const round = (more: object) => file({ rounds: [{ dice: { party: 3 }, ...more }] });

  it("warns of an option for a side that it lacks", () => {
    const options = { surprisedOn: { Lizards: 3, lizzards: 1, foes: 2 } };
    const { warnings } = accepted(readFightFile(file({ options }, { side: "lizards" })));
    expect(warnings).toEqual([{ code: "noSuchSide", data: { value: "lizzards" }, place: "options.surprisedOn" }]);
  });

  it("is read in any letter case, with stray spaces, a byte-order mark and Windows line ends", () => {
    const typed = `\ufeff{\r\n"Rules": " Segments", "COMBATANTS": [{"Id": "a\u00a0", "Weapon Length": "6 ft"}],\r\n
      "rounds": [{"Dice": {"PARTY": "3"}, "declare": {"A": {"action": "Cast", "time": "2 Segs"}},
      "rulings": [{"after": " 3  A : Begin", "hit": "A"},]}]}`;
    const clean = {
      ...round({ declare: { a: cast("2 segment") }, rulings: [{ after: "3 a:begin", hit: ["a"] }] }),
      combatants: [{ id: "a", weaponLength: 6 }],
    };
    expect(played(typed)).toEqual(played(clean));
  });

  it("is read inside a code fence, and with full-width letters", () => {
    const typed = JSON.stringify(round({ dice: { ｐａｒｔｙ: "３" } }));
    expect(played(`\`\`\`json\n${typed}\n\`\`\`\n`)).toEqual(played(round({})));
  });

  it.each([
    ["", "The file is empty."],
    ['{"rules": "segments"\n "combatants": []}', "This is not valid JSON: a comma is missing at line 2, column 2"],
    ['{"rules": [', "This is not valid JSON: it ends too soon, at line 1, column 12."],
    ['{"rules": "osric", "rules": "osric"}', "The key “rules” is given twice: line 1, column 20."],
    ["[]", "An object with keys is needed here"],
    [{ combatants: [] }, "rules: This is missing."],
    [file({ rules: "gurps" }), "rules: The rules “gurps” are not known. The rules are: multiplexor, segments"],
    [file({ format: 2 }), "The file has format 2, which needs a newer Blow by Blow."],
    [file({ combatants: [{ id: "a" }, { id: "A" }] }), "combatants[1].id: The id “A” is repeated."],
    [file({}, { dexterty: 3 }), "combatants[0]: The key “dexterty” is not known here."],
    [file({}, { blows: "1/0" }), "combatants[0].blows: “1/0” divides by zero."],
    [file({}, { blows: 61 }), "combatants[0].blows: Blows per round must be more than 0 and at most 60, not “61”."],
    [file({}, { dexterity: "1,000" }), "combatants[0].dexterity: “1,000” could be a thousand or a decimal."],
    [
      file({ rules: "speed-chart" }, { blows: 13 }),
      "combatants[0].blows: Under speed-chart, blows must be a whole number from 1 to 12",
    ],
    [
      file({ rules: "multiplexor" }, { blows: "1/3" }),
      "combatants[0].blows: Under multiplexor, blows per round run from 0.5 to 60",
    ],
    [file({ rounds: [{}] }), "rounds[0].dice: The die for “party” is missing."],
    [round({ dice: { party: 7 } }), "rounds[0].dice.party: A die here runs from 1 to 6, so it cannot show 7."],
    [round({ dice: { party: 1, orcs: 2 } }), "rounds[0].dice.orcs: There is no side “orcs”."],
    [round({ declare: { z: "move" } }), "rounds[0].declare.z: There is nobody with the id “z”"],
    [round({ declare: { a: { target: "z" } } }), "rounds[0].declare.a.target: There is nobody with the id “z”"],
    [round({ declare: { a: cast("soon") } }), "rounds[0].declare.a.time: “soon” is not a time."],
    [round({ declare: { a: "cast" } }), "rounds[0].declare.a.time: A spell or an item needs a time"],
    [round({ declare: { a: "dance" } }), "rounds[0].declare.a.action: “dance” is not one of: attack, missile"],
    [
      round({ rulings: [{ after: "4 a:blow" }] }),
      "rounds[0].rulings[0].after: “4 a:blow” is never played in this round.",
    ],
    [round({ rulings: [{ after: "later" }] }), "rounds[0].rulings[0].after: “later” does not name an event."],
    [
      round({ rulings: [{ after: "3 a:blow", out: ["z"] }] }),
      "rounds[0].rulings[0].out: There is nobody with the id “z”",
    ],
    [round({ rulings: [{ out: ["a"] }] }), "rounds[0].rulings[0]: A ruling needs either “after” or “played”"],
  ])("names the place and the cause of fault %#", (given, message) => {
    expect(fault(given).slice(0, message.length)).toBe(message);
  });

  const crowd = (length: number, blows = 1) => Array.from({ length }, (_, i) => ({ id: `c${i}`, blows }));

  it.each([
    ["combatants", () => file({ combatants: crowd(1001) }), "combatants: There are 1001 here, and the limit is 1000."],
    ["rounds", () => file({ rounds: Array(1001).fill({}) }), "rounds: There are 1001 here, and the limit is 1000."],
    [
      "events",
      () => file({ combatants: crowd(1000, 60), rounds: Array(17).fill({}) }),
      "rounds: The fight has more than the limit of 1000000 events.",
    ],
    ["size", () => " ".repeat(50 * 1024 * 1024 + 1), "The file is larger than 50 MB."],
    ["depth", () => "[".repeat(100_000), "The file is nested more than 50 deep."],
  ])("is refused past the limit of %s", (_limit, make, message) => expect(fault(make())).toBe(message));
});
