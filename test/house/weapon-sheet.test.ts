import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { attempt, findWeapon, tidy, WEAPONS } from "../../src/engine/index.ts";
import { merged, readRows } from "../../src/ui/house/table-rows.ts";
import { imported, readSheet, writeSheet } from "../../src/ui/house/table-sheet.ts";
import { weaponTable } from "../../src/ui/house/weapon-rows.ts";

const { cellsOf } = weaponTable;

const TABLE = [
  { name: "Dagger", factor: 2, feet: 1.25, shots: "2" },
  { name: "Épée, court", factor: 3, feet: 3.5 },
];

describe("the same table", () => {
  test.each(
    Object.entries({
      commas: 'Name,Factor,Feet,Shots\nDagger,2,1.25,2\n"Épée, court",3,3.5,\n',
      "semicolons and decimal commas": "Name;Factor;Feet;Shots\r\nDagger;2;1,25;2\r\nÉpée, court;3;3,5;",
      "quoted decimal commas": 'Name,Factor,Feet,Shots\rDagger,2,"1,25",2\r"Épée, court",3,"3,5"',
      "tabs, other headings and order":
        "ROF\tLength (ft)\tWEAPON\tspeed factor\n2\t1¼'\tDagger\t2\n—\t3.5 ft\tÉpée, court\t3",
      "a title, empty rows and a BOM":
        "\ufeffWeapons, speeds, and more, 1983\n\n;;;\nname;factor;feet;shots\n\nDagger;2;1.25;2\n;;;\nÉpée, court;3;3.5;\n\n",
      "spaces and trailing commas": 'Name, Factor, Feet, Shots\n Dagger, 2, 1.25, 2,\n "Épée, court", 3, 3.5, ,',
      "scientific format": "Name;Factor;Feet;Shots\nDagger;2E+00;1,25E+00;2\nÉpée, court;3;3.50e+00;",
      "a header on each page": "Name;Factor;Feet;Shots\nDagger;2;1,25;2\nName;Factor;Feet;Shots\nÉpée, court;3;3,5;",
    }),
  )("%s", (_name, text) => {
    expect(readSheet(weaponTable, text)).toMatchObject({ entries: TABLE, problems: [], ignored: [] });
  });
});

test("each row that cannot be read is named with its cause, and the others are read", () => {
  const rows = ["Title", "Name,Factor,Feet,Shots", "Axe,fast,1,", "", "Club,4,3,", ",4,3,", "Dagger,2,1,25,"];
  const { entries: weapons, problems } = readSheet(
    weaponTable,
    [...rows, "club +1,5,3,", "Pike,-1,3,", "Total,9,9,", '"Maul,9,4,', "Net,1,1,"].join("\n"),
  );
  expect(weapons).toEqual([{ name: "Club", factor: 4, feet: 3 }]);
  expect(problems.map(({ row, column, refusal }) => [row, column, refusal.code])).toEqual([
    [3, "factor", "notANumber"],
    [6, "name", "missing"],
    [7, undefined, "extraCells"],
    [8, "name", "sameEntry"],
    [9, "factor", "outOfRange"],
    [10, undefined, "totalRow"],
    [11, undefined, "unclosedQuote"],
  ]);
});

test.each([
  [" \n", "emptyFile"],
  ["Dagger,2,1", "noHeader"],
  ["Name,Factor\n,\n", "noRows"],
  ["Name,Speed,Factor\nAxe,1,4", "twoColumns"],
  ["PK\x03\x04", "workbook"],
  [`Name,Factor\n${"Axe,1\n".repeat(1001)}`, "tooMany"],
])("what is no table is refused (%#)", (text, code) => {
  expect(attempt(() => readSheet(weaponTable, text)).refusal.code).toBe(code);
});

test("an import keeps the columns that it lacks, and says which it did not use", () => {
  const { entries: weapons, columns, ignored } = readSheet(weaponTable, "Weapon,Cost,Speed\ndagger,2 gp,1\nNet,1 gp,9");
  expect(ignored).toEqual(["Cost"]);
  expect(merged(weaponTable, TABLE.map(cellsOf), weapons, columns).map(Object.values)).toEqual([
    ["dagger", "1", "1.25", "2"],
    ["Épée, court", "3", "3.5", ""],
    ["Net", "9", "0", ""],
  ]);
});

test("a spreadsheet finds no formula, number or date in an export's names and fractions", () => {
  const names = ["=SUM(A1)", "+1 axe", "@home", "3-4", "TRUE", "'tis", "a;=b"];
  const lines = writeSheet(
    weaponTable,
    names.map((name) => ({ name, factor: 1, feet: 2, shots: "1/2" })),
  ).split("\r\n");
  expect(lines.slice(1, -1)).toEqual(
    ["'=SUM(A1)", "'+1 axe", "'@home", "'3-4", "'TRUE", "''tis", '"a;=b"'].map((cell) => `${cell},1,2,0 1/2`),
  );
});

test("an export comes back the same", () => {
  expect(readSheet(weaponTable, writeSheet(weaponTable, WEAPONS)).entries).toEqual(WEAPONS);
  const names = fc
    .string({ unit: fc.constantFrom(..."='+-@\",;| 1a刀"), minLength: 1 })
    .map(tidy)
    .filter(Boolean);
  const property = fc.property(names, (name) => {
    const table = [{ name, factor: 1, feet: 0.5, shots: "4/3" }];
    expect(readSheet(weaponTable, writeSheet(weaponTable, table)).entries).toEqual(table);
  });
  fc.assert(property, { seed: 6, numRuns: 500 });
});

describe("an import", () => {
  const table = WEAPONS.map(cellsOf);
  const after = (text, replaces = false) =>
    readRows(weaponTable, imported(weaponTable, table, readSheet(weaponTable, text), replaces)).entries;

  test("keeps what it has no column for, under a new name too", () => {
    expect(findWeapon("long bow", after("Weapon;Speed factor\nLong bow;8"))).toEqual({
      name: "Long bow",
      factor: 8,
      feet: 0,
      shots: "2",
    });
  });

  test("reads a rulebook's cells", () => {
    const rows = [`Dagger\t2\t15"`, `Spear\t6-8\t5'6"`, "Broadsword\t5*\tc. 3½'", "Sling\t—\t—"];
    const read = after(["Weapon\tSpeed\tLength", ...rows].join("\n"), true);
    expect(read.map(({ factor, feet }) => `${factor} ${feet}`)).toEqual(["2 1.25", "5 3.5", "6 5.5", "0 0"]);
  });

  test("changes no weapon that it does not name, and removes none that it does", () => {
    const row = fc.tuple(fc.constantFrom(...WEAPONS), fc.constantFrom("3", "slow", "1d4", "", "3;4"));
    const rows = fc.uniqueArray(row, { minLength: 1, selector: ([weapon]) => weapon });
    const holds = fc.property(rows, fc.boolean(), (given, replaces) => {
      const text = ["Name;Factor", ...given.map(([{ name }, factor]) => `${name};${factor}`)].join("\n");
      const factors = new Map(given);
      const kept = WEAPONS.filter((weapon) => !replaces || factors.has(weapon));
      expect(after(text, replaces)).toEqual(
        kept.map((weapon) => (factors.get(weapon) === "3" ? { ...weapon, factor: 3 } : weapon)),
      );
    });
    fc.assert(holds, { seed: 4, numRuns: 50 });
  });
});
