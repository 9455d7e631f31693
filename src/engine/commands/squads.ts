// Squads, and the one target rule that needs a map.
import { fields, id, ids, maybe, text } from "../input/index.ts";
import { isIn, NEAREST, ruleOf, type Fight } from "../model/index.ts";
import { creatureOf, declarationOf, withTargets } from "../scheduling/index.ts";
import { handler } from "./handler.ts";
import { withChanged } from "./roster.ts";

function setSquad(fight: Fight, who: readonly string[], squad: string | undefined): Fight {
  const moving = who.filter((id) => creatureOf(fight, id).squad !== squad);
  return moving.length ? withChanged(fight, moving, (creature) => ({ ...creature, squad })) : fight;
}

function setNearest(fight: Fight, who: string, target: string): Fight {
  const declared = declarationOf(fight, who);
  const bothIn = [who, target].map((id) => creatureOf(fight, id)).every(isIn);
  const turns = bothIn && ruleOf(declared) === NEAREST && declared.target !== target;
  return turns ? withTargets(fight, new Map([[who, target]])) : fight;
}

export const SQUAD_COMMANDS = {
  squad: handler({
    shape: fields({ who: ids, name: maybe(text) }),
    run: (fight, { who, name }) => setSquad(fight, who, name),
  }),
  nearest: handler({
    shape: fields({ who: id, target: id }),
    run: (fight, { who, target }) => setNearest(fight, who, target),
    // Before the round is placed, its opening records what was declared.
    isRuling: (fight) => fight.phase === "play",
  }),
};
