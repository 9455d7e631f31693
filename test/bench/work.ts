// The same work for every tracker. These functions run on the GM's page.

export const step = async () => void (await game.combat.nextTurn());

const addAndRemove = async () => {
  const wolves = Array.from({ length: 10 }, (_, i) => ({ name: `Latecomer ${i + 1}` }));
  const added = await game.combat.createEmbeddedDocuments("Combatant", wolves);
  // Long enough for a tracker to have taken them in.
  for (let frames = 0; frames < 5; frames++) await new Promise(requestAnimationFrame);
  await game.combat.deleteEmbeddedDocuments(
    "Combatant",
    added.map(({ id }) => id),
  );
};

/** Foundry's own tracker, or another module's on top of it. */
export const ordinary = {
  prepare: async () =>
    void (await game.combat.updateEmbeddedDocuments(
      "Combatant",
      game.combat.turns.map(({ id }, i) => ({ _id: id, initiative: i % 10 })),
    )),
  firstDraw: async () => void (await game.combat.startCombat()),
  nearRoundsEnd: async () =>
    void (await game.combat.update({ turn: Math.max(0, game.combat.turns.length - 50) }, { turnEvents: false })),
  reroll: async () => {
    const rolls = await Promise.all(game.combat.turns.map(() => new Roll("1d10").evaluate()));
    await game.combat.updateEmbeddedDocuments(
      "Combatant",
      game.combat.turns.map(({ id }, i) => ({ _id: id, initiative: rolls[i].total })),
    );
  },
  addAndRemove,
};

/** Individual dice, with one to three blows each. */
export const timeline = {
  prepare: async (rules = "individual") => {
    const { api } = game.modules.get("blow-by-blow");
    await api.send({ type: "timeline", rules });
    const stats = (i) => ({ blows: 1 + (i % 3), speed: i % 8, dexterity: 8 + (i % 8) });
    await api.send({
      type: "edit",
      edit: Object.fromEntries(game.combat.turns.map(({ id }, i) => [id, { stats: stats(i) }])),
    });
  },
  firstDraw: async () => {
    await game.combat.startCombat();
    if (!game.combat.combatant) await game.combat.nextTurn();
  },
  nearRoundsEnd: async () => {
    const { page, position } = game.modules.get("blow-by-blow").api.view();
    for (let left = page.events.length - position; left > 50; left--) await game.combat.nextTurn();
  },
  reroll: async () =>
    void (await game.modules
      .get("blow-by-blow")
      .api.send({ type: "roll", for: game.combat.turns.map(({ id }) => id) })),
  addAndRemove,
};

export const steps = async (count) => {
  for (let i = 0; i < count; i++) {
    await game.combat.nextTurn();
    await new Promise(requestAnimationFrame);
  }
};
