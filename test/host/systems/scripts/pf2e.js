// Like pf2e: conditions are items, results can be kept from players, and a damage roll names its weapon.
/* global game, Hooks, CONFIG, fake */
Hooks.once("init", () => {
  fake.setting("metagame_showResults", true);
  const statuses = ["dead", "paralyzed", "slowed", "unconscious"];
  CONFIG.statusEffects = Object.fromEntries(statuses.map((id) => [id, { id, name: id, img: "icons/svg/aura.svg" }]));
  const { toggleStatusEffect } = CONFIG.Actor.documentClass.prototype;
  fake.extend("Actor", {
    hasCondition(id) {
      return this.items.some(({ type, name }) => type === "condition" && name === id);
    },
    async toggleStatusEffect(id, options = {}) {
      if (id === "dead") return toggleStatusEffect.call(this, id, options);
      const { active = !this.hasCondition(id) } = options;
      if (active === this.hasCondition(id)) return active;
      if (active) return this.createEmbeddedDocuments("Item", [{ name: id, type: "condition" }]);
      return this.items.getName(id).delete();
    },
  });

  const post = (item, roll, context, content) =>
    roll.toMessage({
      speaker: fake.speakerFor(item.actor),
      content,
      flags: { pf2e: { origin: { uuid: item.uuid }, context } },
    });
  fake.extend("Item", {
    async use() {
      const [roll, [target]] = [await fake.roll("1d20"), game.user.targets];
      const outcome = roll.total >= 11 ? "success" : "failure";
      return post(this, roll, { type: "attack-roll", outcome, target: { token: target.document.uuid } }, "");
    },
    async rollDamage() {
      return post(this, await fake.roll("1d6"), { type: "damage-roll" }, `<div class="damage-application"></div>`);
    },
  });
  fake.button(".damage-application", {}, async ({ rolls: [{ total }] }) => {
    for (const actor of fake.selected()) await fake.lose(actor, "system.attributes.hp.value", total);
  });
});
