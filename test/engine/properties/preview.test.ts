import { describe, expect, it } from "vitest";
import { applyCommand, GM, isIn, previewDeclaration, rulesetOf, viewOf } from "../../../src/engine/index.ts";
import { Chance, randomDeclaration, randomDice, SETS } from "../random-commands.ts";
import { forAnyFight } from "../random-fights.ts";
import { accepted, cast, Table } from "../table.ts";

const player = (id) => ({ gm: false, owns: new Set([id]) });
const told = (events) => events.map(({ kind, round, time }) => `${kind} ${round}.${time}`);
const after = (fight, ...commands) =>
  commands.reduce((each, command) => accepted(applyCommand(each, command)).fight, fight);

/** Which face of the preview these dice are. */
function faceOf({ round }, { id, side }) {
  const { rules, options } = rulesetOf(round.rules);
  if (rules.dice?.by !== "side") return round.dice[id];
  const others = Object.entries(round.dice).flatMap(([key, die]) => (key === side ? [] : die));
  return rules.dice.readsOthers?.(options) && others.length ? Math.max(...others) : round.dice[side];
}

describe.each(SETS)("a preview under %s", (rules) => {
  it("is where the round places the declaration, or says that it depends on others", () => {
    const chance = new Chance(7);
    let exact = 0;
    forAnyFight(rules, () => {
      return ({ fight }) => {
        if (chance.next() > 0.25) return;
        const able = fight.roster.filter(isIn);
        if (fight.phase === "play" || fight.surprise || fight.round.rules.id !== rules || !able.length) return;
        const who = chance.pick(able);
        const declaration = {
          ...randomDeclaration(chance, rules, [who.id]),
          targets: undefined,
          lookUp: chance.next() < 0.5,
        };
        const rolled = after(fight, { type: "dice", dice: randomDice(chance, fight) });
        const [shownOn, viewer] = [chance.pick([fight, rolled]), chance.pick([GM, player(who.id)])];
        const { landings } = accepted(previewDeclaration(shownOn, viewer, who.id, declaration));
        const waiting = after(
          { ...rolled, prepared: [], preferences: { ...rolled.preferences, ask: true } },
          { type: "declare", declare: { [who.id]: declaration } },
          { type: "start" },
        );
        const placed = after(waiting, { type: "next" });
        const landing = landings.find(({ die }) => die === undefined || die === faceOf(placed, who));
        if (viewer.gm && shownOn === rolled) expect(landing.dependsOnOthers).toBeUndefined();
        if (!landing || landing.dependsOnOthers) return;
        const fresh = placed.round.events.filter(({ origin }) => origin === placed.round.number).map(({ id }) => id);
        const events = viewOf(placed).page.events.filter(
          (event) => event.who === who.id && fresh.includes(event.id) && event.state !== "lost",
        );
        const shown = told(landing.events);
        // A face of the die shows only the first event and its landing.
        const real = told(landing.die ? events.filter(({ begin }, i) => !i || begin === events[0].id) : events);
        expect(shown).toEqual(real);
        exact++;
      };
    });
    expect(exact).toBeGreaterThan(3);
  });
});

it("gives the GM the later blows and long spells that others move, and tells a player that they may", () => {
  const { fight } = new Table("individual", { ranger: { weapon: "longsword", blows: 2 }, wizard: {}, ogre: {} })
    .begin({ wizard: cast("1 round") })
    .do("dice", { dice: { ranger: 1, wizard: 2, ogre: 10 } });
  const preview = (viewer, who, declaration) => accepted(previewDeclaration(fight, viewer, who, declaration)).landings;
  expect(told(preview(GM, "ranger", {})[0].events)).toEqual(["blow 1.6", "blow 1.11"]);
  expect(told(preview(GM, "wizard", cast("1 round"))[0].events)).toEqual(["effect 1.12"]);
  expect(preview(player("ranger"), "ranger", {})).toMatchObject([{ dependsOnOthers: true }]);
  expect(preview(player("wizard"), "wizard", cast("1 round"))).toMatchObject([{ dependsOnOthers: true }]);
  expect(preview(player("ogre"), "ogre", {})[0].dependsOnOthers).toBeUndefined();
});
