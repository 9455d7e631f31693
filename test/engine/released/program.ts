// A program written against the first release of `blow-by-blow/engine`. It must compile and run unchanged.
import * as engine from "../../../src/engine/public/index.ts";
import type {
  Action,
  Actor,
  Command,
  EventKind,
  Fight,
  FightEvent,
  Refusal,
  Rules,
} from "../../../src/engine/public/index.ts";

export const kinds: Record<EventKind, number> = { blow: 0, begin: 1, effect: 2, move: 3, recovery: 4 };
export const actions: Record<Action, number> = {
  attack: 0,
  missile: 1,
  cast: 2,
  trigger: 3,
  move: 4,
  hold: 5,
  none: 6,
};
export const placed: Record<Actor["action"], number> = { attack: 0, missile: 1, cast: 2, trigger: 3, move: 4, none: 5 };
export const ownRefusal: Refusal = { code: "oneOfOurOwn" };
export interface Marked extends FightEvent {
  colour: string;
}

const rules: Rules<{ first: number }> = {
  id: "fixed-count",
  name: "Fixed count",
  unit: "count",
  uses: ["dexterity"],
  options: [{ key: "first", kind: "number", default: 2, least: 1, most: 5 }],
  clock: () => ({ length: 10, seconds: 10, segment: 1 }),
  spendsBlows: true,
  place: (actors, { options }) => actors.map(({ id }) => ({ who: id, kind: "blow", time: options.first, why: {} })),
  rank: (kind, { dexterity }) => (kind === "effect" ? [-1] : [0, -dexterity]),
};

function apply(fight: Fight, command: Command): Fight {
  const outcome = engine.applyCommand(fight, command);
  if (!outcome.ok) throw new Error(outcome.refusal.code);
  return outcome.fight;
}

export function run(): object {
  engine.registerRules(rules);
  const commands: Command[] = [
    { type: "join", creatures: [{ id: "a" }, { id: "b", side: "foes", stats: { dexterity: 15 } }] },
    { type: "declare", declare: { a: { action: "cast", time: "3" } } },
    { type: "start" },
    { type: "next", through: "round" },
    { type: "prepare", round: 3, declare: { b: { action: "none" } } },
  ];
  const fight = commands.reduce(apply, engine.newFight({ id: "fixed-count" }));
  const file = engine.readFightFile(JSON.stringify(engine.exportFight(fight)));
  const again = file.ok && engine.playFightFile(file.file);
  return {
    brief: engine.briefOf(fight),
    again: again && again.ok && engine.briefOf(again.fight),
    now: engine.viewOf(fight).now.map(({ who }) => who),
    state: [fight.habits.standing, fight.ahead[0]?.round, fight.history[0]?.events.map(({ spot }) => !!spot)],
    spending: engine
      .allRules()
      .slice(0, 6)
      .flatMap(({ id, spendsBlows }) => (spendsBlows ? id : [])),
  };
}
