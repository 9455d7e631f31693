// Has the habits of Midi-QOL: it rolls into the usage card, gives its own verdict, and walks Foundry's list of turns.
/* global game, Hooks */
Hooks.once("init", () => {
  game.settings.register("midi-qol", "ConfigSettings", { scope: "world", default: { autoCheckHit: "all" } });
  Hooks.on("updateCombat", (combat, data) => {
    if (game.user.isActiveGM && (data.round !== undefined || data.turn !== undefined)) _processOverTime(combat, data);
  });
});

/** What it has done to each creature: "start Orc 2" for round 2. */
globalThis.overTime = [];

function _processOverTime({ previous, current, turns }, data) {
  const place = (round, turn) => (round ?? 0) * turns.length + (turn ?? 0);
  const [from, to] = [
    place(previous.round, previous.turn),
    place(data.round ?? current.round, data.turn ?? current.turn),
  ];
  for (let at = from; at <= to; at++) {
    const { actor, name } = turns[at % turns.length];
    if (actor) globalThis.overTime.push(`${at > from ? "start" : "end"} ${name} ${Math.floor(at / turns.length)}`);
  }
}

async function run(item, card) {
  const attackRoll = await item.rollAttack({ create: false });
  await card.update({ rolls: [JSON.stringify(attackRoll)] });
  const targets = new Set(game.user.targets);
  const checks = game.settings.get("midi-qol", "ConfigSettings").autoCheckHit !== "none";
  // A prone target stands for one that has cover, which the system's card knows nothing of.
  const isHit = ({ actor }) => !checks || attackRoll.total >= (actor.statuses.has("prone") ? 16 : 11);
  const hitTargets = new Set([...targets].filter(isHit));
  const workflow = { actor: item.actor, item, attackRoll, targets, hitTargets, itemCardUuid: card.uuid };
  Hooks.callAll("midi-qol.AttackRollComplete", workflow);
}

Hooks.on("dnd5e.postUseActivity", ({ item }, _usage, { message }) => {
  if (item.type !== "spell") void run(item, message);
  return false;
});
