// The script of a pretended game system: it has that system's way of rolling, and each roll is a d20 in chat.
import type { Actor } from "../../../test/host/client/documents/actor.ts";
import type { Item } from "../../../test/host/client/documents/item.ts";
import type { Client } from "./stage.ts";

const { game, CONFIG } = globalThis as unknown as Client;

function rollFor(item: Item | undefined): Promise<unknown> {
  const flavor = Object.assign(document.createElement("p"), { textContent: item?.name }).innerHTML;
  return new CONFIG.Dice.rolls[0]("1d20").toMessage({ flavor, speaker: { alias: item?.actor?.name } });
}

const ITEM_METHODS: Record<string, string> = {
  ars: "runMacro",
  ose: "roll",
  "ose-dev": "roll",
  dnd5e: "use",
  pf2e: "toMessage",
};

const { id } = game.system;
const method = ITEM_METHODS[id];
const [actors, items] = [CONFIG.Actor.documentClass.prototype, CONFIG.Item.documentClass.prototype];

function add(prototype: object, name: string, value: unknown): void {
  Object.defineProperty(prototype, name, { value, configurable: true, writable: true });
}

if (method) {
  add(items, method, function (this: Item) {
    return rollFor(this);
  });
}
if (id === "hyp3e") {
  add(actors, "rollMacro", function (this: Actor, uuid: string) {
    return rollFor(this.items.find((item) => item.uuid === uuid));
  });
}
if (id === "pf2e") {
  add(actors, "prepareDerivedData", function (this: Actor) {
    const weapons = this.items.filter(({ type }) => type === "weapon");
    this.system.actions = weapons.map((item) => ({ item, ready: true, variants: [{ roll: () => rollFor(item) }] }));
  });
}
