// Random fights through the sealed form, read by a GM, by a player, and by a GM who has lost the key.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import {
  applyCommand,
  attempt,
  historyOf,
  isRevealed,
  pageOf,
  performAtTable,
  viewOf,
} from "../../src/engine/index.ts";
import { cipherOf, keyNamed } from "../../src/foundry/common/cipher.ts";
import { commandChange, Sealer } from "../../src/history/index.ts";
import { cases } from "../cases.ts";
import { Chance, randomCommand, randomCreatures, randomDice, SETS } from "../engine/random-commands.ts";
import { Table } from "../engine/table.ts";
import { asJson, StoredFight } from "./stored-fight.ts";

const KEYS = { "k.": "ab".repeat(32) };
const OTHER_KEYS = { "new.": "cd".repeat(32) };
const sealerWith =
  (keys, player = "c0") =>
  () =>
    new Sealer(
      cipherOf(
        () => keys,
        () => Object.keys(keys)[0],
      ),
      () => new Set([player]),
    );
const readWith = ({ flags }, keys) => new StoredFight(flags, undefined, sealerWith(keys));
const playersKeys = (who) => ({ [`k.${who}`]: keyNamed(KEYS, `k.${who}`) });

function allSeen(fight, foresight) {
  const viewer = { gm: false, owns: new Set(["c0"]), foresight };
  const view = viewOf(fight, viewer);
  return asJson([view, view.pages.map((number) => [pageOf(fight, viewer, number), historyOf(fight, viewer, number)])]);
}

/** The labels of secrets that have been played, or whose declaration has. */
const revealedIn = ({ history, round }) =>
  [...history, round].flatMap((each) =>
    each.events.flatMap((event) => (isRevealed(each, event) ? [event.label, each.declared[event.who]?.label] : [])),
  );

function step(chance, fight) {
  if (fight.phase !== "play" && chance.next() < 0.4) return { type: "next", dice: randomDice(chance, fight) };
  return chance.next() < 0.25 ? randomCommand(chance, fight, { types: ["declare"] }) : randomCommand(chance, fight);
}

describe.each(SETS)("under %s", (rules) => {
  test("what is stored gives no secret away, and each reader has all that is theirs", () => {
    const first = Number(process.env.FUZZ_SEED ?? 1);
    for (let seed = first; seed < first + Number(process.env.FUZZ_RUNS ?? cases(3)); seed++) {
      const chance = new Chance(seed);
      const stored = StoredFight.of(new Table(rules, {}).fight, sealerWith(KEYS));
      stored.send({ type: "join", creatures: randomCreatures(chance, rules, 4) }, "start");
      const player = readWith(stored, playersKeys("c0"));
      const revealed = new Set();
      for (let i = 0; i < 50; i++) {
        const command = step(chance, stored.fight);
        const outcome = applyCommand(stored.fight, command);
        if (i % 10 === 9) attempt(() => ({ fight: stored.send("undo") }));
        else if (!outcome.ok) continue;
        else {
          stored.write(commandChange(stored.journal, command, outcome.fight));
          assert.deepEqual(asJson(stored.fight), asJson(outcome.fight));
        }
        for (const label of revealedIn(stored.fight)) revealed.add(label);
        const text = JSON.stringify(stored.lastWrite);
        for (const [words] of text.matchAll(/Secret \d+|Guard high/g))
          assert.ok(revealed.has(words), `${words} in ${text}`);
        assert.ok(player.journal.catchUp(stored.flags));
        const foresight = chance.pick(["all", "who"]);
        assert.deepEqual(allSeen(player.fight, foresight), allSeen(stored.fight, foresight));
      }
      assert.deepEqual(readWith(stored, KEYS).fight, stored.fight);

      const keyless = readWith(stored, OTHER_KEYS);
      const { number } = keyless.fight.round;
      for (let i = 0; i < 8 && keyless.fight.round.number < number + 2; i++) {
        const { fight } = keyless;
        keyless.send(
          fight.phase === "play"
            ? { type: "next", through: "round" }
            : { type: "next", dice: randomDice(chance, fight) },
        );
        viewOf(keyless.fight);
      }
      assert.ok(keyless.fight.round.number > number);
    }
  });
});

describe("a duel with secrets", () => {
  function duel() {
    const stored = StoredFight.of(
      new Table("multiplexor", { c0: { blows: 4 }, c1: { blows: 4, side: "foes" } }).fight,
      sealerWith(KEYS),
    );
    const secret = { action: "cast", label: "Fireball", time: "16 s", target: "c0", secret: true };
    stored.send(
      { type: "squad", who: ["c1"], name: "Ambushers" },
      { type: "declare", declare: { c0: { action: "attack", target: "c1", defence: "Parry" }, c1: secret } },
      "start",
      { type: "add", label: "Pit trap", after: "3 rounds", secret: true },
      { type: "condition", who: ["c1"], label: "Cursed", lasts: "5 s", secret: true },
      { type: "extend", who: ["c1"], label: "Cursed", by: "1 s" },
      { type: "declare", declare: { c1: { action: "flee", secret: true } }, nextRound: true },
      { type: "observe", saw: { id: "r", kind: "attack", who: "c0", hit: false, secret: true } },
    );
    const use = { type: "observe", saw: { id: "u", kind: "use", who: "c1", weapon: "Fireball, at will" } };
    stored.write(commandChange(stored.journal, use, performAtTable(stored.fight, use, {})));
    const blow = stored.fight.round.events.find(({ who }) => who === "c0").id;
    stored.send({ type: "result", event: blow, note: "9 hp" });
    return stored;
  }
  const WORDS = /Fireball|at will|cast|flee|Ambushers|Parry|Pit trap|Cursed|9 hp|"hit\\":false/g;
  const wordsIn = (value) => [...new Set(JSON.stringify(value).match(WORDS))];

  test("stores none of their words until one is revealed, and a player opens only their own", () => {
    const stored = duel();
    expect([wordsIn(stored.flags), wordsIn(readWith(stored, playersKeys("c0")).fight)]).toEqual([[], ["Parry"]]);
    stored.send({ type: "next", through: "round" });
    expect(wordsIn(stored.flags)).toEqual(["Fireball", "cast"]);
  });

  test("a plain step stores nothing sealed, after a reload too", () => {
    const stored = duel();
    stored.send("next", "next", "next");
    stored.reload();
    stored.send("next");
    expect(JSON.stringify(stored.lastWrite)).not.toContain("sealed");
  });

  test("what was not touched while the key was lost opens when it is found", () => {
    const keyless = readWith(duel(), OTHER_KEYS);
    expect(keyless.fight.round.events.at(-1).label).toBe("?");
    keyless.send("next", "next");
    expect(wordsIn(readWith(keyless, { ...KEYS, ...OTHER_KEYS }).fight)).toEqual(
      expect.arrayContaining(["Fireball", "Pit trap", "Ambushers"]),
    );
  });
});

test("an earlier format's secrets are sealed in every version by its next write", () => {
  const { world } = JSON.parse(readFileSync("test/fixtures/format-3/history.json", "utf8"));
  const stored = new StoredFight(world.combats[0].flags["blow-by-blow"], undefined, sealerWith(KEYS));
  const before = asJson([...stored.journal.versions.values()]);
  expect(JSON.stringify(stored.flags)).toContain("Raiders");
  stored.send("undo");
  expect(JSON.stringify(stored.flags)).not.toMatch(/Raiders|label\\":\\"Held/);
  expect(asJson([...stored.journal.versions.values()].slice(0, -1))).toEqual(before);
});
