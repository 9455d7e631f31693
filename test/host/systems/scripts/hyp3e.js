// Like hyp3e after 1.1.2: the verdict is in the card, damage is a second message, and it goes to each selected token in turn.
/* global game, Hooks, ChatMessage, fake */
Hooks.once("init", () => {
  fake.extend("Item", {
    async use() {
      const flavor = `<hr class="plain-hr" /><div><img src="a.svg"><span class="name">\n ${this.name}\n</span></div>`;
      const ids = `data-item-id='${this.id}' data-actor-id='${this.actor.id}'`;
      const damage = `<div class='dmg-roll-button' ${ids}></div>`;
      if (this.type === "spell") return ChatMessage.create({ flavor, content: damage });
      const [roll, [target]] = [await fake.roll("1d20"), game.user.targets];
      const hit = roll.total >= 11;
      const verdict = `Attack${target ? ` vs. ${target.name}` : ""}... <b>${hit ? "Hits AC 9!" : "Misses AC 9."}</b>`;
      const content = `<div>${verdict}</div><div class="dice-roll" ${ids}></div>${hit ? damage : ""}`;
      return roll.toMessage({ speaker: fake.speakerFor(this.actor), flavor, content });
    },
  });
  fake.button(".dmg-roll-button", {}, async () => {
    const content = `<span class="damage-button"></span>`;
    await (await fake.roll("1d6")).toMessage({ speaker: { alias: "Somebody" }, content });
  });
  fake.button(".damage-button", {}, async ({ rolls: [{ total }] }) => {
    for (const actor of fake.selected()) if (!actor.system.soaks) await fake.lose(actor, "system.hp.value", total);
  });
});
