// Has the habits of Monk's Combat Details: it tells a player of their turn, and takes the next from the list of turns.
/* global game, ui, Hooks, Combat, foundry */
const ID = "monks-combat-details";
const isOn = (key) => game.settings.get(ID, key);

Hooks.once("init", () => {
  game.settings.register(ID, "shownextup", { name: "Next up", scope: "client", type: Boolean, default: true });
  game.settings.register(ID, "prevent-initiative", {
    name: "Roll first",
    scope: "world",
    type: Boolean,
    default: true,
  });

  const { startCombat } = Combat.prototype;
  Combat.prototype.startCombat = async function () {
    const unrolled = isOn("prevent-initiative") && this.turns.some(({ initiative }) => initiative === null);
    const agreed = !unrolled || (await foundry.applications.api.DialogV2.confirm({ content: "Begin unrolled?" }));
    return agreed && startCombat.call(this);
  };
});

Hooks.on("updateCombat", (combat, { turn }) => {
  const { combatant, turns } = combat;
  if (game.user.isGM || typeof turn !== "number" || !combatant || combat.lastAnnounced === combatant) return;
  combat.lastAnnounced = combatant;
  const next = turns[(combat.turn + 1) % turns.length];
  if (combatant.isOwner) ui.notifications.info(`Your turn, ${combatant.name}`);
  else if (next.isOwner && isOn("shownextup")) ui.notifications.info(`You are next, ${next.name}`);
});
