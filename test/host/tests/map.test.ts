import { describe, expect, it } from "vitest";
import { DEFAULT_SWITCHES, FLIPPED_SWITCHES, GENERATIONS, idFor } from "../harness/index.ts";
import { table, watch } from "./table.ts";
import { click, texts } from "./ui-input.ts";

const drawn = (name) => `.token[data-token-id="${idFor(name)}"]`;
const token = (client, name) => client.window.canvas.tokens.get(idFor(name));

function drag({ window, document }, name, dx) {
  const at = (x) => ({ bubbles: true, clientX: x * window.canvas.stage.scale.x });
  document.querySelector(drawn(name)).dispatchEvent(new window.MouseEvent("pointerdown", at(0)));
  for (const type of ["pointermove", "pointerup"]) document.dispatchEvent(new window.MouseEvent(type, at(dx)));
}

describe.each([
  [13, DEFAULT_SWITCHES],
  [14, DEFAULT_SWITCHES],
  [13, FLIPPED_SWITCHES],
])("the map in generation %i, switches %#", (generation, switches) => {
  it("shares targets with those who view the scene", async () => {
    const { world, gm } = await table({ generation, switches });
    const player = await world.connect("player");
    const seen = watch(gm, "targetToken");
    token(player, "B").setTarget(true);
    token(player, "C").setTarget(true, { releaseOthers: false });
    await world.settle();
    const targets = () => gm.game.users.getName("player").targets.ids;
    expect([targets(), seen.length]).toEqual([[idFor("B"), idFor("C")], switches.targetHookForOthers ? 2 : 0]);
    expect("setTargets" in gm.window.canvas.tokens).toBe(switches.setTargetsIn13);

    const cave = gm.window.canvas.scene;
    await (await gm.window.Scene.create({ name: "Inn" })).view();
    token(player, "D").setTarget(true);
    await world.settle();
    await cave.view();
    expect(targets()).toEqual(switches.lateViewerLearnsTargets ? [idFor("D")] : []);
  });

  it("reports a drag as measured movement on every client, and slides the token there", async () => {
    const { world, gm } = await table({ generation, switches });
    const player = await world.connect("player");
    const [moves, previews] = [[], []];
    gm.Hooks.on("moveToken", (moved, { method, passed, pending, chain, history }, _operation, user) =>
      moves.push([
        user.name,
        method,
        passed.distance,
        pending.distance,
        chain.length,
        history.distance,
        moved.object.x,
      ]),
    );
    player.Hooks.on("refreshToken", ({ isPreview, id, x }) => isPreview && previews.push([id, x]));
    const asked = [watch(gm, "preMoveToken"), watch(player, "preMoveToken")];
    drag(player, "A", 400);
    await world.settle();
    expect(moves).toEqual(
      switches.dragArrivesInParts
        ? [
            ["player", "dragging", 10, 10, 0, 10, 200],
            ["player", "dragging", 10, 0, 1, 20, 400],
          ]
        : [["player", "dragging", 20, 0, 0, 0, 0]],
    );
    expect(asked.map(({ length }) => length)).toEqual([0, moves.length]);
    expect(previews).toEqual(switches.previewsFireHooks ? [[idFor("A"), 400]] : []);
    expect([token(gm, "A").center, texts(player, ".preview")]).toEqual([{ x: 450, y: 50 }, []]);
  });

  it("toggles a status from the HUD's palette, and shows its icon to all", async () => {
    const { world, gm } = await table({ generation, switches });
    const player = await world.connect("player");
    const seen = [];
    player.Hooks.on("applyTokenStatusEffect", (_token, id, active) => seen.push([id, active]));
    for (const [selector, type] of [
      [drawn("B"), "contextmenu"],
      ["[data-action=togglePalette]"],
      ["[data-status-id=sleep]"],
      ["[data-status-id=blind]"],
    ]) {
      click(gm.document, selector, type);
      await world.settle();
    }
    const { actor } = token(player, "B");
    expect([...player.document.querySelectorAll(".token .effects img")].map(({ alt }) => alt)).toEqual([
      "Asleep",
      "Blind",
    ]);
    expect(gm.document.querySelectorAll(".effect-control.active")).toHaveLength(2);
    expect(actor.temporaryEffects).toHaveLength(generation === 13 ? 2 : 0);
    expect(seen).toEqual([...(switches.statusHookForAll ? [["sleep", true]] : []), ["blind", true]]);
    await expect(actor.toggleStatusEffect("sleeping")).rejects.toThrow("Invalid status ID");
    await expect(actor.toggleStatusEffect("sleep")).rejects.toThrow("lacks permission");
  });
});

describe.each(GENERATIONS)("the map in generation %i", (generation) => {
  it("cancels, stops, pauses and takes back movement", async () => {
    const { world, gm } = await table({ generation });
    const player = await world.connect("player");
    const seen = watch(player, "stopToken", "pauseToken");
    const { document } = token(gm, "A");
    gm.Hooks.once("preMoveToken", () => false);
    expect([await document.move({ x: 100 }), document._source.x]).toEqual([false, 0]);
    gm.Hooks.once("moveToken", () => document.stopMovement());
    expect([await document.move([{ x: 100, checkpoint: true }, { x: 300 }]), document._source.x]).toEqual([false, 100]);
    let resume;
    gm.Hooks.once("moveToken", () => (resume = document.pauseMovement()));
    await document.move([{ x: 200, checkpoint: true }, { x: 500 }]);
    expect([document._source.x, await resume(), document._source.x]).toEqual([200, true, 500]);
    await document.revertRecordedMovement(document.movement.id);
    await world.settle();
    expect([document.movementHistory.map(({ x }) => x), document._source.x]).toEqual([[0, 100, 200], 200]);
    expect(seen).toEqual(["stopToken", "pauseToken"]);
  });

  it("measures by the world's diagonals, and without a grid", async () => {
    const { world, gm } = await table({ generation });
    const { scene } = gm.window.canvas;
    const measure = () =>
      scene.grid.measurePath([
        { x: 50, y: 50 },
        { x: 450, y: 350 },
      ]);
    const distances = [];
    for (const rule of Object.values(gm.window.CONST.GRID_DIAGONALS)) {
      await gm.game.settings.set("core", "gridDiagonals", rule);
      distances.push(measure().distance);
    }
    expect(distances).toEqual([20, expect.closeTo(5 + 15 * Math.SQRT2), 27.5, 35, 25, 30, Infinity]);
    expect(measure()).toMatchObject({ spaces: 4, diagonals: 3, euclidean: 25 });

    const { document } = token(gm, "B");
    await document.update({ x: 100, width: 2, height: 0.5 });
    const height = generation === 14 ? { k: 0 } : {};
    expect(document.getOccupiedGridSpaceOffsets(document._source)).toEqual([
      { i: 0, j: 1, ...height },
      { i: 0, j: 2, ...height },
    ]);
    expect(document.getCenterPoint(document._source)).toEqual({ x: 200, y: 25, elevation: 0 });
    await scene.update({ "grid.type": 0 });
    await world.settle();
    expect([measure().distance, document.getOccupiedGridSpaceOffsets()]).toEqual([25, []]);
  });

  it("shows a player only the tokens within their own tokens' sight", async () => {
    const { world, gm } = await table({ generation });
    const player = await world.connect("player");
    await token(gm, "A").document.update({ sight: { enabled: true, range: 30 } });
    await gm.window.canvas.scene.update({ tokenVision: true });
    await world.settle();
    const seen = watch(player, "sightRefresh");
    await token(gm, "C").document.move({ x: 700 });
    await world.settle();
    expect([texts(player, ".token"), texts(gm, ".token"), seen.length > 0]).toEqual([[..."ABD"], [..."ABCD"], true]);
    token(gm, "A").control();
    expect(token(gm, "C").visible).toBe(false);
  });

  it("gives packages a PIXI stage, and destroys what is on it with the scene", async () => {
    const onLoad = ({ Hooks, CONFIG, foundry, PIXI }) =>
      Hooks.once("init", () => {
        class Notes extends foundry.canvas.layers.CanvasLayer {
          async _draw() {
            this.addChild(new PIXI.Text("Here", { fontSize: 20 }));
          }
        }
        CONFIG.Canvas.layers.notes = { layerClass: Notes, group: "interface" };
      });
    const { gm } = await table({ generation, onLoad });
    const { canvas, PIXI, Scene } = gm.window;
    const ring = canvas.interface.addChild(new PIXI.Graphics().beginFill(0).drawCircle(0, 0, 10));
    const badge = token(gm, "A").addChild(new PIXI.Container());
    const [note] = canvas.notes.children;
    canvas.interface.grid.addHighlightLayer("reach");
    canvas.interface.grid.highlightPosition("reach", { x: 0, y: 0 });
    expect([PIXI.VERSION[0], ring.width, note.width, canvas.interface.grid.getHighlightLayer("reach").width]).toEqual([
      "7",
      20,
      44,
      100,
    ]);

    const seen = watch(gm, "canvasTearDown", "destroyToken", "canvasReady");
    await (await Scene.create({ name: "Inn" })).view();
    expect(seen).toEqual(["canvasTearDown", ...Array(4).fill("destroyToken"), "canvasReady"]);
    expect([ring.destroyed, badge.destroyed, note.destroyed, canvas.notes.children.length]).toEqual([
      true,
      true,
      true,
      1,
    ]);
  });

  it("times an effect in whole numbers, in the generation's own fields", async () => {
    const { gm } = await table({ generation });
    const { actor } = token(gm, "A");
    const lasting = (seconds) => [
      { name: "Bless", duration: generation === 13 ? { seconds } : { value: seconds / 60, units: "minutes" } },
    ];
    await expect(actor.createEmbeddedDocuments("ActiveEffect", lasting(1.5))).rejects.toThrow("validation failed");
    const [effect] = await actor.createEmbeddedDocuments("ActiveEffect", lasting(120));
    await gm.game.time.advance(30);
    expect({ ...effect.duration }).toMatchObject(
      generation === 13
        ? { type: "seconds", remaining: 90 }
        : { seconds: 120, secondsRemaining: 90, remaining: 1.5, expiry: "turnStart" },
    );
    expect(() => effect.duration[generation === 13 ? "secondsRemaining" : "rounds"]).toThrow("not modelled");
  });
});
