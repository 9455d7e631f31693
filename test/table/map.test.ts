import { expect, test } from "vitest";
import { combatOf, declare, ID, idFor, seat, viewOf } from "./seats.ts";

const at = (column, row = 0) => ({ x: 100 * column, y: 100 * row });
const CREATURES = [
  { name: "Brunna", owner: "ann", ...at(0), sight: { enabled: true, range: 25 } },
  { name: "Mage", owner: "ann", ...at(0, 2) },
  { name: "Orc", ...at(1) },
  { name: "Archer", ...at(12) },
  { name: "Lurker", hidden: true, ...at(1, 2) },
];

/** What a client has drawn, by the names of the tokens that it is on. */
function drawn({ window: { canvas, PIXI } }) {
  const [pen, { children: tags }] = canvas.interface.getChildByName(ID).children;
  const nameAt = (x, y) =>
    canvas.tokens.placeables.find(({ center }) => Math.hypot(center.x - x, center.y - y) < 65).name;
  const shapes = pen.geometry.graphicsData;
  const arrows = shapes.flatMap(({ fillStyle, shape }, i) => {
    return fillStyle.visible ? `${nameAt(...shapes[i - 1].shape.points)} > ${nameAt(...shape.points)}` : [];
  });
  const circles = shapes
    .filter(({ shape }) => shape instanceof PIXI.Circle)
    .map(({ shape }) => nameAt(shape.x, shape.y));
  return {
    tags: Object.fromEntries(tags.map(({ x, y, name }) => [nameAt(x, y), name])),
    arrows: [...arrows].sort(),
    circles: [...new Set(circles)].sort(),
  };
}

test("the map shows each user the round as far as they may know it and can see it", async () => {
  const { world, gm, ann, must } = await seat({ creatures: CREATURES, rules: "osric" });
  await must(gm, { type: "start" });
  await must(ann, declare("Brunna", { target: idFor("Orc") }));
  await must(ann, declare("Mage", { action: "cast", label: "Sleep", time: 3 }));
  await must(gm, declare("Archer", { action: "missile", target: idFor("Mage") }));
  await must(gm, declare("Lurker", { target: idFor("Mage") }));
  expect(drawn(gm)).toMatchObject({ arrows: ["Archer > Mage", "Brunna > Orc", "Lurker > Mage"] });
  expect(drawn(gm).tags).toEqual({ Orc: "?" });
  expect(drawn(ann)).toEqual({ arrows: ["Brunna > Orc"], tags: {}, circles: [] });

  await must(gm, { type: "next", dice: { party: 3, foes: 2 } });
  for (let step = 0; step < 3; step++) await must(gm, { type: "next" });
  const seen = { arrows: ["Archer > Mage"], circles: ["Mage"], tags: { Mage: "Seg 5", Archer: "Now" } };
  expect(drawn(ann)).toEqual(seen);
  expect(drawn(gm)).toEqual({ ...seen, tags: { ...seen.tags, Lurker: "Seg 3" } });

  await gm.game.scenes.active.update({ tokenVision: true });
  await world.settle();
  expect(drawn(ann)).toEqual({ arrows: [], circles: ["Mage"], tags: { Mage: "Seg 5" } });

  for (const part of ["mapTimes", "mapSpells", "mapLines"]) await gm.game.settings.set(ID, part, false);
  await world.settle();
  expect(drawn(gm)).toEqual({ arrows: [], circles: [], tags: {} });
  expect(drawn(ann).circles).toEqual(["Mage"]);

  const { id } = viewOf(gm).page.events.find(({ who }) => who === idFor("Lurker"));
  const row = [...gm.document.querySelectorAll("#combat [data-events]")].find((each) =>
    each.dataset.events.includes(id),
  );
  row.dispatchEvent(new gm.window.Event("pointerover", { bubbles: true }));
  await world.settle();
  expect(drawn(gm)).toEqual({ arrows: ["Lurker > Mage"], circles: ["Lurker", "Mage"], tags: {} });
  row.closest(".blow-tracker").dispatchEvent(new gm.window.Event("pointerleave"));
  const lurker = gm.window.canvas.tokens.get(idFor("Lurker"));
  lurker._onHoverOut(new gm.window.Event("pointerleave"));
  await world.settle();
  expect([drawn(gm).circles, row.matches(".is-lit")]).toEqual([[], false]);
  lurker._onHoverIn(new gm.window.Event("pointerenter"));
  await world.settle();
  expect([...gm.document.querySelectorAll("#combat .is-lit")]).toEqual([row]);

  await ann.window.canvas.draw(ann.game.scenes.active);
  await world.settle();
  expect(drawn(ann).circles).toEqual(["Mage"]);
});

test("whoever is out has the reason on its token, unless that is secret", async () => {
  const { gm, ann, must } = await seat({ creatures: CREATURES, rules: "osric" });
  await must(gm, { type: "start" });
  await must(gm, { type: "next", dice: { party: 3, foes: 2 } });
  await must(gm, { type: "condition", who: [idFor("Mage")], label: "Paralysed", out: true });
  await must(gm, { type: "condition", who: [idFor("Orc")], label: "Feigning", out: true, secret: true });
  expect(drawn(ann).tags).toMatchObject({ Mage: "Paralysed", Orc: "Out" });
});

test("a tag has the number that tells namesakes apart, without its brackets", async () => {
  const creatures = [
    { name: "Orc 1", ...at(0) },
    { name: "Twin", ...at(2) },
  ];
  const { gm, must, press } = await seat({ creatures, rules: "segments", users: ["gm"] });
  await combatOf(gm).combatants.get(idFor("Twin")).update({ name: "Orc 1" });
  await press(gm, "startCombat");
  await must(gm, { type: "next", dice: { foes: 2 } });
  expect(drawn(gm).tags.Twin).toBe("#2 · Seg 2");
});
