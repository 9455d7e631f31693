// A game system with the habits of Old-School Essentials and Hyperborea: `template.json` beneath a data model, a sheet and a
// dialog of the old kind, jQuery, deprecated globals, and fields that documents do not have.
/* global Actor, Actors, ActorSheet, canvas, ChatMessage, CONFIG, Dialog, foundry, game, Hooks, Roll */

class Scores {
  constructor({ dex }) {
    this.dex = dex;
  }

  get bonus() {
    return this.dex - 10;
  }
}

class Living extends foundry.abstract.TypeDataModel {
  static defineSchema() {
    const { ArrayField, NumberField, ObjectField, SchemaField, StringField } = foundry.data.fields;
    const points = () => new NumberField({ integer: true, min: 0 });
    return {
      hp: new SchemaField({ value: points(), max: points() }),
      scores: new ObjectField(),
      tongues: new ArrayField(new StringField(), { initial: ["Common"] }),
    };
  }

  static migrateData(source) {
    if (source.agility) source.scores.dex = source.agility;
    return super.migrateData(source);
  }

  prepareDerivedData() {
    this.scores = new Scores(this.scores);
    this.load = this.parent.items.size;
  }
}

class SkirmishActor extends Actor {
  applyDamage(amount) {
    const { value, max } = this.system.hp;
    return this.update({ "system.hp.value": Math.clamp(value - amount, 0, max), bleeding: true });
  }
}

async function rollDamage(item) {
  const { total } = await new Roll(item.system.damage ?? "").evaluate();
  const speaker = { actor: item.actor.id, token: item.actor.token };
  ChatMessage.create({ user: game.user.id, speaker, content: `<p class="dice-total">${total}</p>` });
}

class SkirmishSheet extends foundry.appv1.sheets.ActorSheet {
  static get defaultOptions() {
    return foundry.utils.mergeObject(super.defaultOptions, {
      classes: ["skirmish", "sheet"],
      template: "/systems/skirmish/sheet.hbs",
      width: 320,
      height: 200,
      tabs: [{ navSelector: ".tabs", initial: "body" }],
    });
  }

  activateListeners(html) {
    super.activateListeners(html);
    html.find(".item-name").click(({ currentTarget }) => {
      const item = this.actor.items.get(currentTarget.parentElement.dataset.itemId);
      new Dialog({ title: item.name, buttons: { roll: { label: "Roll", callback: () => rollDamage(item) } } }).render(
        true,
      );
    });
  }
}

function applyDamage(card) {
  const amount = Number(card.querySelector(".dice-total").textContent);
  for (const { actor } of canvas.tokens.controlled) actor.applyDamage(amount);
}

Hooks.once("init", () => {
  CONFIG.Actor.documentClass = SkirmishActor;
  CONFIG.Actor.dataModels = { hero: Living, monster: Living };
  Actors.unregisterSheet("core", ActorSheet);
  Actors.registerSheet("skirmish", SkirmishSheet, { types: ["hero", "monster"], makeDefault: true });
});
Hooks.on("renderChatMessage", (_message, html) => html.find(".dice-total").addClass("damage"));
Hooks.on("getChatMessageContextOptions", (_log, entries) =>
  entries.push({ name: "SKIRMISH.Apply", callback: applyDamage }),
);
