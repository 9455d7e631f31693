// Has the habits of Ready Set Roll: it rolls with no message, and puts the rolls and its own buttons into the usage card.
/* global Hooks, fake */
async function run(item, card) {
  const attack = JSON.stringify(await item.rollAttack({ create: false }));
  await card.update({ rolls: [attack] });
  await card.update({ rolls: [attack, JSON.stringify(await fake.roll("1d6"))] });
}

Hooks.on("dnd5e.postUseActivity", ({ item }, _usage, { message }) => {
  if (item.type !== "spell") void run(item, message);
  return false;
});

Hooks.once("init", () =>
  fake.button(".usage", { action: "rsr-apply-damage" }, () => fake.selected().forEach((actor) => actor.applyDamage(3))),
);
