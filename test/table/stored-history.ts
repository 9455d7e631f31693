// A fight with a long and tangled history, for the fixtures of each stored format.
import { openWorld } from "../host/harness/index.ts";
import { api, combatOf, idFor, plain, viewOf, worldData } from "./world.ts";

const creatures = [
  { name: "Fighter", owner: "ann", stats: { blows: "3/2", dexterity: 16, weapon: "long sword" } },
  { name: "Mage", owner: "ann", stats: { dexterity: 12 } },
  { name: "Troll", stats: { blows: 3, dexterity: 10, routine: ["claw", "claw", "bite"] } },
  { name: "Orc", stats: { dexterity: 9 } },
  { name: "Lurker", hidden: true, stats: { dexterity: 17 } },
];
const [fighter, mage, troll, orc] = creatures.map(({ name }) => idFor(name));
const next = { type: "next" };
const nextRound = { type: "next", through: "round" };
const cast = (label, time) => ({ type: "declare", declare: { [mage]: { action: "cast", label, time } } });
const dice = (party, foes) => ({ type: "next", dice: { party, foes } });
const coming = (view, who) => view.page.events.findLast((event) => event.who === who && event.state === "coming").id;

/** A function stands for a command that depends on the GM's view. */
const COMMANDS = [
  { type: "timeline", rules: "segments" },
  { type: "edit", edit: Object.fromEntries(creatures.map(({ name, stats }) => [idFor(name), { stats }])) },
  { type: "start" },
  cast("Web ~ <1>", 3),
  dice(5, 2),
  { type: "next", hit: true, note: "3 hp ~ 1.5" },
  { type: "next", hit: false },
  { type: "back" },
  next,
  { type: "hit", who: [mage] },
  nextRound,
  cast("Conjure Elemental", "2 rounds"),
  { type: "declare", declare: { [fighter]: { action: "attack", target: troll, move: 2 } } },
  dice(3, 4),
  (view) => ({ type: "hold", event: coming(view, fighter) }),
  next,
  { type: "out", who: [orc], reason: "Asleep" },
  { type: "undo" },
  { type: "out", who: [orc], reason: "Dead" },
  nextRound,
  dice(6, 1),
  (view) => ({ type: "move", event: coming(view, troll), time: 10 }),
  next,
  next,
  { type: "back" },
  { type: "back" },
  { type: "next", hit: true, note: "after Back" },
  { type: "in", who: [orc] },
  nextRound,
  { type: "backRound" },
  nextRound,
  { type: "squad", who: [troll, orc], name: "Raiders" },
  { type: "declare", declare: { [orc]: { action: "charge", targets: [fighter, mage], distance: 40 } } },
  dice(2, 2),
  { type: "condition", who: [fighter], label: "Hasted", rate: 2, lasts: "4 rounds" },
  { type: "condition", who: [mage], label: "Held", out: true, secret: true, lasts: "6 segments" },
  (view) => ({ type: "report", event: view.now[0].id, hit: true, damage: 5 }),
  { type: "observe", saw: { id: "roll", kind: "attack", who: orc, hit: true, target: fighter } },
  { type: "observe", saw: { id: "wound", kind: "wound", who: fighter, amount: 9, left: -1, source: { roll: "roll" } } },
  (view) => ({ type: "cancel", event: coming(view, troll) }),
  nextRound,
  cast("Wall of Fire", "1 round"),
  dice(1, 6),
  next,
  next,
  { type: "next", hit: true, note: "undone" },
  next,
  { type: "undo" },
  { type: "undo" },
];

async function asGM(module, data, work) {
  const world = await openWorld({ modules: [module], system: { fake: "plain" }, users: ["gm", "ann"], data });
  try {
    const gm = await world.connect("gm");
    const send = async (command) => {
      const answer = api(gm).send(command, { combat: combatOf(gm) });
      await world.settle();
      return plain(await answer);
    };
    const result = await work({ world, gm, send });
    if (world.errors.length > 0) throw new AggregateError(world.errors);
    return result;
  } finally {
    await world.close();
  }
}

/** Plays the fight with the module that is built in the folder `module`, and gives the world that it leaves. */
export function playedWorld(module) {
  const data = worldData(creatures);
  return asGM(module, data, async ({ world, gm, send }) => {
    for (const each of COMMANDS) {
      const command = typeof each === "function" ? each(viewOf(gm)) : each;
      const answer = await send(command);
      if (!answer.ok) throw new Error(`${JSON.stringify(command)}: ${answer.message}`);
    }
    return { ...data, packs: world.server.packs, combats: [world.read(`Combat.${idFor("fight")}`)] };
  });
}

function summaryOf({ round, phase, now, page, creatures, conditions }) {
  const nameOf = (id) => creatures.find((creature) => creature.id === id).name;
  const line = (...parts) => parts.filter((part) => part !== undefined).join(" ");
  const events = page.events.map(({ round, time, who, kind, label, state, hit, damage, note }) =>
    line(`${round}.${time}`, nameOf(who), kind, label, state, hit, damage, note),
  );
  const out = creatures.flatMap(({ name, out }) => (out === undefined ? [] : line(name, out)));
  const squads = creatures.flatMap(({ name, squad }) => (squad ? line(name, "in", squad) : []));
  const timed = conditions.flatMap(({ who, label, rate, until }) =>
    until ? line(nameOf(who), label, rate, `until ${until.round}.${until.time}`) : [],
  );
  const stop = line("round", round, phase, ...now.map(({ who }) => nameOf(who)));
  return [stop, ...out, ...squads, ...timed, ...events].join("; ");
}

/** What the GM sees on opening a world, then after each Redo that there is, then after each Undo. */
export function historyIn(module, data) {
  return asGM(module, data, async ({ gm, send }) => {
    const seen = [summaryOf(viewOf(gm))];
    for (const type of ["redo", "undo"]) {
      while ((await send({ type })).ok) seen.push(`${type}: ${summaryOf(viewOf(gm))}`);
      await gm.reload();
    }
    return seen;
  });
}
