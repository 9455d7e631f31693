// Has the habits of Dice So Nice. A message's dice roll until `game.dice3d.land()`, which the real one does not have.
/* global game, Hooks */
const waiting = [];

Hooks.once("ready", () => {
  const dice3d = {
    // As in its older releases, this never ends for a message without dice.
    waitFor3DAnimationByMessageID: (id) => new Promise((resolve) => waiting.push({ id, resolve })),
    land() {
      for (const message of game.messages.filter((each) => each._dice3danimating)) {
        message._dice3danimating = false;
        for (const { id, resolve } of waiting) if (id === message.id) resolve(true);
      }
    },
  };
  Object.assign(game, { dice3d });
  const roll = (message) => void (message._dice3danimating = message.isRoll);
  Hooks.on("createChatMessage", roll);
  Hooks.on("updateChatMessage", (message, changed) => "rolls" in changed && roll(message));
});
