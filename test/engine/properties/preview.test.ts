import { describe, expect, it } from "vitest";
import {
  applyCommand,
  GM,
  isIn,
  perform,
  permit,
  previewDeclaration,
  readCommand,
  rulesetOf,
  viewOf,
} from "../../../src/engine/index.ts";
import { Chance, playersPart, randomDeclaration, randomDice, SETS } from "../random-commands.ts";
import { forAnyFight, RUNS } from "../random-fights.ts";
import { accepted, cast, Table } from "../table.ts";

const player = (id) => ({ gm: false, owns: new Set([id]) });
/** A named time is promised by its name. Its number depends on the other sides' dice. */
const told = (events) => events.map(({ kind, round, time, named }) => `${kind} ${round}.${named?.name ?? time}`);
const after = (fight, ...commands) =>
  commands.reduce((each, command) => accepted(applyCommand(each, command)).fight, fight);

/** Which face of the preview these dice are. */
function faceOf({ round }, { id, side }) {
  const { rules, options } = rulesetOf(round.rules);
  if (rules.dice?.by !== "side") return round.dice[id];
  const others = Object.entries(round.dice).flatMap(([key, die]) => (key === side ? [] : die));
  return rules.dice.readsOthers?.(options) && others.length ? Math.max(...others) : round.dice[side];
}

/** What this round has placed for a creature, and is still to come. */
function freshEvents(fight, who, viewer = GM) {
  const fresh = fight.round.events
    .filter((event) => event.origin === fight.round.number && !event.extra)
    .map(({ id }) => id);
  return viewOf(fight, viewer).page.events.filter(
    (event) => event.who === who.id && fresh.includes(event.id) && !["lost", "played"].includes(event.state),
  );
}

/** A face of the die shows only the first event and its landing. */
const asShownBy = ({ die }, events) => (die ? events.filter(({ begin }, i) => !i || begin === events[0].id) : events);

const declaring = (who, declaration) => ({ type: "declare", declare: { [who.id]: declaration } });

/** Each check gives whether the preview was an exact one. */
function holdsOncePlaced(landings, placed, who) {
  const landing = landings.find(({ die }) => die === undefined || die === faceOf(placed, who));
  if (!landing || landing.dependsOnOthers) return false;
  expect(told(landing.events)).toEqual(told(asShownBy(landing, freshEvents(placed, who))));
  return true;
}

function beforePlacing(fight, viewer, who, declaration, chance) {
  const rolled = after(fight, { type: "dice", dice: randomDice(chance, fight) });
  const shownOn = chance.pick([fight, rolled]);
  const { landings } = accepted(previewDeclaration(shownOn, viewer, who.id, declaration));
  if (viewer.gm && shownOn === rolled) expect(landings[0].dependsOnOthers).toBeUndefined();
  const asking = { ...rolled, prepared: [], preferences: { ...rolled.preferences, ask: true } };
  return holdsOncePlaced(
    landings,
    after(asking, declaring(who, declaration), { type: "start" }, { type: "next" }),
    who,
  );
}

const paused = (fight) => ({ ...fight, prepared: [], preferences: { ...fight.preferences, ask: true, pause: true } });

function inPlay(fight, viewer, who, declaration) {
  if (!viewOf(fight, viewer).declaresNow) return false;
  const { landings } = accepted(previewDeclaration(fight, viewer, who.id, declaration));
  const declared = perform(paused(fight), permit(fight, viewer, readCommand(declaring(who, declaration))));
  expect(told(landings[0].events)).toEqual(told(freshEvents(declared, who, viewer)));
  return true;
}

function roundToCome(fight, viewer, who, declaration, chance) {
  if (fight.nextRules || !fight.round.number) return false;
  const { landings } = accepted(previewDeclaration(fight, viewer, who.id, declaration, true));
  const ahead = { ...declaring(who, declaration), nextRound: true };
  let open = after(paused(fight), ahead);
  // Next Round stops at each onset.
  while (open.round.number === fight.round.number) open = after(open, { type: "next", through: "round" });
  // A preview must not foretell a spell that is about to land on it.
  const starts = (each) => each.conditions.flatMap((condition) => (condition.who === who.id ? condition.from : []));
  if (starts(open).some((from) => !starts(fight).includes(from))) return false;
  if (!isIn(open.roster.find(({ id }) => id === who.id))) return false;
  const placed = after(open, { type: "dice", dice: randomDice(chance, open) }, { type: "next" });
  // Nor the end of one, whose length may be secret.
  if (placed.round.events.some((event) => event.kind === "end" && event.who === who.id)) return false;
  return holdsOncePlaced(landings, placed, who);
}

describe.each(SETS)("a preview under %s", (rules) => {
  it("is where the declaration is placed, before a round, in it or for the next, or says that it depends on others", () => {
    const chance = new Chance(7);
    const exact = new Set();
    const checkSome = ({ fight }) => {
      const playing = fight.phase === "play";
      const able = fight.roster.filter(isIn);
      if (chance.next() > (playing ? 0.08 : 0.25) || fight.round.rules.id !== rules || !able.length) return;
      if (!playing && fight.surprise) return;
      const who = chance.pick(able);
      const chosen = {
        ...randomDeclaration(chance, rules, [who.id]),
        targets: undefined,
        lookUp: chance.next() < 0.5,
      };
      const viewer = chance.pick([GM, player(who.id)]);
      const declaration = viewer.gm ? chosen : playersPart(chosen);
      for (const check of playing ? [inPlay, roundToCome] : [beforePlacing])
        if (check(fight, viewer, who, declaration, chance)) exact.add(check);
    };
    // It looks at few steps, so the quick run too needs every fight to meet all three kinds.
    forAnyFight(rules, () => checkSome, RUNS);
    expect(exact.size).toBe(3);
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
