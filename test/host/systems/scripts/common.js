// Runs before each of the other scripts here. Every creature has armour that a roll of 11 hits.
/* global game, Hooks, Roll, ChatMessage, CONFIG, canvas, foundry */
globalThis.fake = {
  roll: (formula) => new Roll(formula).evaluate(),
  speakerFor: (actor) => ChatMessage.getSpeaker({ actor, token: actor.token }),
  selected: () => canvas.tokens.controlled.map(({ actor }) => actor),
  lose: (actor, path, points) => actor.update({ [path]: foundry.utils.getProperty(actor, path) - points }),
  setting: (key, value) => game.settings.register(game.system.id, key, { scope: "world", default: value }),
  extend: (name, members) => Object.assign(CONFIG[name].documentClass.prototype, members),
  /** Puts a button into each part of a card that matches, as the card is drawn. */
  button(selector, attributes, onClick) {
    Hooks.on("renderChatMessageHTML", (message, card) => {
      for (const part of card.querySelectorAll(selector)) {
        const button = part.appendChild(document.createElement("button"));
        Object.assign(button.dataset, attributes);
        button.addEventListener("click", (click) => (click.stopPropagation(), onClick(message)));
      }
    });
  },
};
