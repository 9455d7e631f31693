// Seats several people at a world on the host, with the built module loaded.
import { expect, onTestFinished } from "vitest";
import { openWorld } from "../host/harness/index.ts";
import { api, combatOf, idFor, plain, viewOf, worldData } from "./world.ts";

export * from "./world.ts";

const USERS = ["gm", "ann"];

export async function openTable(options) {
  const world = await openWorld({ modules: ["."], system: { fake: "plain" }, ...options });
  onTestFinished(async () => {
    await world.settle();
    const { errors } = world;
    await world.close();
    expect(errors).toEqual([]);
  });
  return world;
}

/** A world with everybody connected and, with `rules`, the timeline on and each creature's `stats` set. */
export async function seat({ creatures, rules, users = USERS, settings, ...options }) {
  const world = await openTable({ users, data: worldData(creatures, { settings }), ...options });
  const seats = {};
  for (const user of users) seats[user] = await world.connect(user);
  const { gm } = seats;

  /** Sends a command and lets everything settle. */
  const ask = async (client, command, more) => {
    const answer = api(client).send(command, { combat: combatOf(client), ...more });
    await world.settle();
    return plain(await answer);
  };
  const must = async (client, command) => expect(await ask(client, command)).toEqual({ ok: true });
  /** Calls one of the Combat's own methods, as Foundry's buttons do. */
  const press = async (client, method, times = 1) => {
    for (let i = 0; i < times; i++) {
      await combatOf(client)[method]();
      await world.settle();
    }
  };
  if (rules) {
    await must(gm, { type: "timeline", rules });
    const edit = Object.fromEntries(
      creatures.filter(({ stats }) => stats).map(({ name, stats }) => [idFor(name), { stats }]),
    );
    if (Object.keys(edit).length) await must(gm, { type: "edit", edit });
  }
  return { world, ...seats, ask, must, press };
}

/** The same, in tabs that draw nothing: much quicker, for a test that looks at no page. */
export const seatUnseen = ({ users = USERS, ...options }) => seat({ ...options, users, background: users });

const nameIn = (view, id) => view.creatures.find((creature) => creature.id === id)?.name ?? "event";
const told = (view, event) => `${event.time} ${nameIn(view, event.who)}:${event.kind}`;

/** The present stop, as "3 Goblin:blow". */
export function now(client, name) {
  const view = viewOf(client, name);
  return view.now.map((event) => told(view, event)).join(", ") || view.phase;
}

/** The round's events in a state, or in all of them. */
export function events(client, state?, who?) {
  const view = viewOf(client);
  return view.page.events
    .filter((event) => (!state || event.state === state) && (!who || event.who === idFor(who)))
    .map((event) => told(view, event));
}

export const declare = (name, declaration) => ({ type: "declare", declare: { [idFor(name)]: declaration } });
export const combatWrites = (world) => world.writes.filter(({ type }) => type === "Combat");
export const stored = (world, name = "fight") => world.read(`Combat.${idFor(name)}`);
export const calls = (client) => [...client.systemCalls].map(({ event, name, round }) => `${event} ${name ?? round}`);

export function count(client, hook) {
  const seen = [];
  client.Hooks.on(hook, (...args) => void seen.push(args));
  return seen;
}
