import { expect, it } from "vitest";
import { adapterFor, Sheet } from "../../src/systems/index.ts";

const weapon = (name, system = {}) => ({ id: name, name, type: "weapon", system: { melee: true, ...system } });
const sheet = (id, actor, rules = "phases", options?) =>
  new Sheet({ type: "character", items: [], ...actor }, adapterFor(id), { id: rules, options });
const own = (stats) => ({ "blow-by-blow": { stats: { format: 1, ...stats } } });

it("Dexterity gives the reaction where a sheet has none", () => {
  const reaction = (value, flags?) =>
    sheet("ose", { system: { scores: { dex: { value } } }, flags }, "osric").stats().reaction;
  expect([0, 3, 4, 5, 6, 15, 16, 17, 18, 19].map((each) => reaction(each) ?? 0)).toEqual([
    0, -3, -2, -1, 0, 0, 1, 2, 3, 3,
  ]);
  expect(reaction(18, own({ reaction: 0 }))).toBe(0);
  expect(reaction(10, own({ dexterity: 17 }))).toBe(2);
});

it.each([
  ["ose", { movement: { base: 120, encounter: 40 } }, [40, 120, 40]],
  ["ose", { movement: { base: 50 } }, [17, 50, 17]],
  ["hyp3e", { movement: { base: { value: 30 } } }, [30, 90, 30]],
  ["adnd2e", { attributes: { movement: { land: 12 } } }, [40, 120, 40]],
])("under %s, %j suits the round", (id, system, feet) => {
  const under = [["phases"], ["osric"], ["osric", { roundSeconds: 10 }]];
  expect(under.map((rules) => sheet(id, { system }, ...rules).stats().movement)).toEqual(feet);
});

it("an OSE weapon is slow while it is in use, and a bow has one shot", () => {
  const items = [
    weapon("Battle axe", { slow: true, equipped: true }),
    weapon("Long bow", { slow: false, melee: false, missile: true }),
  ];
  const stats = (flags?) => sheet("ose", { items, flags }).forFight();
  expect(stats().slow).toBe(true);
  expect(stats().weapons.map(({ slow, blows }) => [slow, blows])).toEqual([
    [true, undefined],
    [undefined, undefined],
  ]);
  expect(stats(own({ slow: true })).weapons.map(({ slow }) => slow)).toEqual([true, true]);
});

it("an OSE monster's routine is slow only if all its parts are", () => {
  const slow = (...parts) =>
    sheet("ose", {
      type: "monster",
      items: parts.map((each, i) => weapon(`Limb ${i}`, { slow: each, pattern: "red" })),
    }).stats().slow;
  expect([slow(true, true), slow(true, false)]).toEqual([true, undefined]);
});
