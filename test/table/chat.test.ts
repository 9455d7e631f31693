import { describe, expect, test } from "vitest";
import { idFor, openEncounter, ownedBy } from "./system-seats.ts";

const [brad, orc, assassin] = ["Brad", "Orc", "Assassin"].map(idFor);
const cast = (label, more = {}) => ({ action: "cast", label, time: "2", ...more });
const cardsOf = (client) =>
  [...client.document.querySelectorAll(".chat-message .message-content")].map((card) =>
    card.textContent.replace(/\s+/g, " ").trim(),
  );

describe.each([13, 14])("chat in generation %i", (generation) => {
  const modeKey = generation === 13 ? "rollMode" : "messageMode";
  const modeFor = (kind) => (generation === 13 ? `${kind}roll` : kind);

  async function table({ rules = "individual", hidden = true, settings = {} } = {}) {
    const names = ["Brad", "Orc", ...(hidden ? ["Assassin"] : [])];
    const opened = await openEncounter({
      generation,
      rules,
      settings,
      users: ["gm", "gm2", "player"],
      actors: names.map((name) => ({ name, ...(name === "Brad" && ownedBy("player")) })),
      tokens: names.map((name) => ({ name, ...(name === "Assassin" && { hidden: true, disposition: 0 }) })),
    });
    const player = await opened.world.connect("player");
    await opened.send({ type: "start" });
    return { ...opened, player };
  }

  test("one roll of many dice is one card, with the Rolls of those that players may see", async () => {
    const { world, gm, player, send } = await table();
    await world.connect("gm2");
    world.queueDice(3, 7, 9);
    await send({ type: "roll", for: [brad, orc, assassin] });
    expect(cardsOf(player)).toEqual(["Initiative Brad 3 Orc 7"]);
    expect(cardsOf(gm)).toEqual(["Initiative Brad 3 Orc 7", "Initiative Assassin 9"]);
    expect([...gm.game.messages].map(({ rolls }) => [...rolls].map(({ total }) => total))).toEqual([[3, 7], []]);
  });

  test("when one sleeper of several is hidden, the GM and the players each see one card for their waking", async () => {
    const { gm, player, send } = await table({ settings: { chatDice: false } });
    await send({ type: "next", dice: { [brad]: 2, [orc]: 9, [assassin]: 1 } });
    await send({ type: "condition", who: [orc, assassin], label: "Asleep", out: true, lasts: 1 });
    await send({ type: "next", through: "round" });
    const shown = [...gm.document.querySelectorAll(".chat-message")].filter(({ style }) => style.display !== "none");
    expect(shown.map(({ textContent }) => textContent)).toEqual([expect.stringMatching(/Orc, Assassin/)]);
    expect(cardsOf(player)).toEqual(["Wears off Asleep ends: Orc count 2"]);
  });

  test("a hidden side's dice, for surprise too, leave no card on a player's page", async () => {
    const { world, gm, player, send } = await table({ rules: "segments" });
    world.queueDice(4, 4, 4, 2);
    await send({ type: "rollSurprise" });
    await send({ type: "roll", for: ["neutrals"] });
    expect(cardsOf(player)).toEqual([expect.stringMatching(/^Surprise (Party 4 Foes 4|Foes 4 Party 4)$/)]);
    expect(cardsOf(gm).slice(1)).toEqual(["Surprise Neutrals 4", "Initiative Neutrals 2"]);
  });

  test("a player's chat is the same with and without a hidden caster", async () => {
    const play = async (hidden) => {
      const { gm, player, send } = await table({ hidden, settings: { chatSummary: true } });
      const declare = { [brad]: cast("Sleep"), ...(hidden && { [assassin]: cast("Web") }) };
      await send({ type: "declare", declare });
      await send({ type: "next", dice: { [brad]: 2, [orc]: 9, ...(hidden && { [assassin]: 1 }) } });
      if (hidden) await send({ type: "add", label: "Fuse", secret: true, after: "20 rounds" });
      await send({ type: "next", through: "round" });
      return [cardsOf(player), cardsOf(gm)];
    };
    const [[seen, known], [alone]] = [await play(true), await play(false)];
    expect(seen).toEqual(alone);
    expect(seen).toEqual([
      expect.stringMatching(/^Takes effect Brad: Sleep lands/),
      expect.stringMatching(/^Round 1, blow by blow .*Sleep lands.*Orc: Attack/),
    ]);
    expect(known.join()).toContain("Assassin: Web lands");
  });

  test.each([
    ["an open spell", {}, {}, ["Spoiled Orc loses Hex"]],
    ["a hidden declaration", { secret: true }, {}, []],
    ["a spell that players cannot foresee", {}, { foresight: "present" }, []],
  ])("spoiling %s", async (_name, more, settings, told) => {
    const { gm, player, send } = await table({ rules: "osric", hidden: false, settings });
    await send({ type: "declare", declare: { [orc]: cast("Hex", { time: "8", ...more }) } });
    await send({ type: "next", dice: { party: 1, foes: 4 } });
    await send({ type: "next" });
    await send({ type: "hit", who: [orc] });
    expect(cardsOf(player)).toEqual(told);
    expect(cardsOf(gm)).toEqual(["Spoiled Orc loses Hex"]);
  });

  test("chat's last word on a spell is true, in a round that the GM has gone back to", async () => {
    const { player, send } = await table({ rules: "osric", hidden: false });
    await send({ type: "declare", declare: { [brad]: cast("Sleep", { time: "8" }) } });
    await send({ type: "next", dice: { party: 4, foes: 1 } });
    await send({ type: "next" });
    const event = `1.1e.${brad}`;
    const nextRound = { type: "next", through: "round" };
    for (const command of [
      { type: "cancel", event },
      nextRound,
      { type: "back" },
      { type: "restore", event },
      nextRound,
    ])
      await send(command);
    for (const type of ["back", "next"]) await send({ type });
    expect(cardsOf(player)).toEqual([
      "Spoiled Brad loses Sleep",
      "Not spoiled after all Brad keeps Sleep",
      expect.stringMatching(/^Takes effect Brad: Sleep lands/),
    ]);
  });

  test("with only the present to see, an enemy's own die is whispered", async () => {
    const { world, player, send } = await table({ hidden: false, settings: { foresight: "present" } });
    world.queueDice(3, 7);
    await send({ type: "roll", for: [brad, orc] });
    expect(cardsOf(player)).toEqual(["Initiative Brad 3"]);
  });

  test.each([
    ["gm", 1],
    ["blind", 1],
    ["self", 0],
  ])("the GM's %s mode keeps their dice from players, but not a player's own", async (kind, toOtherGM) => {
    const { world, gm, player, send } = await table();
    const other = await world.connect("gm2");
    const writer = gm.game.user.isActiveGM ? gm : other;
    await writer.game.settings.set("core", modeKey, modeFor(kind));
    world.queueDice(7, 3);
    await send({ type: "roll", for: [orc] });
    expect(cardsOf(writer)).toEqual(["Initiative Orc 7"]);
    expect(cardsOf(writer === gm ? other : gm)).toHaveLength(toOtherGM);
    await send({ type: "roll", for: [brad] }, player);
    expect(cardsOf(player)).toEqual(["Initiative Brad 3"]);
  });

  test("going back and forward repeats no card, and names stay text", async () => {
    const { player, send } = await table({ hidden: false });
    await send({ type: "declare", declare: { [brad]: cast("<img src=x> {{a}} [[1d6]]") } });
    await send({ type: "next", dice: { [brad]: 2, [orc]: 9 } });
    for (const type of ["next", "next", "back", "back", "next", "next"]) await send({ type });
    expect(cardsOf(player)).toEqual([expect.stringContaining("<img src=x> {{a}} [\u2060[1d6]] lands")]);
    expect(player.document.querySelector(".blow-card img")).toBeNull();
  });

  test("each card can be turned off", async () => {
    const { gm, send } = await table({ settings: { chatDice: false, chatLanding: false, chatSpoiled: false } });
    await send({ type: "declare", declare: { [brad]: cast("Sleep"), [orc]: cast("Hex") } });
    await send({ type: "next" });
    await send({ type: "out", who: [orc] });
    await send({ type: "next", through: "round" });
    expect(gm.game.messages.size).toBe(0);
  });
});
