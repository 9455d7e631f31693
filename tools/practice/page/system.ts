// The script of a pretended game system. An attack is a d20 against the user's target, told as that system tells it, and a
// hit's card can take a d6 off the target's hit points.
import type { Actor } from "../../../test/host/client/documents/actor.ts";
import type { ChatMessage } from "../../../test/host/client/documents/chat-message.ts";
import type { Item } from "../../../test/host/client/documents/item.ts";
import type { TokenDocument } from "../../../test/host/client/documents/token.ts";
import type { Hooks as HostHooks } from "../../../test/host/client/hooks.ts";
import type { Token } from "../../../test/host/client/ui/canvas/token.ts";
import { flattenObject } from "../../../test/host/common/objects.ts";
import { ARMOUR, MESSAGES } from "./messages.ts";
import type { Client } from "./stage.ts";

const { game, CONFIG, Hooks, fromUuidSync } = globalThis as unknown as Client & {
  Hooks: typeof HostHooks;
  fromUuidSync(uuid: string): TokenDocument | null;
};

const isDnd5e = game.system.id === "dnd5e";

async function rollFor(item: Item | undefined): Promise<void> {
  if (!item?.actor) return;
  const messages = MESSAGES[game.system.id]!;
  const Message = CONFIG.ChatMessage.documentClass as typeof ChatMessage;
  const [token] = game.user.targets as Iterable<Token>;
  const name = Object.assign(document.createElement("p"), { textContent: item.name }).innerHTML;
  const speaker = Message.getSpeaker({ actor: item.actor, token: item.actor.token });
  const deed = { item, name, target: token?.document, hit: false };
  const activity = { item, actor: item.actor };
  if (isDnd5e && !Hooks.call("dnd5e.preUseActivity", activity, {}, {}, {})) return;
  if (item.type === "spell" || messages.cardFirst)
    await Message.create({ speaker, content: name, ...messages.card?.(deed) });
  if (isDnd5e) Hooks.call("dnd5e.postUseActivity", activity, {}, {});
  if (item.type === "spell") return;

  if (game.system.id === "ars") Hooks.callAll("addAttackRollBonuses", { source: item.actor }, token, [], {});
  const roll = await new CONFIG.Dice.rolls[0]("1d20").evaluate();
  const hit = roll.total! >= ARMOUR;
  const { flags, ...data } = messages.attack({ ...deed, hit });
  const world = hit && token ? { struck: token.document.uuid } : {};
  await roll.toMessage({ flavor: name, speaker, ...data, flags: { ...(flags as object), world } });
  if (game.system.id === "ars" && token) Hooks.call("postRollAttack", token, hit, item.actor, item, undefined);
  if (isDnd5e) Hooks.callAll("dnd5e.rollAttack", [roll], { subject: activity, ammoUpdate: null });
}

async function applyDamage(uuid: string): Promise<void> {
  const actor = fromUuidSync(uuid)?.actor;
  const [path, points] =
    Object.entries(flattenObject({ system: actor?.system })).find(([key]) => key.endsWith(".hp.value")) ?? [];
  const { total } = await new CONFIG.Dice.rolls[0]("1d6").evaluate();
  if (path) await actor?.update({ [path]: Math.max(0, Number(points) - total!) });
  if (isDnd5e) Hooks.callAll("dnd5e.applyDamage", actor, total, {});
}

function addButton(to: Element, text: string, onClick: () => Promise<void>): void {
  const button = Object.assign(document.createElement("button"), { type: "button", textContent: text });
  button.style.cssText = "display: inline-block; height: 24px; min-height: 0; margin-left: 8px; padding: 0 8px";
  button.addEventListener("click", () => void onClick());
  to.append(button);
}

Hooks.on("renderActorSheetV2", ({ actor }: { actor: Actor }, element: HTMLElement) => {
  for (const row of actor.isOwner ? element.querySelectorAll<HTMLElement>(".item") : [])
    addButton(row, "Use", () => rollFor(actor.items.get(row.dataset.itemId)));
});
Hooks.on("renderChatMessageHTML", (message: ChatMessage, card: HTMLElement) => {
  const struck = message.getFlag("world", "struck");
  if (struck && game.user.isGM) addButton(card, "Apply damage", () => applyDamage(String(struck)));
});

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
