import { expect, it } from "vitest";
import { applyCommand, attempt, GM, permit, readCommand, type Viewer } from "../../src/engine/index.ts";
import { cast, Table } from "./table.ts";

const ANN: Viewer = { ...GM, gm: false, owns: new Set(["hero"]), players: new Set(["hero"]) };
const SLEEP = cast("2 s", { label: "Sleep", target: "orc", condition: { out: true } });
const table = () => new Table("multiplexor", { hero: {}, orc: {}, ogre: {} });

function verdict({ fight }: Table, declaration: object, more = {}): string {
  const command = readCommand({ type: "declare", declare: { hero: declaration }, ...more });
  const outcome = attempt(() => permit(fight, ANN, command));
  return outcome.ok ? "accepted" : `${outcome.refusal.code} ${outcome.refusal.place}`;
}

const HERS = {
  ...{
    action: "attack",
    label: "Lunge",
    target: "orc",
    time: 1,
    move: 1,
    distance: 10,
    measured: 10,
    defence: "Parry",
  },
  ...{
    secret: true,
    item: "x",
    lookUp: true,
    weapon: "mace",
    blows: 2,
    routine: "a, b",
    speed: 1,
    factor: 1,
    movement: 90,
  },
};

it("a player may declare what the panel offers, and no other field that a declaration has", () => {
  expect(verdict(table().begin(), HERS)).toBe("accepted");
  // The refusal of an unknown field lists them all, so one that is added later is tried too.
  const { refusal } = applyCommand(table().fight, { type: "declare", declare: { hero: { unknown: 1 } } });
  const others = refusal.data.keys.split(", ").filter((key) => !(key in HERS));
  expect(others).toEqual(expect.arrayContaining(["condition", "targets", "dexterity", "modifier", "dice"]));
  for (const key of others) {
    const values = [2, true, "missile", { label: "Held", out: true }, { out: true }];
    const value = values.find(
      (each) => attempt(() => readCommand({ type: "declare", declare: { a: { [key]: each } } })).ok,
    );
    expect(verdict(table().begin(), { [key]: value })).toBe(`gmOnly hero.${key}`);
  }
});

it("a player may leave in what the GM declared for her, but not change it, move it or have it twice", () => {
  const begun = table().begin({ hero: SLEEP });
  expect(verdict(begun, { ...SLEEP, target: "ogre" })).toBe("accepted");
  const refused = [
    verdict(begun, { ...SLEEP, condition: { rate: 60 } }),
    verdict(begun, { ...SLEEP, label: "Dead" }),
    verdict(begun, SLEEP, { nextRound: true }),
    verdict(begun.until("2 hero:effect"), SLEEP),
  ];
  expect(refused).toEqual(Array(4).fill("gmOnly hero.condition"));
  expect(verdict(table().begin({ hero: { dexterity: 18 } }), { action: "move", dexterity: 18 })).toBe("accepted");
});
