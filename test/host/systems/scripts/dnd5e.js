// Like dnd5e 5 or 6, by the world's version: a usage card, then an attack and its damage as messages of their own.
/* global game, Hooks, ChatMessage, CONFIG, fake */
Hooks.once("init", () => {
  const isSix = parseInt(game.system.version) >= 6;
  fake.setting("attackRollVisibility", "none");
  if (isSix) CONFIG.statusEffects = Object.fromEntries(CONFIG.statusEffects.map((status) => [status.id, status]));

  function dataFor(item, type, origin) {
    const targets = [...game.user.targets].map(({ actor, document }) => ({
      ac: actor.statuses.has("burrow") ? null : 11,
      ...(isSix ? { actor: actor.uuid, token: document.uuid } : { uuid: actor.uuid }),
    }));
    const activity = { type: item.type === "spell" ? "save" : "attack" };
    const facts = { activity, item: { id: item.id, type: item.type }, targets };
    const speaker = fake.speakerFor(item.actor);
    if (isSix) return { speaker, type, system: { ...facts, origin } };
    if (type === "usage") return { speaker, type, flags: { dnd5e: facts } };
    return { speaker, flags: { dnd5e: { ...facts, roll: { type }, originatingMessage: origin } } };
  }

  fake.extend("Item", {
    async use() {
      const card = await ChatMessage.create({ ...dataFor(this, "usage"), content: `<p class="usage"></p>` });
      const goesOn = Hooks.call("dnd5e.postUseActivity", { item: this }, {}, { message: card });
      if (goesOn && this.type !== "spell") await this.rollAttack({ card });
      return card;
    },
    async rollAttack({ card, create = true }) {
      const roll = await fake.roll("1d20");
      if (create) await roll.toMessage(dataFor(this, "attack", card?.id));
      Hooks.callAll("dnd5e.rollAttack", [roll], { subject: { item: this, actor: this.actor } });
      return roll;
    },
    async rollDamage(card) {
      return (await fake.roll("1d6")).toMessage(dataFor(this, "damage", card.id));
    },
  });
  fake.extend("Actor", {
    async applyDamage(amount, options = {}) {
      if (Hooks.call("dnd5e.preApplyDamage", this, amount, {}, options))
        await fake.lose(this, "system.attributes.hp.value", amount);
    },
  });
});
