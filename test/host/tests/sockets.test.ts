import { describe, expect, it } from "vitest";
import { GENERATIONS, idFor } from "../harness/index.ts";
import { sampleModule, testWorld } from "./table.ts";

describe.each(GENERATIONS)("messages between users in Foundry %i", (generation) => {
  const heardBy = async (manifest, switches, options) => {
    const world = await testWorld({ generation, switches, modules: [sampleModule(manifest)] });
    const tabs = {
      gm: await world.connect("gm"),
      sender: await world.connect("player"),
      twin: await world.connect("player"),
    };
    const heard = [];
    for (const [name, { game }] of Object.entries(tabs))
      game.socket.on("module.sample", (...args) => heard.push([name, ...args]));
    tabs.sender.game.socket.emit("module.sample", { at: new Date(0) }, options);
    expect(heard).toEqual([]);
    await world.settle();
    return heard;
  };
  const message = [{ at: "1970-01-01T00:00:00.000Z" }, idFor("player")];

  it("names the sender, and reaches every connection but the sending one", async () => {
    expect(await heardBy({ socket: true })).toEqual([
      ["gm", ...message],
      ["twin", ...message],
    ]);
  });

  it("drops messages of a module that has not asked for a socket", async () => {
    expect(await heardBy({})).toEqual([]);
  });

  it.each([true, false])("keeps to recipients: %s", async (socketHonoursRecipients) => {
    const heard = await heardBy({ socket: true }, { socketHonoursRecipients }, { recipients: [idFor("gm")] });
    expect(heard.map(([name]) => name)).toEqual(socketHonoursRecipients ? ["gm"] : ["gm", "twin"]);
  });

  it.each([true, false])("answers a query, or says why not (sender named: %s)", async (queryNamesSender) => {
    const world = await testWorld({ generation, switches: { queryNamesSender } });
    const [gm, player] = [await world.connect("gm"), await world.connect("player")];
    for (const { CONFIG } of [gm, player])
      CONFIG.queries["world.who"] = ({ n }, { user }) => [n + 1, user?.name ?? null];
    const ask = (options) => player.game.users.getName("gm").query("world.who", { n: 1 }, options);
    expect(await ask()).toEqual([2, generation === 14 && queryNamesSender ? "player" : null]);
    gm.hold();
    await Promise.all([expect(ask({ timeout: 30_000 })).rejects.toThrow("timed out"), world.advance(30_000)]);
    await Promise.all([expect(ask()).rejects.toThrow(/disconnected|not active/), gm.disconnect()]);
  });

  it("tells of a user's first tab opening and last tab closing", async () => {
    const world = await testWorld({ generation });
    const player = await world.connect("player");
    const seen = [];
    player.Hooks.on("userConnected", (user, active) =>
      seen.push([user.name, active, player.game.users.activeGM?.name]),
    );
    for (const tab of [await world.connect("gm"), await world.connect("gm")]) await tab.disconnect();
    await world.settle();
    expect(seen).toEqual([
      ["gm", true, "gm"],
      ["gm", false, undefined],
    ]);
  });
});
