// Like ARS: hooks round each attack, slots for spells, damage by way of the GM, aliases, and side initiative.
/* global game, Hooks, ChatMessage, CONFIG, canvas, foundry, fake */
Hooks.once("init", () => {
  for (const key of ["identificationActor", "identificationItem", "ctShowOnlyVisible"]) fake.setting(key, true);
  fake.setting("initSideVSide", false);

  async function attack(item, target, rollMode) {
    Hooks.callAll("addAttackRollBonuses", { source: item.actor, item, situational: { rollMode } }, target, [], {});
    const roll = await fake.roll("1d20");
    void ChatMessage.create({ speaker: fake.speakerFor(item.actor), rolls: [roll] }, { rollMode });
    if (target) Hooks.call("postRollAttack", target, roll.total >= 11, item.actor, item, undefined);
  }
  fake.extend("Item", {
    async runMacro({ actor, type, level, index, rollMode } = {}) {
      const targets = game.user.targets.size ? [...game.user.targets] : [null];
      if (this.type === "weapon") return Promise.all(targets.map((target) => attack(this, target, rollMode)));
      const memorization = foundry.utils.deepClone(actor.system.spellInfo.memorization);
      memorization[type][level][index].cast = true;
      return actor.update({ "system.spellInfo.memorization": memorization });
    },
  });

  const adjust = ({ token, points }) => fake.lose(canvas.tokens.get(token).actor, "system.attributes.hp.value", points);
  class CombatManager {
    static async sendHealthAdjustChatCard(_source, target, _isDamage, _rolled, points) {
      await Promise.resolve();
      const request = { token: target.id, points };
      if (game.user.isGM) await adjust(request);
      else game.socket.emit("system.ars", request);
    }
  }
  Object.assign(game, { ars: { combatManager: CombatManager } });
  Hooks.once("ready", () => game.socket.on("system.ars", (request) => game.user.isActiveGM && adjust(request)));

  CONFIG.Combat.documentClass = class SidesCombat extends CONFIG.Combat.documentClass {
    async reRollInitiative() {
      if (!game.settings.get("ars", "initSideVSide")) return;
      for (const combatant of this.combatants) await combatant.update({ initiative: 4 });
    }
  };
  Hooks.on("updateCombat", (combat, changed) => {
    if ("round" in changed) return game.user.isGM && combat.reRollInitiative();
    if ("turn" in changed) return combat.combatant.token;
  });
});
