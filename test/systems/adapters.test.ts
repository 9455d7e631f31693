import { describe, expect, test } from "vitest";
import { declaration, read, stats } from "../../src/engine/index.ts";
import { unknownSystem } from "../../src/systems/adapters/unknown.ts";
import { readMapping, withMapping } from "../../src/systems/mapping.ts";
import { numberFrom } from "../../src/systems/readers.ts";
import { adapterFor } from "../../src/systems/registry.ts";
import { Sheet } from "../../src/systems/sheet.ts";

const item = (name, type, system, more = {}) => ({ id: name, uuid: `Item.${name}`, name, type, system, ...more });
const weapon = (name, system, more) => item(name, "weapon", system, more);
const spell = (name, system, more) => item(name, "spell", system, more);
const own = (values, format = 1) => ({ flags: { "blow-by-blow": { stats: { format, ...values } } } });
const hp = { value: 7, max: 9 };

const ose = {
  system: { hp, scores: { dex: { value: 16, init: 1 } } },
  items: [
    weapon("Sling", { equipped: true, melee: false, missile: true, slow: false }),
    weapon("Spear", { equipped: true, melee: true, missile: true, counter: { value: 0, max: 0 } }),
    spell("Sleep", {}),
  ],
  stats: { dexterity: 16, reaction: 1, weapon: "Spear" },
  arsenal: ["Spear attack", "Sling missile blows=1", "Sleep cast"],
};

const SYSTEMS = {
  ars: {
    system: { attributes: { hp }, abilities: { dex: { value: 16 } } },
    items: [
      weapon("Long bow", { location: { state: "carried" }, attack: { speed: 8, perRound: "2/1", type: "ranged" } }),
      weapon("Falchion", { location: { state: "equipped" }, attack: { speed: "5", perRound: "3/2", type: "melee" } }),
      spell("Fireball", { castingTime: "3" }),
      spell("Identify", { castingTime: "Special" }),
      spell("Bless", { castingTime: "1 round" }),
    ],
    stats: { dexterity: 16, reaction: 1, weapon: "Falchion", speed: 5, blows: "3/2" },
    arsenal: [
      "Falchion attack speed=5",
      "Long bow missile speed=8 blows=2",
      "Fireball cast 3 segment",
      "Identify cast",
      "Bless cast 1 round",
    ],
  },
  ose,
  "ose-dev": ose,
  hyp3e: {
    system: { hp, attributes: { dex: { value: 16 } }, atkRate: "3/2" },
    items: [
      weapon("Halberd", { equipped: true, melee: true, missile: false, wc: 4, rof: "1/1" }),
      weapon("Bow", { equipped: false, melee: false, missile: true, wc: 0, rof: "1/1" }),
      spell("Sleep", {}),
    ],
    stats: { dexterity: 16, reaction: 1, weapon: "Halberd", weaponLength: 4, blows: "3/2" },
    arsenal: ["Halberd attack weaponLength=4", "Bow missile blows=1", "Sleep cast"],
  },
  adnd2e: {
    system: { attributes: { hp }, abilities: { dex: { score: 16 } } },
    items: [
      weapon("Sword +2", { equipped: true, category: "melee", speedFactor: 5, magicBonus: 2, rateOfFire: null }),
      weapon("Short bow", { equipped: false, category: "bow", speedFactor: 7, magicBonus: 0, rateOfFire: "2/1" }),
      spell("Web", { castingTime: "2" }),
    ],
    stats: { dexterity: 16, reaction: 1, weapon: "Sword +2", speed: 3 },
    arsenal: ["Sword +2 attack speed=3", "Short bow missile speed=7 blows=2", "Web cast 2 segment"],
  },
  dnd5e: {
    system: { attributes: { hp }, abilities: { dex: { value: 16, mod: 3 } } },
    items: [
      weapon("Glaive", { equipped: true, range: { reach: 3, units: "m" } }),
      weapon("Longbow", { equipped: false, range: { reach: null, units: "ft" } }),
      spell("Bless", { activation: { type: "action", value: null } }),
      spell("Shield", { activation: { type: "reaction", value: 1 } }),
      spell("Mending", { activation: { type: "minute", value: 1 } }),
      spell("Odd", { activation: { type: "special", value: null } }),
    ],
    stats: { dexterity: 16, reaction: 1, weapon: "Glaive", weaponLength: 10 },
    arsenal: [
      "Glaive attack weaponLength=10",
      "Longbow missile blows=1",
      "Bless cast 6 s",
      "Shield cast 0",
      "Mending cast 1 minute",
      "Odd cast",
    ],
  },
  pf2e: {
    system: { attributes: { hp }, abilities: { dex: { mod: 3 } } },
    items: [
      weapon("Dagger", { equipped: { carryType: "worn", handsHeld: 0 } }),
      weapon("Whip", { equipped: { carryType: "held", handsHeld: 1 }, traits: { value: ["reach"] } }),
      spell("Fear", { time: { value: "2" } }),
      spell("Heal", { time: { value: "1 to 3" } }),
      spell("Alarm", { time: { value: "10 minutes" } }),
    ],
    stats: { dexterity: 16, reaction: 1, weapon: "Whip", weaponLength: 10 },
    arsenal: ["Whip attack weaponLength=10", "Dagger attack", "Fear cast 4 s", "Heal cast", "Alarm cast 10 minute"],
  },
};

const brief = ({ name, action, time, stats: { weapon: _weapon, weaponKind: _kind, ...rest } }) =>
  [name, action, time, ...Object.entries(rest).map((entry) => entry.join("="))].filter(Boolean).join(" ");

const pathsIn = (value, path) => [
  path,
  ...(typeof value === "object" && value
    ? Object.keys(value).flatMap((key) => pathsIn(value[key], [...path, key]))
    : []),
];
const ODD = [undefined, null, "", "n/a", "1/0", "1d4", -3, 0, NaN, 1e12, true, [], [[]], {}, "x".repeat(500)];

describe.each(Object.entries(SYSTEMS))("%s", (id, { system, items, ...expected }) => {
  const adapter = adapterFor(id);
  const actor = { type: "character", system, items };

  test("reads a whole sheet", () => {
    const sheet = new Sheet(actor, adapter);
    expect(sheet.stats()).toEqual(expected.stats);
    expect(sheet.arsenal().map(brief)).toEqual(expected.arsenal);
    expect(sheet.sources()).toEqual(Object.fromEntries(Object.keys(expected.stats).map((key) => [key, "system"])));
    expect(numberFrom(adapter.hitPoints(actor))).toBe(7);
  });

  test("gives only valid stats with any field missing or odd", () => {
    const paths = [
      ...pathsIn(system, ["system"]),
      ...items.flatMap((each, i) => [...pathsIn(each.system, ["items", i, "system"]), ["items", i, "type"]]),
    ];
    for (const path of paths) {
      for (const odd of ODD) {
        const broken = structuredClone(actor);
        path.slice(0, -1).reduce((at, key) => at[key], broken)[path.at(-1)] = odd;
        const sheet = new Sheet(broken, adapter, { id: "segments" });
        expect(read(stats, sheet.stats()), path.join(".")).toEqual(sheet.stats());
        for (const { action, time = "1", stats: given } of sheet.arsenal())
          read(declaration, { action, time: time.replace(/(?<=\d)d\d+/, ""), ...given });
        expect(sheet.gear.flatMap((gear) => sheet.roll(gear) ?? [])).toEqual([]);
        expect(numberFrom(adapter.hitPoints(broken))).not.toBeNaN();
      }
    }
  });

  test("an empty sheet says nothing", () => {
    expect(new Sheet({ system: {}, items: [] }, adapter).stats()).toEqual({});
  });
});

test("monsters' attacks count without being equipped", () => {
  const claw = weapon("Claw", { equipped: false, counter: { value: 2, max: 2 } });
  const statsOf = (id, type, items) => new Sheet({ type, system: {}, items }, adapterFor(id)).stats();
  expect(statsOf("ose", "monster", [claw])).toEqual({ weapon: "Claw", blows: "2" });
  expect(statsOf("ose", "character", [claw])).toEqual({});
  expect(statsOf("pf2e", "npc", [item("Jaws", "melee", {})])).toEqual({ weapon: "Jaws" });
});

describe("the rules and our own stats", () => {
  const { system, items } = SYSTEMS.ars;
  const sheetOf = (more, rules) => new Sheet({ system, items, ...more }, adapterFor("ars"), rules && { id: rules });

  test("a speed factor is segments only where the rules count in them", () => {
    const speeds = ["segments", "osric", "individual", "count-up"].map((rules) => sheetOf({}, rules).stats().speed);
    expect(speeds).toEqual([1, 1, 5, 5]);
  });

  test("a weapon's rate is not SPD", () => {
    const sheet = sheetOf(own({ blows: 4 }), "speed-chart");
    expect(sheet.stats().blows).toBe("4");
    expect(sheetOf({}, "speed-chart").stats().blows).toBeUndefined();
    expect(sheetOf({}, "osric").stats().blows).toBe("3/2");
  });

  test("the item wins over the actor, and the actor over the system", () => {
    const sheet = sheetOf({
      ...own({ dexterity: 9, speed: 7, pace: "fast" }),
      items: [{ ...items[1], ...own({ speed: 2 }) }],
    });
    expect(sheet.stats()).toEqual({ dexterity: 9, weapon: "Falchion", speed: 2, blows: "3/2" });
    expect(sheet.sources()).toEqual({ dexterity: "actor", weapon: "system", speed: "item", blows: "system" });
  });

  test("a named weapon is looked for among the items", () => {
    expect(sheetOf(own({ weapon: "longbow" })).stats()).toMatchObject({ speed: 8, blows: "2" });
    expect(sheetOf(own({ weapon: "fist" })).stats()).toEqual({ dexterity: 16, reaction: 1, weapon: "fist" });
  });

  test("any item can be made a device, and a newer format is ignored", () => {
    const wand = (format) => item("Wand", "loot", {}, own({ action: "trigger", time: "2" }, format));
    expect(
      sheetOf({ items: [wand(1)] })
        .arsenal()
        .map(brief),
    ).toEqual(["Wand trigger 2"]);
    expect(sheetOf({ items: [wand(2)] }).arsenal()).toEqual([]);
  });
});

test("data paths read any other system", () => {
  const mapping = readMapping(
    JSON.stringify({
      dexterity: "@system.dex",
      weaponTypes: "Arm, claw",
      equipped: "state = 2, 3",
      speed: "spd",
      pace: 4,
    }),
  );
  const items = [item("Pike", "arm", { state: 1, spd: 13 }), item("Talon", "claw", { state: 3, spd: "4" })];
  const sheet = new Sheet({ system: { dex: { value: "14" } }, items }, withMapping(unknownSystem, mapping));
  expect(sheet.stats()).toEqual({ dexterity: 14, weapon: "Talon", speed: 4 });
  expect(["{", "null", "[1]"].map(readMapping)).toEqual([{}, {}, {}]);
});
