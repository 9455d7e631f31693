import { describe, expect, it } from "vitest";
import { GENERATIONS, idFor } from "../harness/index.ts";
import { table, watch } from "./table.ts";
import { click, press, texts } from "./ui-input.ts";

const row = (name) => `#combat [data-combatant-id="${idFor(name)}"]`;
const atInit = (setUp) => (window) => window.Hooks.once("init", () => setUp(window));

describe.each(GENERATIONS)("the sidebar in generation %i", (generation) => {
  it("drives the Combat from the tracker, and hides hidden rows from players", async () => {
    const { world, gm, combat } = await table({ generation });
    const player = await world.connect("player");
    await gm.ui.combat.renderPopout();
    click(gm.document, "#combat [data-action=nextTurn]");
    click(gm.document, `${row("C")} [data-action=toggleHidden]`);
    click(gm.document, `${row("D")} [data-action=toggleDefeated]`);
    await world.settle();
    expect(texts(gm, ".combatant.active .name")).toEqual(["B", "B"]);
    expect(texts(player, "#combat .name")).toEqual(["A", "B", "D"]);
    const { defeated, actor } = combat.combatants.get(idFor("D"));
    expect([defeated, actor.statuses.has("dead")]).toEqual([true, true]);
  });

  it.each([true, false])("redraws after render: false unless spared (%s)", async (renderFalseSparesTracker) => {
    const { world, gm, combat } = await table({ generation, switches: { renderFalseSparesTracker } });
    const seen = watch(gm, "renderCombatTracker");
    await combat.update({ turn: 1 }, { render: false });
    await world.settle();
    expect(seen).toHaveLength(renderFalseSparesTracker ? 0 : 1);
  });

  it("views the encounters of the scene on the canvas", async () => {
    const { world, gm, combat } = await table({ generation });
    click(gm.document, "[data-action=createCombat]");
    await world.settle();
    expect([gm.game.combat.id === combat.id, texts(gm, ".combatant")]).toEqual([false, []]);
    click(gm.document, `[data-combat-id="${combat.id}"]`);
    await world.settle();
    expect(gm.game.combat).toBe(combat);
    const seen = watch(gm, "canvasReady");
    await (await gm.window.Scene.create({ name: "Field" })).view();
    expect([gm.game.combat, seen, texts(gm, ".token")]).toEqual([null, ["canvasReady"], []]);
  });

  it.each([
    [false, "getCombatTrackerContextOptions"],
    [true, "getCombatantContextOptions"],
  ])("with menuHookAsTyped %s asks %s for a combatant's menu", async (menuHookAsTyped, asked) => {
    const chosen = [];
    const note = (target) => chosen.push(target.dataset.combatantId);
    const onLoad = ({ Hooks }) => {
      for (const hook of ["getCombatTrackerContextOptions", "getCombatantContextOptions"]) {
        const entry =
          generation === 13 ? { name: hook, callback: note } : { label: hook, onClick: (_, li) => note(li) };
        Hooks.on(hook, (_app, entries) => entries.push(entry));
      }
    };
    const { gm } = await table({ generation, onLoad, switches: { menuHookAsTyped } });
    click(gm.document, row("B"), "contextmenu");
    expect(texts(gm, ".context-item").slice(3)).toEqual([asked]);
    click(gm.document, ".context-item:last-child");
    expect([chosen, texts(gm, "#context-menu")]).toEqual([[idFor("B")], []]);
  });

  it("names an encounter only in generation 14", async () => {
    const { world, gm, combat } = await table({ generation });
    if (generation === 13) return expect(texts(gm, "[data-action=editName]")).toEqual([]);
    click(gm.document, "[data-action=editName]");
    await world.settle();
    gm.document.querySelector("dialog [name=name]").value = "Ambush";
    click(gm.document, "dialog [data-action=ok]");
    await world.settle();
    expect(combat.name).toBe("Ambush");
  });

  it("refuses a menu entry of the other generation's shape", async () => {
    const { gm } = await table({ generation });
    const entry = generation === 14 ? { name: "Old", callback() {} } : { label: "New", onClick() {} };
    const menu = new gm.foundry.applications.ux.ContextMenu(gm.document.body, "p", [entry], { jQuery: false });
    await expect(menu.render(gm.document.body)).rejects.toThrow(`generation ${generation} needs`);
  });

  it("shows a whisper only to those it is for", async () => {
    const { world, gm } = await table({ generation });
    const player = await world.connect("player");
    const seen = watch(player, "renderChatMessageHTML");
    await gm.window.ChatMessage.create([{ content: "Hush", whisper: [gm.game.user.id] }, { content: "Hear" }]);
    await world.settle();
    expect([texts(gm, ".message-content"), texts(player, ".message-content")]).toEqual([["Hush", "Hear"], ["Hear"]]);
    expect(seen).toHaveLength(1);
  });

  it("lists the settings that a user may change, and saves them", async () => {
    const onLoad = atInit(({ game }) => {
      game.settings.register("world", "pace", { name: "Pace", scope: "world", config: true, type: Number, default: 1 });
      game.settings.register("world", "bell", {
        name: "Bell",
        scope: "client",
        config: true,
        type: Boolean,
        default: true,
      });
    });
    const { world, gm } = await table({ generation, onLoad });
    const player = await world.connect("player");
    for (const { document } of [gm, player]) click(document, "[data-app=configure]");
    await world.settle();
    expect([gm, player].map((client) => texts(client, "#settings-config label"))).toEqual([["Pace", "Bell"], ["Bell"]]);
    gm.document.querySelector('[name="world.pace"]').value = "3";
    gm.document.getElementById("settings-config").requestSubmit();
    await world.settle();
    expect(player.game.settings.get("world", "pace")).toBe(3);
  });

  it("fires keybindings, but not while typing, when restricted, or once it is too late to register", async () => {
    const fired = [];
    const editable = [{ key: "KeyN", modifiers: ["Shift"] }];
    const onLoad = atInit(({ game }) => {
      const onDown = () => fired.push(game.user.name);
      game.keybindings.register("world", "next", { name: "Next", editable, restricted: true, onDown });
    });
    const { world, gm } = await table({ generation, onLoad });
    press(await world.connect("player"), "KeyN", { shiftKey: true });
    press(gm, "KeyN");
    press(gm, "KeyN", { shiftKey: true });
    gm.document.querySelector(".initiative-input").focus();
    press(gm, "KeyN", { shiftKey: true });
    expect(fired).toEqual(["gm"]);
    expect(() => gm.game.keybindings.register("world", "late", { name: "Late" })).toThrow(/init hook/);
  });
});
