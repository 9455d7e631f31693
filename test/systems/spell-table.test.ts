import { expect, test } from "vitest";
import { findSpell, SPELLS } from "../../src/systems/index.ts";
import { spellTable } from "../../src/ui/house/spell-rows.ts";
import { readRows } from "../../src/ui/house/table-rows.ts";
import { imported, readSheet, writeSheet } from "../../src/ui/house/table-sheet.ts";

const rows = SPELLS.map(spellTable.cellsOf);

test("every row can be read, is found by its own name and class, and comes back from an export", () => {
  expect(readRows(spellTable, rows).faults.size).toBe(0);
  expect(SPELLS.filter((spell) => findSpell(spell.name, [spell.caster ?? ""]) !== spell)).toEqual([]);
  expect(readSheet(spellTable, writeSheet(spellTable, SPELLS)).entries).toEqual(SPELLS);
});

test.each([
  ["FIRE BALL", "Fireball"],
  ["Magic Missiles*", "Magic Missile"],
  ["Color Spray", "Colour Spray"],
  ["Neutralize Poison (reversible)", "Neutralise Poison"],
  ["Cure Lt. Wounds", "Cure Light Wounds"],
  ["Silence, 15’ Radius", "Silence 15 ft Radius"],
  ["Silence", "Silence 15 ft Radius"],
  ["Prot. from Evil (10' r.)", "Protection from Evil 10 ft Radius"],
  ["Protection from Evil", "Protection from Evil"],
  ["Power Word: Stun", "Power Word Stun"],
  ["Monster Summoning 2", "Monster Summoning II"],
  ["Mage's Sword", "Murkenvain's Sword"],
  ["Floating Disc", "Tanzur's Floating Disk"],
  ["Charm Person or Mammal", "Charm Person/Mammal"],
  ["MU1.11 Sleep", "Sleep"],
  ["C3.3 Growth of Animal", "Animal Growth"],
  ["C2.6 Silence 15′ Radius", "Silence 15 ft Radius"],
  ["3 - Haste", "Haste"],
  ["Mass Hold Person", undefined],
  ["Sleep of Ages", undefined],
  ["the", undefined],
])("“%s” is %s", (written, name) => expect(findSpell(written)?.name).toBe(name));

test.each([
  ["Hold Person", [], "5 segments"],
  ["Hold Person", ["Fighter/Mage"], "3 segments"],
  ["Hold Person (MU)", ["Cleric"], "3 segments"],
  ["Hold Person", ["Cleric", "Magic-User"], "5 segments"],
  ["Hold Person", ["Cleric/Magic-User", "Magic-User"], "3 segments"],
  ["Dispel Magic", ["", "Evil high priest"], "6 segments"],
  ["MU3.06 Hold Person", [], "3 segments"],
  ["Darkness", ["Wizard"], "2 segments"],
])("%s, cast by %j, takes %s", (name, hints, time) => expect(findSpell(name, hints).time).toBe(time));

test("an import with no classes changes a spell for every class, and keeps the columns that it lacks", () => {
  const sheet = readSheet(spellTable, "Spell;Casting time\nhold person;2\nZap;1 round\nSleep;soon\n```");
  expect(sheet.problems).toMatchObject([{ row: 4, column: "time", refusal: { code: "notATime" } }]);
  expect(imported(spellTable, rows, sheet, true).map((row) => Object.values(row).join("|"))).toEqual([
    "hold person|cleric|2 segments|4 rounds + 1 round/level|out",
    "hold person|magic-user|2 segments|2 rounds/level|out",
    "Sleep||1 segment|5 rounds/level|out",
    "Zap||1 round||",
  ]);
});
