// Fights and helpers for the strip's tests.
import { expect, type Page } from "@playwright/test";

const crowd = (name: string, count: number, side: string, weapon: string) =>
  Array.from({ length: count }, (_, i) => ({
    id: `${name.toLowerCase()}${i + 1}`,
    name: `${name} ${i + 1}`,
    side,
    weapon,
  }));

const combatants = [
  ...["Lucius", "Djaron", "Otho", "Higgins"].map((name) => ({
    id: name.toLowerCase(),
    name,
    side: "party",
    weapon: "mace",
  })),
  ...crowd("Guard", 6, "party", "spear"),
  ...crowd("Goblin", 14, "foes", "spear"),
  ...crowd("Wolf", 6, "foes", "spear"),
  ...crowd("Skeleton", 7, "foes", "spear"),
  ...["Ogre", "Shaman", "Chief"].map((name) => ({ id: name.toLowerCase(), name, side: "foes", weapon: "spear" })),
].map(({ weapon: _weapon, ...creature }) => ({ ...creature, speed: 0 }));

const DICE: Record<string, number> = {
  djaron: 2,
  goblin: 3,
  guard: 4,
  wolf: 4,
  otho: 4,
  ogre: 4,
  shaman: 4,
  skeleton: 5,
  lucius: 7,
  higgins: 8,
  chief: 9,
};

/** Forty creatures, each on the count of its die. */
export const FORTY = {
  rules: "individual",
  combatants,
  rounds: [
    {
      dice: Object.fromEntries(combatants.map(({ id }) => [id, DICE[id.replace(/\d+$/, "")]])),
      declare: { djaron: { action: "cast", label: "Fireball", time: 4 } },
    },
  ],
};

/** Sends an order from this seat. Creatures are written as "@Name". */
export async function order(page: Page, command: object): Promise<void> {
  const answer = await page.evaluate((text) => {
    const named = text.replace(/"@([^"]+)"/g, (_, name) => `"${game.combat.combatants.getName(name).id}"`);
    return game.modules.get("blow-by-blow").api.send(JSON.parse(named));
  }, JSON.stringify(command));
  expect(answer).toEqual({ ok: true });
}

/** Presses Next until this creature's event, at this time if one is given, is the present one. */
export function playTo(gm: Page, name: string, time?: string): Promise<void> {
  return gm.evaluate(
    async ([name, time]) => {
      const { api } = game.modules.get("blow-by-blow");
      for (let steps = 0; steps < 80; steps++) {
        const [now] = api.view().now;
        if (now && game.combat.combatants.get(now.who)?.name === name && (!time || now.time === time)) return;
        await api.send({ type: "next" });
      }
      throw new Error(`${name} never acts.`);
    },
    [name, time],
  );
}

/** Leaves the player with this creature alone, and with the given permission on the others. */
export function playOnly(gm: Page, name: string, others = 0): Promise<void> {
  return gm.evaluate(
    async ([name, others]) => {
      const { id } = game.users.getName("player");
      const updates = game.actors.map((actor) => ({
        _id: actor.id,
        ownership: { [id]: actor.name === name ? 3 : others },
      }));
      await game.actors.contents[0].constructor.updateDocuments(updates);
    },
    [name, others],
  );
}

export const choose = (page: Page, key: string, value: unknown): Promise<void> =>
  page.evaluate(async ([key, value]) => void (await game.settings.set("blow-by-blow", key, value)), [key, value]);

/** Waits until this seat has had every message sent so far, and has drawn. */
export async function caughtUp(page: Page, gm: Page): Promise<void> {
  const revision = await gm.evaluate(() => game.modules.get("blow-by-blow").api.view().revision);
  await page.waitForFunction((wanted) => game.modules.get("blow-by-blow").api.view()?.revision === wanted, revision);
  await page.evaluate(() => new Promise((drawn) => requestAnimationFrame(() => requestAnimationFrame(drawn))));
}
