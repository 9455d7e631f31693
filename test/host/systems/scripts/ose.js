// Like OSE: rolls are only in a card's markup, and a spell with a formula speaks as whoever is selected.
/* global game, Hooks, ChatMessage, fake */
Hooks.once("init", () => {
  const card = (item, kind, inside) =>
    `<div class="ose chat-card ${kind}" data-actor-id="${item.actor.id}" data-item-id="${item.id}">${inside}</div>`;
  fake.extend("Item", {
    async use() {
      if (this.type === "spell") return ChatMessage.create({ content: card(this, "", "1d6+1") });
      const [{ total }, [target]] = [await fake.roll("1d20"), game.user.targets];
      const against = `<div class="chat-target" data-id="${target.document.uuid}"></div>1d20`;
      const content = card(this, "item-card", against + (total >= 11 ? `<div class="damage-roll"></div>` : ""));
      const flags = { ose: { roll: "attack", itemId: this.id } };
      return ChatMessage.create({ speaker: fake.speakerFor(this.actor), content, flags });
    },
  });
  const apply = () => fake.selected().forEach((actor) => fake.lose(actor, "system.hp.value", 3));
  fake.button(".damage-roll", { action: "apply-damage" }, apply);
  // Every card's menu can apply its total.
  Hooks.on("renderChatMessageHTML", (_message, element) =>
    element.addEventListener("contextmenu", () => {
      const menu = document.body.appendChild(Object.assign(document.createElement("nav"), { id: "context-menu" }));
      menu.addEventListener("click", () => (menu.remove(), apply()));
    }),
  );
});
