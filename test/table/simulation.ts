// Two GMs and four players send random commands over slow connections, while people reload and drop out,
// tabs stall, second writes fail and the module is turned off.
import { isDeepStrictEqual } from "node:util";
import { roundNumber, secondsElapsed } from "../../src/engine/index.ts";
import { Journal } from "../../src/history/index.ts";
import { Chance, playersPart, randomCommand, randomDeclaration, randomStats, SETS } from "../engine/random-commands.ts";
import { applyDiff } from "../host/common/diff.ts";
import { openWorld } from "../host/harness/index.ts";
import { api, ID, idFor, plain, withoutModule, worldData } from "./world.ts";

const PLAYERS = ["ann", "bob", "cy", "di"];
const FOES = ["Orc", "Ogre", "Lurker"];
const LONGEST_FIGHT = 2500;
// The roster follows Foundry's Combatants, so it is changed there.
const GM_TYPES = "next declare dice result cost hit out in hold act move add cancel restore retarget side".split(" ");
const WRITE_FAILS = "The disk is full.";
const SECRET = /Lurker|Guard high/;

const wentBack = ({ before, head }) =>
  head.depth < before.depth || roundNumber(head.value.fight) < roundNumber(before.value.fight);

/** Follows the writes in the order that the server takes them, which is the truth that everybody is compared with. */
function witness(world, tally, fail, chance) {
  const seen = { writes: new Map(), journal: undefined, seconds: 0, failing: true };
  const flags = {};
  world.server.beforeWrite = ({ type, entries }) => {
    if (type !== "Combat" && seen.failing && chance.next() < 0.5) {
      tally.failedWrites++;
      throw new Error(WRITE_FAILS);
    }
    const changes = type === "Combat" && entries[0].flags?.[ID];
    if (!changes?.head) return;
    if (/Guard high/.test(JSON.stringify(changes))) fail("A defence was stored openly.");
    applyDiff(flags, structuredClone(changes));
    const before = seen.journal?.head;
    if (!seen.journal?.catchUp(flags)) seen.journal = new Journal(flags);
    const { head } = seen.journal;
    if (!before) return;
    if (!seen.journal.counts(changes.head)) {
      // The journal has just been read afresh, as by one who had seen no earlier write.
      if (!isDeepStrictEqual(head, before)) fail(`A stale write changed revision ${before.revision}.`);
      return void tally.staleWrites++;
    }
    if (head.revision !== before.revision + 1) fail(`Revision ${before.revision} was followed by ${head.revision}.`);
    if (head.value.origin === before.value.origin)
      seen.seconds += secondsElapsed(head.value.fight) - secondsElapsed(before.value.fight);
    // Nobody here touches Foundry's own marks.
    if (head.command.type === "defeated") fail("A mark that had not been set was followed.");
    if (!head.request) return void (wentBack({ before, head }) && fail("The fight went back unasked."));
    if (seen.writes.has(head.request)) fail(`Request ${head.request} was applied twice.`);
    seen.writes.set(head.request, { before, head });
  };
  return seen;
}

export async function simulate({ seed, rules, generation, commands }) {
  const tally = {
    accepted: 0,
    refused: 0,
    unheard: 0,
    stored: 0,
    rounds: 0,
    reloads: 0,
    dropouts: 0,
    staleWrites: 0,
    failedWrites: 0,
    timesOff: 0,
    why: {},
    faults: [],
  };
  const chance = new Chance(seed);
  const creatures = [
    ...PLAYERS.map((owner) => ({ name: `Hero ${owner}`, owner })),
    ...FOES.map((name) => ({ name, hidden: name === "Lurker" })),
  ];
  // Nobody has the fight's scene in view, so nothing is drawn. What is checked is the view that all drawing is made from.
  const data = worldData(creatures, {
    active: false,
    settings: { chatDice: false, chatLanding: false, chatSpoiled: false },
  });
  data.scenes.push({ _id: idFor("lobby"), name: "Lobby", active: true });
  const users = ["gm", "gm2", ...PLAYERS];
  const world = await openWorld({
    generation,
    modules: ["."],
    users,
    data,
    seed,
    maxDelay: 8,
    system: { fake: "plain" },
  });
  const fail = (message) => tally.faults.push(`seed ${seed}, ${rules}: ${message}`);
  const uuid = `Combat.${idFor("fight")}`;
  const seen = witness(world, tally, fail, new Chance(-seed));

  const clients = [];
  for (const user of users) clients.push(await world.connect(user));
  const combatOf = (client) => client.game.combats.get(idFor("fight"));
  const [gm] = clients;
  await api(gm).send({ type: "timeline", rules }, { combat: combatOf(gm) });
  const edit = Object.fromEntries(creatures.map(({ name }) => [idFor(name), { stats: randomStats(chance, rules) }]));
  await api(gm).send({ type: "edit", edit }, { combat: combatOf(gm) });
  await combatOf(gm).startCombat();
  await world.settle();

  const sent = [];
  const here = (client) => client.connected && client.game?.ready;
  function send(client) {
    const combat = combatOf(client);
    const view = api(client).view(combat);
    const { fight } = seen.journal.head.value;
    const own = view.page.events.filter(({ mine, state }) => mine && state !== "played");
    const chosen = randomDeclaration(
      chance,
      fight.round.rules.id,
      fight.roster.map(({ id }) => id),
    );
    const command = view.gm
      ? chance.pick([
          ...Array(6).fill(randomCommand(chance, fight, { types: GM_TYPES })),
          ...Array(3).fill({ type: "next" }),
          { type: chance.pick(["undo", "redo", "back"]) },
        ])
      : chance.pick([
          ...Array(3).fill({
            type: "declare",
            declare: { [idFor(`Hero ${client.user}`)]: chance.next() < 0.8 ? playersPart(chosen) : chosen },
            nextRound: !view.declaresNow,
          }),
          { type: chance.pick(["hold", "act"]), event: own[0]?.id ?? "none" },
          { type: "next", events: [own[0]?.id ?? "none"] },
          randomCommand(chance, fight, { types: GM_TYPES }),
        ]);
    // The dead are marked in Foundry too, by a second write.
    if (command.type === "out" && chance.next() < 0.7) command.reason = "dead";
    // The request's id is the next random id that this client makes.
    const { utils } = client.foundry;
    const { randomID } = utils;
    const entry = {
      user: client.user,
      tab: client.tab,
      gm: view.gm,
      command,
      saw: view.revision,
      id: `r${sent.length}`,
    };
    utils.randomID = () => entry.id;
    void api(client)
      .send(command, { combat })
      .then((answer) => (entry.answer = plain(answer)));
    utils.randomID = randomID;
    sent.push(entry);
  }

  function checkPlayer(client) {
    const view = api(client).view(combatOf(client));
    const own = idFor(`Hero ${client.user}`);
    const others = view.page.events.filter(({ who }) => who !== own);
    const declared = Object.entries(view.page.declared).filter(([id]) => id !== own);
    if (/Lurker/.test(JSON.stringify(view)) || SECRET.test(JSON.stringify([others, declared])))
      fail(`${client.user} sees what is hidden.`);
    const early = others.filter(
      ({ label, state, who }) =>
        label?.startsWith("Secret") && (who === null || (state !== "played" && state !== "now")),
    );
    if (early.length) fail(`${client.user} sees a hidden declaration before it lands.`);
  }

  /** The GM's tab hears or says nothing for a while, in which a second tab of theirs takes over. */
  async function stall() {
    const newer = await world.connect("gm");
    const others = [newer, newer, ...clients.slice(1)];
    gm.hold(chance.pick(["both", "both", "outgoing"]));
    void api(gm).send({ type: "add", label: "Late", after: "1 round" }, { combat: combatOf(gm) });
    for (let left = chance.pick([2, 6, 20]); left > 0; left--) {
      send(chance.pick(others));
      await world.settle();
      await newer.advance(2000);
    }
    gm.release();
    for (let left = chance.whole(0, 3); left > 0; left--) send(chance.pick(others));
    await world.advance(2000);
    newer.window.dispatchEvent(new newer.window.Event("pagehide"));
    await newer.disconnect();
  }

  /** Foundry's own tracker goes on for two rounds, without the timeline or, which is slower, without the module. */
  async function goWithout() {
    const round = combatOf(gm).round + 2;
    const ask = (command) => api(gm).send(command, { combat: combatOf(gm) });
    const goOn = () => combatOf(gm).update({ round, turn: 0 });
    if (seed % 9 === 3) await withoutModule(world, goOn).then(() => ask({ type: "record" }));
    else
      await ask({ type: "timeline" })
        .then(goOn)
        .then(() => ask({ type: "timeline", rules }));
    tally.timesOff++;
    if (api(gm).view(combatOf(gm)).round !== round || combatOf(gm).round !== round)
      fail(`Round ${round} was not followed.`);
  }

  const loading = new Set();
  let upsets = 0;
  while (sent.length < commands) {
    if (sent.length > 60 + 110 * upsets) {
      for (const client of clients) if (!client.connected) await client.reload();
      await world.settle();
      // Most random casualties are refused, so there would be few second writes to fail.
      void api(gm).send({ type: "out", who: [idFor(chance.pick(FOES))], reason: "dead" }, { combat: combatOf(gm) });
      await world.settle();
      await (upsets++ % 4 === 1 ? goWithout() : stall());
      await world.settle();
      continue;
    }
    for (let burst = chance.pick([1, 1, 2, 4]); burst > 0 && sent.length < commands; burst--) {
      const client = chance.pick([...clients, clients[0], clients[1]].filter(here));
      send(client);
    }
    for (let ticks = chance.whole(0, 60); ticks > 0; ticks--) await new Promise((resolve) => setImmediate(resolve));
    const player = chance.pick(clients.slice(2));
    if (here(player)) checkPlayer(player);

    const unlucky = chance.pick([...clients, clients[0], clients[0]]);
    const luck = chance.next();
    if (loading.has(unlucky) || luck > 0.02) continue;
    if (luck < 0.014 && clients.indexOf(unlucky) < 2 && unlucky.connected) {
      tally.dropouts++;
      await unlucky.disconnect();
      continue;
    }
    for (const client of clients.filter((each) => !loading.has(each) && (each === unlucky || !each.connected))) {
      tally.reloads++;
      loading.add(client);
      // The others go on meanwhile. The wait is bounded, so that no real timer runs out on a slow machine.
      const loaded = client.reload().then(() => loading.delete(client));
      for (let more = 0; more < 3 && sent.length < commands && clients.some(here); more++)
        send(chance.pick(clients.filter(here)));
      await loaded;
    }
    await world.settle();
  }
  for (const client of clients) if (!client.connected) await client.reload();
  await world.advance(20_000);
  seen.failing = false;
  await gm.game.actors.get(idFor("Orc")).update({ "system.hp": 7 });
  await world.settle();
  for (const { id, name, defeated } of seen.journal.head.value.fight.roster)
    if (combatOf(gm).combatants.get(id).isDefeated !== !!defeated) fail(`${name} ends with the wrong mark.`);
  if (Math.abs(gm.game.time.worldTime - seen.seconds) > 1e-6) fail("The world's clock ends at the wrong time.");

  for (const { id, user, tab, gm: isGM, command, saw, answer } of sent) {
    const write = seen.writes.get(id);
    const what = `${user}'s ${JSON.stringify(command)}`;
    tally[answer ? (answer.ok ? "accepted" : "refused") : "unheard"]++;
    if (!answer && tab.open) fail(`${what} was never answered, though its sender stayed.`);
    if (answer?.refusal) tally.why[answer.refusal.code] = (tally.why[answer.refusal.code] ?? 0) + 1;
    if (answer?.refusal?.code === "failed") fail(`${what} failed: ${answer.message}`);
    if (write && answer && !answer.ok && answer.refusal.code !== "timedOut") fail(`${what} was refused, yet applied.`);
    if (answer?.ok && !write && ["next", "undo", "redo", "hold", "add", "cancel"].includes(command.type))
      fail(`${what} was accepted, and lost.`);
    if (!write) continue;
    tally.stored++;
    if (wentBack(write) && !["undo", "back"].includes(command.type)) fail(`${what} took the fight back.`);
    if (command.type === "next" && !command.events && saw < write.before.moved)
      fail(`${what} moved a marker that it had not seen.`);
    if (!isGM && !["declare", "hold", "act", "next", "dice", "cost"].includes(command.type))
      fail(`${what} is not a player's to give.`);
  }

  const truth = JSON.stringify(world.read(uuid).flags[ID]);
  const views = () => clients.map((client) => plain(api(client).view(combatOf(client))));
  const followed = views();
  for (const client of clients)
    if (JSON.stringify(combatOf(client).flags[ID]) !== truth) fail(`${client.user} ends with another fight.`);
  if (!isDeepStrictEqual(followed[0], followed[1])) fail("The GMs end with different views.");
  const writes = world.writes.length;
  for (const client of clients) await client.reload();
  await world.settle();
  if (world.writes.length > writes) fail("A reload wrote something.");
  if (!isDeepStrictEqual(views(), followed)) fail("A reload shows another fight.");
  clients.slice(2).forEach(checkPlayer);
  tally.rounds += followed[0].round;
  world.errors.filter((error) => !error.includes(WRITE_FAILS)).forEach(fail);
  await world.close();
  return tally;
}

/** The fights that make up `commands`, under each set of rules and generation in turn. */
export function fightsFor(commands, seed = 1) {
  const each = Math.min(LONGEST_FIGHT, Math.ceil(commands / SETS.length));
  return Array.from({ length: Math.ceil(commands / each) }, (_, i) => {
    // The seed alone picks the rules and generation, so that a fight that fails can be run again by its seed.
    const n = seed + i - 1;
    const generation = 13 + (((n % SETS.length) + Math.floor(n / SETS.length)) % 2);
    return { seed: seed + i, rules: SETS[n % SETS.length], generation, commands: Math.min(each, commands - i * each) };
  });
}

/** Adds up the tallies of several fights. */
export function together(tallies) {
  const add = (a, b) => {
    if (typeof b === "number") return (a ?? 0) + b;
    if (Array.isArray(b)) return [...(a ?? []), ...b];
    return { ...a, ...Object.fromEntries(Object.entries(b).map(([key, value]) => [key, add(a?.[key], value)])) };
  };
  return tallies.reduce(add, {});
}
