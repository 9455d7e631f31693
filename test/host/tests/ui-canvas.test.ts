import { describe, expect, it } from "vitest";
import { GENERATIONS, idFor } from "../harness/index.ts";
import { table, watch } from "./table.ts";
import { click, press, texts } from "./ui-input.ts";

const drawn = (name) => `.token[data-token-id="${idFor(name)}"]`;
const token = (client, name) => client.window.canvas.tokens.get(idFor(name));

describe.each(GENERATIONS)("the map in generation %i", (generation) => {
  async function seated() {
    const { world, gm, combat } = await table({ generation });
    return { world, gm, combat, player: await world.connect("player") };
  }

  it("leaves a hidden token off a player's page, and marks whose turn it is", async () => {
    const { world, gm, player, combat } = await seated();
    await token(gm, "C").document.update({ hidden: true });
    await combat.nextTurn();
    await world.settle();
    expect([texts(gm, ".token"), texts(player, ".token")]).toEqual([[..."ABCD"], [..."ABD"]]);
    expect([token(gm, "C").isVisible, token(player, "C").isVisible]).toEqual([true, false]);
    expect(texts(player, ".turn-marker")).toEqual(["B"]);
  });

  it("hovers, targets with T, and controls only what is owned", async () => {
    const { world, gm, player } = await seated();
    const seen = watch(player, "hoverToken", "targetToken", "controlToken");
    click(player.document, drawn("B"), "pointerenter");
    press(player, "KeyT");
    click(player.document, drawn("B"));
    click(player.document, drawn("A"));
    await world.settle();
    expect(seen).toEqual(["hoverToken", "targetToken", "controlToken"]);
    expect(texts(player, ".combatant.hover .name")).toEqual(["B"]);
    expect(gm.game.users.getName("player").targets.ids).toEqual([idFor("B")]);
    expect(texts(player, ".controlled")).toEqual(["A"]);
  });

  it("shares pings and pushed sounds, but not pans", async () => {
    const { world, gm, player } = await seated();
    await gm.window.canvas.ping({ x: 5, y: 6 });
    await gm.window.canvas.animatePan({ x: 7, y: 8, scale: 1 });
    await gm.foundry.audio.AudioHelper.play({ src: "sounds/here.wav" });
    await gm.foundry.audio.AudioHelper.play({ src: "sounds/all.wav" }, true);
    await world.settle();
    expect(gm.window.hostRecord.pans).toEqual([{ x: 7, y: 8, scale: 1 }]);
    expect(player.window.hostRecord).toMatchObject({
      pans: [],
      pings: [{ x: 5, y: 6 }],
      sounds: [{ src: "sounds/all.wav" }],
    });
  });

  it("opens the HUD for an owner only", async () => {
    const { world, player } = await seated();
    const seen = watch(player, "renderTokenHUD");
    click(player.document, drawn("B"), "contextmenu");
    await world.settle();
    expect(seen).toEqual([]);
    click(player.document, drawn("A"), "contextmenu");
    await world.settle();
    expect(seen).toHaveLength(1);
    expect(player.document.querySelectorAll("#token-hud :is(.col.left, .col.right) .control-icon")).toHaveLength(3);
  });

  it("edits an unlinked token's own actor on its sheet, which a stranger cannot open", async () => {
    const { world, gm, player } = await seated();
    gm.Hooks.on("getHeaderControlsActorSheetV2", (_app, controls) =>
      controls.push({ action: "a", icon: "", label: "Stats" }),
    );
    for (const client of [gm, player]) await token(client, "B").actor.sheet.render({ force: true });
    expect([texts(gm, ".sheet .item a"), texts(player, ".sheet")]).toEqual([["Club"], []]);
    expect(texts(gm, ".sheet .control-label")).toContain("Stats");
    expect(player.window.hostRecord.notifications).toMatchObject([{ type: "warning" }]);
    gm.document.querySelector('[name="system.hp"]').value = "2";
    click(gm.document, '[name="system.hp"]', "change");
    await world.settle();
    expect(["B", "C"].map((name) => token(player, name).actor.system.hp)).toEqual([2, 5]);
  });
});
