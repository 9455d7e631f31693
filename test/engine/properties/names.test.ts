import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { applyCommand, fold, newFight, viewOf } from "../../../src/engine/index.ts";
import { shortNames, textWidth } from "../../../src/util/index.ts";
import { accepted } from "../table.ts";
import { cases } from "../../cases.ts";

const WORDS =
  "Goblin goblin Hobgoblin Hobgoblins Captain Archer Red Dragon Drake of 1 2 12 (1) #2 A H. 龍の騎士団長 🐉".split(" ");
const anyName = fc.array(fc.constantFrom(...WORDS), { minLength: 1, maxLength: 4 }).map((words) => words.join(" "));
/** Few names among many creatures, so that most have a namesake. */
const anyRoster = fc.array(anyName, { minLength: 1, maxLength: 8 }).chain((names) => {
  const name = fc.constantFrom(...names, `${names[0]} 1`, `${names[0]} 2`);
  const creature = fc.record({ name, hidden: fc.boolean(), side: fc.constantFrom("party", "foes") });
  return fc.array(creature, { minLength: 1, maxLength: 24, size: "max" });
});
const SEEDED = { seed: 1, numRuns: cases(100) };

const withIds = (roster) => roster.map((each, i) => ({ id: `c${i}`, side: "foes", ...each }));
const after = (fight, command) => accepted(applyCommand(fight, command)).fight;
const begun = (creatures) => after(after(newFight({ id: "segments" }), { type: "join", creatures }), { type: "next" });
const namesIn = (fight, viewer?) => viewOf(fight, viewer).creatures.map(({ name }) => name);
const player = { gm: false, owns: new Set(["c0"]) };

describe("every creature can be told from every other", () => {
  it("by each viewer, in full and in every short form", () => {
    const property = fc.property(anyRoster, fc.constantFrom(4.6, 6, 6.5, 10), (roster, ems) => {
      const fight = begun(withIds(roster));
      for (const viewer of [{ gm: true }, player, { gm: false }]) {
        const names = namesIn(fight, viewer);
        expect(new Set(names.map(fold)).size).toBe(names.length);
        const short = [...shortNames(names, ems).values()];
        expect(new Set(short).size).toBe(names.length);
        expect(short.filter((name) => textWidth(name, 100) > ems * 100)).toEqual([]);
      }
    });
    fc.assert(property, SEEDED);
  });

  it("by the same name for the GM and the players, which tells nothing of the hidden", () => {
    const property = fc.property(anyRoster, (roster) => {
      const all = withIds([{ name: roster[0].name, side: "party" }, ...roster]);
      const [full, bare] = [begun(all), begun(all.filter(({ hidden }) => !hidden))];
      expect(namesIn(full, player)).toEqual(namesIn(bare, player));
      const inSight = viewOf(full).creatures.filter(({ hidden }) => !hidden);
      expect(inSight.map(({ name }) => name)).toEqual(namesIn(full, player));
    });
    fc.assert(property, SEEDED);
  });

  it("with numbers that stay when one leaves, and that still stack", () => {
    const goblins = withIds([{ name: "Goblin" }, { name: "Goblin", hidden: true }, { name: "Goblin" }]);
    const fight = after(after(begun(goblins), { type: "next", dice: { foes: 3 } }), { type: "leave", who: ["c0"] });
    expect(namesIn(fight)).toEqual(["Goblin 1", "Goblin 3", "Goblin 2"]);
    expect(viewOf(fight).creatures.map(({ like }) => like)).toEqual(["Goblin", "Goblin", "Goblin"]);
  });

  it.each([
    ["Hobgoblin Captain, Hobgoblin Archer 2, Hobgoblin", "H. Captain, H. Archer 2, Hobgoblin"],
    ["Protection from Evil, Protection from Fire", "P.f. Evil, P.f. Fire"],
    ["Giant centipede 11, Giant centipede 12", "Giant ce… 11, Giant ce… 12"],
  ])("when %s is cut short", (names, short) => {
    expect([...shortNames(names.split(", "), 6).values()].join(", ")).toBe(short);
  });
});
