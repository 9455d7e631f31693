// Invented creatures, with the habits of the systems' own compendia.
import { describe, expect, test } from "vitest";
import {
  adapterFor,
  creatureFigures,
  readMapping,
  Sheet,
  unknownSystem,
  withMapping,
} from "../../src/systems/index.ts";
import { played } from "../engine/table.ts";

const item = (name, type, system = {}) => ({ id: name.replace(/\W/g, ""), name, type, system });
const sheetOf = (id, type, items, more = {}, rules = "segments") =>
  new Sheet({ type, system: {}, items, ...more }, adapterFor(id), { id: rules });
const kinds = (sheet) => sheet.arsenal().map(({ name, action }) => `${name} ${action}`);

/** The blows of round 1 as the engine plays them, with nothing declared or with one of the sheet's weapons. */
function blows(sheet, weapon) {
  const { action, stats } = sheet.arsenal().find(({ name }) => name === weapon) ?? {};
  const rounds = [{ dice: { party: 3 }, declare: weapon && { a: { action, ...stats } } }];
  const { events } = played({ rules: "segments", combatants: [{ id: "a", sheet: sheet.stats() }], rounds }).round;
  return events.map(({ action, label }) => (action === "missile" ? `${label}!` : label)).join(" ");
}

describe("dnd5e", () => {
  const arm = (name, range, system = {}, activation = "action") =>
    item(name, "weapon", {
      equipped: true,
      type: { value: "natural" },
      activities: { a: { type: "attack", activation: { type: activation }, attack: { type: { value: range } } } },
      ...system,
    });
  const feat = (name, text = "") => item(name, "feat", { description: { value: `<p>${text}</p>` } });
  const arms = [arm("Spur", "melee"), arm("Beak", ""), arm("Hooves", "melee"), arm("Beak Dart", "ranged")];
  const beast = (text, more) =>
    sheetOf("dnd5e", "npc", [feat("Multiattack", text), feat("Necks", "It has three necks."), ...arms], more);

  test.each([
    ["It can honk. It then makes three attacks: one with its beak and two with its spurs.", "Beak Spur Spur"],
    ["The [[lookup @name]]{bird} makes one [[/item .Beak]] attack and 2 [[/item Spur]] attacks.", "Beak Spur Spur"],
    ["It makes three beak dart attacks or two [[/item .Beak]]{beak} attacks.", "Beak Beak"],
    ["It makes two attacks, using Beak Dart or Hooves in any combination.", "Hooves Hooves"],
    ["It makes two attacks: one with its hoof and one with its beak or three with its beak darts.", "Hooves Beak"],
    [
      "It makes either two melee attacks - one with its beak and one with its spur - or two ranged attacks.",
      "Beak Spur",
    ],
    ["It makes two Beak attacks. It can replace one attack with a Spur attack.", "Beak Beak"],
    ["It makes two Beak attacks, or it makes four Beak attacks if it is hasted.", "Beak Beak"],
    ["It makes two Beak attacks, uses Hooves, and makes one Spur attack.", "Beak Beak Spur"],
    ["It makes two beak attacks. If it is aloft, it can also make a spur attack.", "Beak Beak Spur"],
    ["It makes two attacks, only one of which can be with its spur.", "Beak Beak"],
    ["It makes as many beak attacks as it has necks.", "Beak Beak Beak"],
    ["It attacks with its hooves twice.", "Hooves Hooves"],
  ])("%s", (text, names) => {
    expect([blows(beast(text)), beast(text).doubt().kind]).toEqual([names, "guess"]);
  });

  test("each weapon brings its own routine, or one blow", () => {
    const sheet = beast("It makes one beak attack and two spur attacks. Alternatively, it can use Beak Dart twice.");
    const each = ["Spur", "Beak Dart", "Hooves"].map((name) => blows(sheet, name));
    expect(each).toEqual(["Beak Spur Spur", "Beak Dart! Beak Dart!", "Hooves"]);
  });

  test("says what it guessed from, or that it could read nothing, until someone settles it", () => {
    expect(beast("It makes two [[/item .Beak]] attacks.").doubt().prose).toBe("It makes two Beak attacks.");
    for (const prose of ["It makes 1d4 beak attacks.", "It makes a number of attacks.", "Er greift zweimal an."])
      expect(beast(prose).doubt()).toEqual({ kind: "unread", prose });
    expect(sheetOf("dnd5e", "npc", []).doubt()).toEqual({ kind: "unread" });
    expect(sheetOf("dnd5e", "npc", arms).doubt()).toBeUndefined();
    const flags = { "blow-by-blow": { stats: { format: 1, blows: "2" } } };
    expect(beast("It makes 1d4 beak attacks.", { flags }).doubt()).toBeUndefined();
  });

  test("a weapon's kind is its attack's, and a legendary action is not the usual weapon", () => {
    const sheet = sheetOf("dnd5e", "npc", [
      arm("Buffet", "melee", {}, "legendary"),
      arm("Ballista", "", { type: { value: "siege" } }),
      arm("Coil", "melee", { type: { value: "martialR" } }),
      arm("Glob", "", { range: { value: 30 } }),
      { ...arm("Chill", "melee"), type: "feat" },
    ]);
    expect(kinds(sheet)).toEqual(["Coil attack", "Ballista missile", "Glob missile", "Chill attack", "Buffet attack"]);
  });

  test("a bow alone shoots once a round, or as often as Extra Attack allows", () => {
    const [bow, crossbow] = [
      arm("Longbow", "ranged"),
      arm("Heavy Crossbow", "ranged", { properties: new Set(["lod"]) }),
    ];
    const hero = (...items) => blows(sheetOf("dnd5e", "character", items));
    const [extra, fighter] = [feat("Extra Attack"), item("Fighter", "class", { levels: 11 })];
    expect([hero(bow), hero(bow, extra), hero(crossbow, extra)]).toEqual([
      "Longbow!",
      "Longbow! Longbow!",
      "Heavy Crossbow!",
    ]);
    expect(hero(arms[0], extra, fighter)).toBe("Spur Spur Spur");
  });

  test("a weapon with a name of its own is as slow as its base item", () => {
    const named = arm("Last Word", "melee", { type: { value: "martialM", baseItem: "greatsword" } });
    expect(sheetOf("dnd5e", "character", [named], {}, "individual").stats()).toMatchObject({
      speed: 10,
      weaponLength: 6,
    });
  });
});

test("ose: attacks of one colour are a routine, and the longest close one is usual", () => {
  const attack = (name, max, pattern, missile = false) =>
    item(name, "weapon", { pattern, counter: { max }, melee: !missile, missile });
  const monster = (...items) => sheetOf("ose", "monster", items);
  const [claw, bite, stamp] = [attack("Claw", 2, "green"), attack("Bite", 1, "green"), attack("Stamp", 1, "red")];
  const cat = monster(stamp, attack("Quill", 4, "green", true), claw, bite);
  expect([undefined, "Stamp", "Quill"].map((name) => blows(cat, name))).toEqual([
    "Claw Claw Bite",
    "Stamp",
    "Quill! Quill! Quill! Quill!",
  ]);
  expect(blows(monster(stamp, bite))).toBe("Bite");
  expect(blows(monster(attack("Club", 1, "transparent"), attack("Axe", 1, "transparent")))).toBe("Club");
});

test("pf2e: a strike gives its range and reach, and what a monster carries is no strike", () => {
  const strike = (name, traits, more) => item(name, "melee", { traits: { value: traits }, ...more });
  const sheet = sheetOf("pf2e", "npc", [
    item("Spear", "weapon", { equipped: { carryType: "held", handsHeld: 1 } }),
    strike("Burr", [], { weaponType: { value: "ranged" } }),
    strike("Spear", ["thrown-20"]),
    strike("Spit", [], { range: { increment: null, max: 30 } }),
    strike("Beak", ["reach-15"]),
  ]);
  expect(kinds(sheet)).toEqual(["Beak attack", "Burr missile", "Spear missile", "Spit missile"]);
  expect(sheet.stats().weaponLength).toBe(15);
  const dagger = item("Dagger", "weapon", { range: null, traits: { value: ["thrown-10"] } });
  expect(kinds(sheetOf("pf2e", "character", [dagger]))).toEqual(["Dagger attack"]);
});

test("adnd2e: a creature's attacks are a list of its own", () => {
  const attacks = [
    { name: "Boulder", count: 1, type: "ranged" },
    { name: "Fist", count: 2, type: "melee" },
    { name: "Bite", count: 1, type: "melee" },
  ];
  const sheet = sheetOf("adnd2e", "creature", [], { system: { attacks } });
  expect([blows(sheet), blows(sheet, "Boulder")]).toEqual(["Fist Fist Bite", "Boulder!"]);
});

describe("hit points, movement, morale, level and a spell's duration", () => {
  const hp = { value: 7, max: 9 };
  const spell = (system) => [item("Ward", "spell", system)];
  const lasting = { duration: "1 round/level" };
  const base = { hitPoints: 7, maxHitPoints: 9 };
  const boosted = { hitPoints: 10, temporaryHitPoints: 3, maxHitPoints: 9 };
  const temporary = { ...hp, temp: 3 };

  test.each([
    ["ars", { attributes: { hp }, movement: "12" }, { ...base, movement: 120 }, lasting, undefined],
    ["ars", { attributes: { hp, movement: { value: 90 } } }, { ...base, movement: 90 }, lasting, undefined],
    [
      "ose",
      { hp, movement: { base: 120 }, details: { morale: 8, level: 3 } },
      { ...base, movement: 40, morale: 8, casterLevel: 3 },
      lasting,
      "1 round/level",
    ],
    [
      "hyp3e",
      { hp: { ...hp, tempHp: 3 }, movement: { base: { value: 40 } }, morale: 9, ca: 2 },
      { ...boosted, movement: 40, morale: 9, casterLevel: 2 },
      lasting,
      "1 round/level",
    ],
    [
      "adnd2e",
      { attributes: { hp, movement: { land: 0, swim: 18 } }, details: { morale: 12 } },
      { ...base, movement: 180, morale: 12 },
      lasting,
      "1 round/level",
    ],
    [
      "dnd5e",
      { attributes: { hp: temporary, movement: { walk: 9, units: "m" }, spell: { level: 5 } } },
      { ...boosted, movement: 30, casterLevel: 5 },
      { duration: { value: "10", units: "minute" } },
      "10 minute",
    ],
    [
      "pf2e",
      { attributes: { hp: temporary, speed: { total: 25 } }, details: { level: { value: 4 } } },
      { ...boosted, movement: 25, casterLevel: 4 },
      { duration: { value: "1 minute" } },
      "1 minute",
    ],
  ])("of %s", (id, system, figures, ward, duration) => {
    expect(creatureFigures({ system }, adapterFor(id))).toEqual(figures);
    expect(new Sheet({ system, items: [] }, adapterFor(id)).stats().movement).toBe(figures.movement);
    expect(sheetOf(id, "npc", spell(ward)).arsenal()[0].duration).toBe(duration);
  });

  test("by data paths", () => {
    const paths = {
      hitPoints: "a",
      temporaryHitPoints: "b",
      maxHitPoints: "c",
      movement: "d",
      morale: "e",
      casterLevel: "f",
    };
    const adapter = withMapping(unknownSystem, readMapping(JSON.stringify({ ...paths, duration: "lasts" })));
    const actor = { system: { a: 7, b: "3", c: 9, d: { value: 60 }, e: 8, f: 2 }, items: spell({ lasts: "2 turns" }) };
    expect(creatureFigures(actor, adapter)).toEqual({ ...boosted, movement: 60, morale: 8, casterLevel: 2 });
    expect(new Sheet(actor, adapter).arsenal()[0].duration).toBe("2 turns");
  });
});

describe("sheets as importers and people fill them in", () => {
  const pike = item("Pike", "weapon", { equipped: false, type: { value: "martialM" } });
  const knife = item("Knife", "weapon", { equipped: true, type: { value: "simpleM" } });
  const multiattack = (type) =>
    item("Multiattack", type, { equipped: true, description: { value: "It makes 2 pike attacks." } });

  test.each([
    ["is not equipped", [multiattack("feat"), pike]],
    ["is not the one equipped", [multiattack("feat"), pike, knife]],
    ["is filed beside it", [multiattack("weapon"), { ...pike, system: { ...pike.system, equipped: true } }]],
  ])("Multiattack counts when its weapon %s", (_case, items) => {
    expect(blows(sheetOf("dnd5e", "npc", items))).toBe("Pike Pike");
  });

  test("a close weapon in Hyperborea has its own attack rate, unless it is for throwing", () => {
    const paws = (missile) => item("Paws", "weapon", { melee: true, missile, equipped: true, rof: "2/1" });
    expect([false, true].map((missile) => blows(sheetOf("hyp3e", "npc", [paws(missile)])))).toEqual([
      "Paws Paws",
      "Paws",
    ]);
  });

  test.each([
    ["ars", { castingTime: "3 (see text)" }, "3 segment"],
    ["ars", { castingTime: "2d6 hours" }, "2d6 hour"],
    ["pf2e", { time: { value: "2 (up to 3 at higher rank)" } }, "4 s"],
    ["pf2e", { time: { value: "1 or more" } }, "2 s"],
    ["dnd5e", { activation: { type: "reactiondamage", value: 1 } }, "0"],
  ])("under %s, a spell of %j takes %s", (id, system, time) => {
    expect(sheetOf(id, "npc", [item("Zap", "spell", system)]).arsenal()[0].time).toBe(time);
  });
});
