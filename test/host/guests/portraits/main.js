// Has the habits of Carousel Combat Tracker: a row of portraits, drawn again only when Foundry's tracker is.
/* global game, ui, Hooks */
const ID = "combat-tracker-dock";

class Row {
  element = Object.assign(document.createElement("ol"), { id: "combat-dock" });
  #items = new Map();

  draw() {
    this.#items = new Map(ui.combat.viewed?.turns.map((combatant) => [combatant, document.createElement("li")]));
    this.element.replaceChildren(...this.#items.values());
    for (const combatant of this.#items.keys()) this.updateCombatant(combatant);
  }

  updateCombatant(combatant) {
    const item = this.#items.get(combatant);
    if (!item) return;
    const { turns, turn } = combatant.parent;
    item.textContent = combatant.visible ? combatant.name : "";
    item.classList.toggle("active", combatant.visible && turns[turn] === combatant);
  }
}

Hooks.once("init", () => {
  for (const [method, key] of Object.entries({ previousTurn: "KeyN", nextTurn: "KeyM" })) {
    game.keybindings.register(ID, method, {
      name: method,
      editable: [{ key, modifiers: ["Shift"] }],
      onUp: () => void (game.combat?.combatant?.isOwner && game.combat[method]()),
    });
  }
});

Hooks.once("ready", () => game.settings.register(ID, "label", { type: String, default: "Portraits" }));

// The first render after the canvas is ready must come after `ready`, or the setting is missing.
Hooks.once("canvasReady", () =>
  Hooks.once("renderCombatTracker", () => {
    ui.combatDock ??= new Row();
    ui.combatDock.element.title = game.settings.get(ID, "label");
    document.getElementById("ui-top").prepend(ui.combatDock.element);
    ui.combatDock.draw();
    Hooks.on("renderCombatTracker", () => ui.combatDock.draw());
    Hooks.on("updateCombatant", (combatant) => ui.combatDock.updateCombatant(combatant));
  }),
);
