import { describe, expect, test } from "vitest";
import { attempt, perform } from "../../src/engine/index.ts";
import { amendment } from "../../src/history/index.ts";
import { Table } from "../engine/table.ts";
import { StoredFight } from "./stored-fight.ts";

const ROSTER = { ada: { blows: 2, dexterity: 18 }, orc: { blows: 2, dexterity: 9 } };
const hit = (note) => ({ type: "next", hit: true, note });
const sleep = { type: "out", who: ["orc"], reason: "asleep" };
const nextRound = { type: "next", through: "round" };
const refusalOf = (stored, command) => attempt(() => ({ fight: stored.send(command) })).refusal?.code;
const notes = ({ round }) => round.events.flatMap(({ note }) => note ?? []);

function begun(rules = "multiplexor") {
  const stored = StoredFight.of(new Table(rules, ROSTER).fight);
  stored.send("start");
  return stored;
}

describe("Undo and Redo", () => {
  test("go through each command in turn, and refuse at either end", () => {
    const stored = StoredFight.of(new Table("multiplexor", ROSTER).fight);
    const fights = [stored.fight, ...["start", hit("3 hp"), sleep, nextRound].map((each) => stored.send(each))];
    for (const fight of fights.toReversed().slice(1)) expect(stored.send("undo")).toEqual(fight);
    expect(refusalOf(stored, "undo")).toBe("nothingToUndo");
    stored.reload();
    for (const fight of fights.slice(1)) expect(stored.send("redo")).toEqual(fight);
    expect(refusalOf(stored, "redo")).toBe("nothingToRedo");
  });

  test("a new command leaves nothing to redo", () => {
    const stored = begun();
    stored.send(hit("3 hp"), "undo", sleep);
    expect(refusalOf(stored, "redo")).toBe("nothingToRedo");
  });

  test("a plain Next after Undo does not bring the undone ruling back", () => {
    expect(notes(begun().send(hit("3 hp"), "undo", "next"))).toEqual([]);
  });

  test("an amendment is not a step of Undo", () => {
    const stored = begun();
    const before = stored.fight;
    const renamed = perform(stored.send(hit("3 hp")), { type: "edit", edit: { orc: { name: "Grishnak" } } });
    stored.write(amendment(stored.journal, renamed));
    expect([stored.send("undo"), stored.send("redo")]).toEqual([before, renamed]);
  });

  test("the last 120 commands stay, and older ones are dropped", () => {
    const stored = begun();
    const fights = Array.from({ length: 200 }, () => stored.send("next"));
    expect(stored.journal.versions.size).toBeLessThan(130);
    expect(new StoredFight(stored.flags).journal.versions.size).toBe(stored.journal.versions.size);
    stored.reload();
    for (const fight of fights.toReversed().slice(1, 121)) expect(stored.send("undo")).toEqual(fight);
  });
});

describe("Back", () => {
  test("returns to the stop before, with what was ruled there", () => {
    const stored = begun();
    const left = stored.send("next", { type: "out", who: ["ada"] }, { type: "in", who: ["ada"] });
    stored.send("next", sleep);
    expect(stored.send("back")).toEqual(left);
  });

  test("does nothing at the first stop", () => {
    const stored = begun();
    const { head } = stored.journal;
    stored.send("back", "backRound");
    expect(stored.journal.head).toBe(head);
  });

  test("by a round returns to the first stop of the round before", () => {
    const stored = begun();
    const opening = stored.send(nextRound);
    expect(stored.send("next", "next", nextRound, "next", "backRound")).toEqual(opening);
  });

  test("and then Next gives each stop back as it was left", () => {
    const stored = begun();
    const stops = [stored.send(hit("3 hp")), stored.send(hit("5 hp"), sleep)];
    expect(notes(stored.send("back", "back"))).toEqual([]);
    expect([stored.send("next"), stored.send("next")]).toEqual(stops);
  });

  test("and then a new ruling drops the later ones, until it is undone", () => {
    const stored = begun();
    const furthest = stored.send(hit("3 hp"), hit("5 hp"));
    expect(notes(stored.send("back", "back", hit("1 hp"), "next"))).toEqual(["1 hp"]);
    expect(stored.send("undo", "undo", "next", "next")).toEqual(furthest);
  });

  test("and then a new ruling keeps the dice and declarations of the next round", () => {
    const stored = begun("segments");
    const dice = { party: 6, foes: 1 };
    stored.send({ type: "next", dice: { party: 2, foes: 3 } }, nextRound);
    stored.send({ type: "declare", declare: { ada: { action: "cast", time: "3" } } }, { type: "next", dice });
    const { round } = stored.send("back", "back", hit("3 hp"), nextRound);
    expect(round).toMatchObject({ number: 2, dice, declared: { ada: { action: "cast" } } });
  });

  test("marks the revision, so that a command sent before it is known to be stale", () => {
    const stored = begun();
    const links = () => ({ ...stored.journal.head, value: undefined });
    stored.send("next", { type: "edit", edit: { orc: { name: "Grishnak" } } });
    expect(links()).toMatchObject({ revision: 3, moved: 2, rewound: 0 });
    stored.send("back");
    expect(links()).toMatchObject({ revision: 4, moved: 4, rewound: 4 });
  });
});
