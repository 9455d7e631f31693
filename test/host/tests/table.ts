import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { expect, onTestFinished } from "vitest";
import type { Combat } from "../client/documents/combat.ts";
import { type Client, idFor, openWorld, type TestWorld, type TestWorldOptions } from "../harness/index.ts";

const NAMES = ["A", "B", "C", "D"];

/** Four creatures in initiative order. The player owns A, whose token is linked; B, C and D share one actor. */
function fourCreatures(pointer: object): TestWorldOptions["data"] {
  const actorId = (name: string): string => idFor(name === "A" ? "hero" : "goblin");
  const tokens = NAMES.map((name) => ({ _id: idFor(name), name, actorId: actorId(name), actorLink: name === "A" }));
  const combatants = NAMES.map((name, index) => ({
    _id: idFor(name),
    tokenId: idFor(name),
    sceneId: idFor("scene"),
    actorId: actorId(name),
    initiative: 40 - 10 * index,
  }));
  const regions = [{ _id: idFor("fire"), name: "Fire" }];
  return {
    actors: [
      { _id: idFor("hero"), name: "Hero", system: { hp: 9 }, ownership: { [idFor("player")]: 3 } },
      { _id: idFor("goblin"), name: "Goblin", system: { hp: 5, ac: 6 }, items: [{ _id: idFor("club"), name: "Club" }] },
    ],
    scenes: [{ _id: idFor("scene"), name: "Cave", active: true, tokens, regions }],
    combats: [{ _id: idFor("fight"), active: true, scene: idFor("scene"), combatants, ...pointer }],
  };
}

/** A world that is closed, and checked for stray errors, when the test ends. */
export async function testWorld(options: TestWorldOptions): Promise<TestWorld> {
  const world = await openWorld(options);
  onTestFinished(async () => {
    await world.settle();
    await world.close();
    expect(world.errors).toEqual([]);
  });
  return world;
}

export async function table(options: TestWorldOptions, pointer: object = { round: 1, turn: 0 }) {
  const world = await testWorld({ system: { fake: "plain" }, data: fourCreatures(pointer), ...options });
  const gm = await world.connect("gm");
  return { world, gm, combat: fightOf(gm) };
}

export const fightOf = (client: Client): Combat => client.game.combats.get(idFor("fight")) as Combat;

/** Takes the system's calls so far, as "startTurn B", "endRound 1", or "endTurn C?" for a skipped one. */
export function takeCalls(client: Client): string[] {
  return [...client.systemCalls.splice(0)].map(
    ({ event, name, round, skipped }) => `${event} ${name ?? round}${skipped ? "?" : ""}`,
  );
}

/** A list that gains a hook's name each time that it fires. */
export function watch(client: Client, ...hooks: string[]): string[] {
  const seen: string[] = [];
  for (const hook of hooks) client.Hooks.on(hook, () => void seen.push(hook));
  return seen;
}

/** Writes a module called "sample" to a folder that is removed when the test ends. */
export function sampleModule(manifest: object = {}, files: Record<string, string> = {}): string {
  const scratch = mkdtempSync(join(tmpdir(), "stand-in-"));
  onTestFinished(() => rmSync(scratch, { recursive: true }));
  const folder = join(scratch, "sample");
  const json = JSON.stringify({ id: "sample", title: "Sample", version: "1.0.0", ...manifest });
  for (const [path, text] of Object.entries({ "module.json": json, ...files })) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), text);
  }
  return folder;
}
