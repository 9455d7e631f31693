import { expect, it } from "vitest";
import { GM, pageOf, viewOf } from "../../src/engine/index.ts";
import { castings } from "../../src/engine/view/stops.ts";
import { timeTags } from "../../src/ui/map/marks.ts";
import { Moves } from "../../src/ui/map/movement.ts";
import { words } from "../../tools/words.ts";
import { cast, Table } from "../engine/table.ts";

const DICE = { party: 3, foes: 2 };
const timelineOf = ({ fight }) => ({ view: viewOf(fight), page: (number) => pageOf(fight, GM, number) });

/** What the map says after these moves. */
function moved(table, who, ...feet) {
  const moves = new Moves();
  const at = (x) => ({ x, y: 0, elevation: 0 });
  let x = 0;
  for (const each of feet) {
    const movement = { method: each < 0 ? "undo" : "dragging", origin: at(x), destination: at((x += each)) };
    moves.add(timelineOf(table), who, Math.max(0, each), movement);
  }
  return moves.tags(timelineOf(table), words.say).get(who);
}

it("a ring fills from the start of a casting to its landing, in a later round too", () => {
  const table = new Table("osric", { mage: {}, orc: {} }).begin({ mage: cast(10) }, DICE);
  const done = () => castings(viewOf(table.fight)).get("mage");
  expect([done(), table.next() && done()]).toEqual([0, 0.1]);
  expect(timeTags(viewOf(table.fight), words.say).get("mage").text).toBe("R2 · Seg 2");
  expect(table.next() && done()).toBe(0.8);
});

it("those who act at the present time of an exact clock show their order", () => {
  const stats = [18, 16, 14, 14, 10].map((dexterity, i) => [`c${i}`, { dexterity, blows: 2 }]);
  const table = new Table("multiplexor", Object.fromEntries(stats)).begin({});
  const texts = () =>
    Object.keys(Object.fromEntries(stats)).map((who) => timeTags(viewOf(table.fight), words.say).get(who).text);
  expect(texts()).toEqual(["Now", "2nd", "3rd", "3rd", "4th"]);
  expect(table.next() && texts()).toEqual(["10.00 s", "Now", "2nd", "2nd", "3rd"]);
});

it("a secret spell has no ring for a player", () => {
  const { fight } = new Table("osric", { otho: {}, shaman: {} })
    .begin({ shaman: cast(4, { secret: true }) }, DICE)
    .next();
  const rings = (viewer) => [...castings(viewOf(fight, viewer)).keys()];
  expect([rings(GM), rings({ gm: false, owns: new Set(["otho"]) })]).toEqual([["shaman"], []]);
});

it("a charge allows double the feet of its segments, and a move that is taken back gives them back", () => {
  const charge = { action: "charge", target: "orc", distance: 55 };
  const table = new Table("osric", { otho: {}, orc: {} }).begin({ otho: charge }, DICE);
  expect(moved(table, "otho", 30, 25)).toEqual({ text: "55/48 ft", tone: "foe" });
  expect(moved(table, "otho", 30, 25, -25)).toEqual({ text: "30/48 ft", tone: "mine" });
  expect(moved(table, "orc", 5)).toBeUndefined();
});

it("a run of pulses allows the feet of all of them", () => {
  const table = new Table("multiplexor", { otho: {}, orc: {} }).begin({ otho: { target: "orc", distance: 20 } });
  while (!viewOf(table.fight).now.some(({ feet }) => feet)) table.next();
  expect(moved(table, "otho", 10).text).toBe("10/15 ft");
});

it("a token has its phase, and the side too if that is another's", () => {
  const table = new Table("phases", { elf: {}, orc: {}, dwarf: { side: "party" } }).begin({ elf: "missile" }, DICE);
  table.do("move", { event: "4 dwarf:blow", time: 7 });
  const tags = timeTags(viewOf(table.fight), words.say);
  expect([tags.get("orc").text, tags.get("dwarf").text]).toEqual(["Melee", "Foes: magic"]);
});
