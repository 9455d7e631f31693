// Faults that tables report against combat trackers, each with its right outcome.
import { describe, expect, test } from "vitest";
import { GENERATIONS } from "../host/harness/index.ts";
import {
  api,
  calls,
  combatOf,
  combatWrites,
  count,
  declare,
  events,
  idFor,
  now,
  openTable,
  seat,
  seatUnseen,
  stored,
  viewOf,
  warnings,
  worldData,
} from "./seats.ts";

const dice = (party, foes) => ({ type: "next", dice: { party, foes } });
const remove = async (gm, ...names) => combatOf(gm).deleteEmbeddedDocuments("Combatant", names.map(idFor));
const cards = (client, text) => client.game.messages.filter(({ content }) => content.includes(text)).length;

describe.each(GENERATIONS)("generation %i", (generation) => {
  test("hidden creatures leave no trace on a player's page", async () => {
    const heroes = [
      { name: "Anna", owner: "ann", stats: { dexterity: 18 } },
      { name: "Boris", owner: "bob", stats: { dexterity: 9 } },
      { name: "Masked", actor: "Zarkon", stats: { dexterity: 3 } },
    ];
    const assassin = { name: "Assassin", hidden: true, stats: { dexterity: 12 } };
    const open = (creatures) =>
      seat({
        generation,
        creatures,
        rules: "multiplexor",
        users: ["gm", "ann", "bob"],
        settings: { askEachRound: true },
      });
    const [without, within] = [await open(heroes), await open([...heroes, assassin])];
    const page = ({ ann }) => [
      ann.document.body.innerHTML.replace(/ data-message-id="\w+"/g, ""),
      ann.record.sounds.length,
    ];
    const agree = () => {
      expect(page(within)).toEqual(page(without));
      expect(JSON.stringify([page(within), viewOf(within.ann)])).not.toMatch(/Assassin|Hex|Zarkon/);
    };
    const both = async (method) => {
      for (const table of [without, within]) await table.press(table.gm, method);
      agree();
    };

    expect(viewOf(within.ann).creatures.map(({ name }) => name)).toEqual(["Anna", "Boris"]);
    expect(within.ann.ui.combat.element.innerHTML).not.toContain("Masked");
    await within.must(within.gm, declare("Assassin", { action: "cast", label: "Hex", time: 3, target: idFor("Anna") }));
    agree();
    await both("startCombat");
    await both("nextTurn");
    await both("nextTurn");
    expect([now(within.gm), now(within.ann)]).toEqual(["0 Assassin:begin", "0 Boris:blow"]);
    await within.press(within.gm, "nextTurn");
    agree();
    await both("nextTurn");

    await combatOf(within.gm).combatants.get(idFor("Assassin")).token.update({ hidden: false });
    await within.world.settle();
    expect(events(within.ann, "coming")).toEqual(["3 Assassin:effect"]);
    expect(within.ann.ui.combat.element.textContent).toContain("Hex");
  });

  test("a player who ends their blow behind a hidden creature neither skips it nor learns of it", async () => {
    const creatures = [
      { name: "Assassin", hidden: true, stats: { dexterity: 18 } },
      { name: "Anna", owner: "ann" },
      { name: "Orc", stats: { dexterity: 3 } },
    ];
    const { gm, ann, press } = await seatUnseen({ generation, creatures, rules: "multiplexor" });
    await press(gm, "startCombat");
    await press(ann, "nextTurn");
    expect([now(gm), now(ann), warnings(ann)]).toEqual(["0 Assassin:blow", "0 Orc:blow", []]);
    await press(gm, "nextTurn");
    expect(now(gm)).toBe("0 Orc:blow");
  });

  test("the marker does not jump when the roster changes", async () => {
    const creatures = [
      { name: "Goblin1" },
      { name: "Goblin2" },
      { name: "Fighter", owner: "ann", stats: { blows: 2 } },
    ];
    const { world, gm, ann, must, press } = await seat({
      generation,
      creatures,
      rules: "multiplexor",
      background: ["ann"],
    });
    await press(gm, "startCombat");
    await press(gm, "nextTurn", 3);
    const told = calls(gm);
    await remove(gm, "Goblin1", "Goblin2");
    await combatOf(gm).createEmbeddedDocuments("Combatant", [{ _id: idFor("AWolf"), name: "Wolf" }], { keepId: true });
    await world.settle();
    for (const client of [gm, ann]) {
      const { turns, turn, combatant } = combatOf(client);
      expect([now(client), combatant.name, turns[turn].name]).toEqual(["10 Fighter:blow", "Fighter", "Fighter"]);
    }
    expect([calls(gm), events(gm, undefined, "AWolf")]).toEqual([told, []]);

    await remove(gm, "Fighter");
    await world.settle();
    expect([combatOf(ann).round, now(ann)]).toEqual([2, "0 Wolf:blow"]);
    await must(gm, { type: "undo" });
    expect(
      viewOf(gm)
        .creatures.filter(({ left }) => !left)
        .map(({ name }) => name),
    ).toEqual(["Wolf"]);
    await remove(gm, "AWolf");
    await world.settle();
    const { round } = combatOf(gm);
    await press(gm, "nextTurn");
    expect([combatOf(ann).round, combatOf(ann).combatant, warnings(gm)]).toEqual([round + 1, null, []]);
  });

  describe.each(["another GM", "the same GM in two tabs"])("with %s", (kind) => {
    test.each(["the player", "the GM"])("nothing runs twice when %s is first to end the same blow", async (first) => {
      const creatures = [
        { name: "Mage", owner: "ann", stats: { dexterity: 18 } },
        { name: "Anna", owner: "ann", stats: { dexterity: 17 } },
        { name: "Orc", stats: { blows: 4 } },
      ];
      const users = ["gm", "ann", "bob", "cy", "di", ...(kind === "another GM" ? ["gm2"] : [])];
      const { world, gm, gm2, ann, must, press } = await seatUnseen({
        generation,
        creatures,
        users,
        rules: "multiplexor",
      });
      const other = gm2 ?? (await world.connect("gm"));
      await must(ann, declare("Mage", { action: "cast", label: "Sleep", time: 2 }));
      await press(gm, "startCombat");
      const late = first === "the player" ? other : ann;
      /** Both press at once. Gives the stop that they reach, the number of writes, and what the later one is told. */
      async function race() {
        const [writes, told] = [combatWrites(world).length, warnings(late).length];
        late.hold("outgoing");
        const pressed = [combatOf(ann).nextTurn(), combatOf(other).nextTurn()];
        await world.settle();
        late.release();
        await world.advance(3000);
        await Promise.all(pressed);
        return [now(gm), combatWrites(world).length - writes, ...warnings(late).slice(told)];
      }
      const movedOn = "The fight had already moved on, so that was not done.";

      await press(gm, "nextTurn");
      expect(now(ann)).toBe("0 Anna:blow");
      expect(await race()).toEqual(["0 Orc:blow", 1, movedOn]);

      await press(gm, "nextTurn");
      expect(now(ann)).toBe("2 Mage:effect");
      const landings = world.clients.map((client) => count(client, "blowByBlow.landing"));
      // A player's Done on a landing is only remembered, so the GM's Next is still wanted.
      expect(await race()).toEqual(first === "the player" ? ["5 Orc:blow", 2] : ["5 Orc:blow", 1, movedOn]);
      expect(cards(ann, "Sleep")).toBe(1);
      expect(landings.map(({ length }) => length)).toEqual(world.clients.map(() => 1));
      expect(calls(other)).toEqual([]);

      await gm.disconnect();
      const next = combatOf(other).nextTurn();
      await world.advance(3000);
      await next;
      expect([now(ann), cards(ann, "Sleep"), calls(other)]).toEqual(["10 Orc:blow", 1, []]);
    });
  });

  test("going back restores everything, and going forward repeats nothing", async () => {
    const creatures = [{ name: "Mage", owner: "ann" }, { name: "Orc" }];
    const { world, gm, ann, must, press } = await seatUnseen({ generation, creatures, rules: "segments" });
    await press(gm, "startCombat");
    const start = stored(world);
    await press(gm, "previousTurn");
    expect(stored(world)).toEqual(start);

    await must(ann, declare("Mage", { action: "cast", label: "Web", time: 2 }));
    await must(gm, dice(3, 2));
    await press(gm, "nextTurn", 2);
    const look = () => ({ ...viewOf(gm), revision: 0, time: ann.game.time.worldTime });
    const before = look();
    await press(gm, "nextTurn");
    await must(ann, declare("Mage", { action: "missile", weapon: "sling" }));
    world.queueDice(6, 1);
    await press(gm, "nextTurn", 2);
    const [after, told, messages] = [look(), calls(gm), ann.game.messages.size];
    expect([before.time, after.time, after.page.dice]).toEqual([24, 90, { party: 6, foes: 1 }]);

    await press(gm, "previousTurn", 3);
    expect(look()).toEqual(before);
    world.queueDice(2, 2);
    await press(gm, "nextTurn", 3);
    expect([look(), calls(gm), ann.game.messages.size]).toEqual([after, told, messages]);

    // Even after a change of mind, the dice and the declarations ahead are kept.
    await press(gm, "previousTurn", 3);
    await must(gm, { type: "result", event: before.page.events[0].id, hit: false });
    await press(gm, "nextTurn", 3);
    expect([look(), calls(gm), ann.game.messages.size]).toEqual([{ ...after }, told, messages]);
  });

  test("a player may end their own blow and nobody else's, and needs a GM", async () => {
    const creatures = [
      { name: "Orc", stats: { dexterity: 18 } },
      { name: "Anna", owner: "ann" },
    ];
    const { world, gm, ann, ask, press } = await seatUnseen({ generation, creatures, rules: "multiplexor" });
    await press(gm, "startCombat");
    const refused = async (command) => (await ask(ann, command)).refusal?.code;
    expect(await refused({ type: "next" })).toBe("notYourBlow");
    expect(await refused({ type: "next", events: [viewOf(ann).now[0].id] })).toBe("notYours");
    expect(await refused({ type: "hold", event: viewOf(ann).now[0].id })).toBe("notYours");
    expect(await refused(declare("Orc", { action: "none" }))).toBe("notYours");
    for (const type of ["undo", "back", "timeline", "rollSurprise"]) expect(await refused({ type })).toBe("gmOnly");
    expect(await refused({ type: "out", who: [idFor("Orc")] })).toBe("gmOnly");

    const before = stored(world);
    const claim = { topic: "ask", id: "x", combat: idFor("fight"), seen: 99, user: idFor("gm"), sender: idFor("gm") };
    for (const message of [
      null,
      "next",
      { topic: "ask" },
      { ...claim, command: { type: "next" } },
      { ...claim, id: "y", command: 7 },
    ]) {
      ann.game.socket.emit("module.blow-by-blow", message);
    }
    await world.settle();
    expect(stored(world)).toEqual(before);

    await press(gm, "nextTurn");
    await press(ann, "nextTurn");
    expect([combatOf(ann).round, now(ann), warnings(ann)]).toEqual([2, "0 Orc:blow", []]);
    await press(gm, "nextTurn");

    gm.hold();
    const unanswered = api(ann).send(declare("Anna", { action: "move" }));
    await world.advance(20_000);
    expect((await unanswered).message).toBe(
      "The GM's browser has not answered. Look at the timeline before you try again.",
    );
    await gm.disconnect();
    await world.settle();
    const left = stored(world);
    await press(ann, "nextTurn");
    expect([warnings(ann), stored(world)]).toEqual([
      ["A GM needs to be connected for that. Nothing was changed."],
      left,
    ]);
  });

  test("a request that the GM's reload cut off is carried out once afterwards", async () => {
    const { world, gm, ann, press } = await seatUnseen({
      generation,
      creatures: [{ name: "Anna", owner: "ann", stats: { blows: 4 } }],
      rules: "multiplexor",
    });
    await press(gm, "startCombat");
    gm.hold();
    const ending = combatOf(ann).nextTurn();
    await world.settle();
    await gm.disconnect();
    await world.settle();
    await gm.reload();
    await ending;
    expect([now(ann), warnings(ann)]).toEqual(["5 Anna:blow", []]);
  });

  test("state is kept by combatant, whatever its token or actor", async () => {
    const goblins = [1, 2, 3, 4, 5, 6].map((n) => ({ name: `Goblin ${n}`, actor: "Goblin" }));
    const twins = ["Twin A", "Twin B"].map((name) => ({ name, actor: "Twin", actorLink: true, owner: "ann" }));
    const { world, gm, ann, must, press } = await seat({
      generation,
      creatures: [...goblins, ...twins, { name: "Ghost" }],
      background: ["gm"],
      rules: "segments",
    });
    await combatOf(gm).createEmbeddedDocuments("Combatant", [{ name: "Pit trap" }]);
    await gm.game.actors.get(idFor("Ghost")).delete();
    await press(gm, "startCombat");
    await must(gm, declare("Goblin 1", { action: "cast", time: 4 }));
    await must(ann, declare("Twin A", { move: 2 }));
    await must(gm, dice(4, 2));
    await press(gm, "nextTurn");
    const goblin = (n) => combatOf(gm).combatants.get(idFor(`Goblin ${n}`));
    await goblin(2).actor.update({ "system.hp": 3 });
    await goblin(3).actor.toggleStatusEffect("dead", { active: true });
    await world.settle();

    expect(events(gm, "lost")).toEqual(["2 Goblin 3:blow"]);
    expect(events(gm, "coming").slice(-5)).toEqual([
      "2 Ghost:blow",
      "2 Pit trap:blow",
      "4 Twin B:blow",
      "6 Goblin 1:effect",
      "6 Twin A:blow",
    ]);
    const before = [viewOf(gm), viewOf(ann)];
    await Promise.all([gm.reload(), ann.reload()]);
    await world.settle();
    expect([viewOf(gm), viewOf(ann)]).toEqual(before);
    for (const name of ["Ghost", "Pit trap"])
      expect(ann.ui.combat.element.querySelector(".blow").textContent).toContain(name);

    await must(gm, { type: "undo" });
    expect([goblin(3).isDefeated, events(gm, "lost")]).toEqual([false, []]);
    await must(gm, { type: "redo" });
    expect([goblin(3).isDefeated, events(gm, "lost")]).toEqual([true, ["2 Goblin 3:blow"]]);
  });

  test("an update storm costs one small write a command, and redraws little", async () => {
    const creatures = Array.from({ length: 100 }, (_, i) => ({
      name: `C${i}x`,
      actor: "Soldier",
      disposition: i % 2 ? 1 : -1,
      stats: { blows: 3 },
    }));
    const { world, gm, ann, must, press } = await seat({
      generation,
      creatures,
      rules: "individual",
      background: ["gm"],
    });
    await press(gm, "startCombat");
    await press(gm, "nextTurn");
    world.writes.length = world.socketMessages.length = 0;
    await must(gm, { type: "roll", for: creatures.map(({ name }) => idFor(name)) });
    expect(combatWrites(world)).toHaveLength(1);

    world.writes.length = 0;
    const rows = () => [...ann.ui.combat.element.querySelectorAll(".blow li")];
    for (let step = 0; step < 50; step++) {
      const before = rows();
      const updates = creatures.map(({ name }) => ({ _id: idFor(name), flags: { world: { step } } }));
      await Promise.all([
        combatOf(gm).nextTurn(),
        step % 10 || combatOf(gm).updateEmbeddedDocuments("Combatant", updates),
      ]);
      await world.settle();
      const kept = new Set(rows());
      expect(before.filter((row) => kept.has(row)).length).toBeGreaterThan(before.length / 2);
    }
    const sizes = combatWrites(world).map(({ bytes }) => bytes);
    expect([sizes.length, world.socketMessages]).toEqual([50, []]);
    expect(Math.max(...sizes)).toBeLessThan(2000);
    expect(Math.max(...sizes.slice(-10))).toBeLessThan(Math.max(...sizes.slice(0, 10)) + 40);
  }, 240_000);

  test("a creature with several blows is one combatant, whose future alone can change", async () => {
    const creatures = [
      ...["Anna", "Boris", "Cleo"].map((name) => ({ name, owner: "ann" })),
      { name: "Boss", stats: { blows: 4 } },
    ];
    const { world, gm, must, press } = await seatUnseen({
      generation,
      creatures,
      rules: "multiplexor",
      settings: { turnEvents: "blow" },
    });
    await press(gm, "startCombat");
    await press(gm, "nextRound");
    expect(calls(gm).filter((call) => call === "startTurn Boss")).toHaveLength(4);
    await press(gm, "nextTurn", 4);
    await must(gm, { type: "edit", edit: { [idFor("Boss")]: { stats: { blows: 2 } } } });
    expect([events(gm, "played", "Boss"), now(gm), events(gm, "coming", "Boss")]).toEqual([
      ["0 Boss:blow"],
      "5 Boss:blow",
      ["10 Boss:blow"],
    ]);
    await press(gm, "nextRound", 3);
    await must(gm, { type: "add", label: "Roof falls", time: 15 });
    await press(gm, "nextTurn", 4);
    await combatOf(gm).combatants.get(idFor("Boss")).update({ defeated: true });
    await world.settle();
    expect([events(gm, "played", "Boss"), events(gm, "lost"), now(gm)]).toEqual([
      ["0 Boss:blow"],
      ["10 Boss:blow"],
      "15 event:effect",
    ]);
    expect([stored(world).combatants.length, combatOf(gm).turns.length, stored(world).round]).toEqual([4, 4, 5]);
  });

  test("declarations, long spells and holds keep", async () => {
    const creatures = [
      { name: "Mage", owner: "ann" },
      { name: "Thief", owner: "bob" },
      { name: "Idler", owner: "cy" },
      { name: "Orc", stats: { speed: 4 } },
    ];
    const { world, gm, ann, bob, ask, must, press } = await seat({
      generation,
      creatures,
      users: ["gm", "ann", "bob", "cy"],
      background: ["gm", "ann", "cy"],
      rules: "segments",
    });
    await must(ann, declare("Mage", { action: "cast", label: "Fireball", time: "5 segments", move: 3 }));
    await press(gm, "startCombat");
    await must(bob, declare("Thief", { weapon: "dagger" }));
    const { page, creatures: seen } = viewOf(gm);
    expect([page.dice, seen.filter(({ ready }) => !ready).map(({ name }) => name)]).toEqual([{}, ["Idler", "Orc"]]);
    world.queueDice(5, 6);
    await press(gm, "nextTurn");
    expect((await ask(bob, declare("Thief", { action: "move" }))).refusal.code).toBe("diceRolled");

    const blow = viewOf(bob).now[0].id;
    await must(bob, { type: "hold", event: blow });
    await press(gm, "nextTurn", 2);
    expect([events(ann, "held"), now(ann)]).toEqual([["5 Thief:blow"], "10 Orc:blow"]);
    await must(bob, { type: "act", event: blow });
    expect(now(ann)).toBe("10 Thief:blow");
    await press(bob, "nextTurn");
    await press(gm, "nextTurn");
    expect([combatOf(ann).round, events(ann)]).toEqual([2, ["3 Mage:effect"]]);
    await must(gm, { type: "hit", who: [idFor("Mage")] });
    expect(events(ann, "lost")).toEqual(["3 Mage:effect"]);
    await must(gm, { type: "undo" });
    await must(gm, dice(2, 6));
    expect(events(ann).slice(0, 4)).toEqual(["2 Thief:blow", "2 Idler:blow", "3 Mage:effect", "3 Mage:blow"]);
  });

  test("each user sees their own scene's fight, and each command goes to the fight that it names", async () => {
    const cave = worldData([{ name: "Anna", owner: "ann", stats: { blows: 4 } }, { name: "Orc" }]);
    const tower = worldData([{ name: "Boris", owner: "bob" }, { name: "Imp" }], {
      scene: "tower",
      fight: "siege",
      active: false,
    });
    tower.combats[0].active = true;
    const data = {
      ...cave,
      ...Object.fromEntries(["actors", "scenes", "combats"].map((key) => [key, [...cave[key], ...tower[key]]])),
    };
    const world = await openTable({ generation, data, users: ["gm", "ann", "bob"] });
    const [gm, ann, bob] = [await world.connect("gm"), await world.connect("ann"), await world.connect("bob")];
    await bob.game.scenes.get(idFor("tower")).view();
    for (const name of ["fight", "siege"]) {
      await api(gm).send({ type: "timeline", rules: "multiplexor" }, { combat: combatOf(gm, name) });
      await combatOf(gm, name).startCombat();
    }
    await world.settle();

    gm.hold("outgoing");
    gm.ui.combat.element.querySelector("[data-action=nextTurn]").click();
    await gm.game.scenes.get(idFor("tower")).view();
    await world.settle();
    gm.ui.combat.element.querySelector("[data-action=nextRound]").click();
    gm.release();
    await world.settle();
    expect([now(gm), combatOf(gm).round, now(gm, "siege"), combatOf(gm, "siege").round]).toEqual([
      "0 Orc:blow",
      1,
      "0 Boris:blow",
      2,
    ]);
    const shown = (client) =>
      [...client.document.querySelectorAll(".blow")].map(({ textContent }) => textContent).join();
    expect([/Orc/.test(shown(ann)), /Imp/.test(shown(ann)), /Orc/.test(shown(bob)), /Imp/.test(shown(bob))]).toEqual([
      true,
      false,
      false,
      true,
    ]);

    gm.ui.combat.element.querySelector("[data-action=endCombat]").click();
    await world.settle();
    expect([gm.game.combats.size, gm.document.querySelector("dialog").textContent]).toEqual([
      2,
      expect.stringContaining("End"),
    ]);
  });
});
