import { guarded, say, timelineOf, type Timeline } from "../../foundry/index.ts";
import { findIn } from "../../util/index.ts";

interface HudButton {
  className: string;
  icon: string;
  /** A `lang` key. */
  label: string;
  /** A player has it too, on their own creatures. */
  forOwners?: true;
  click(timeline: Timeline, who: string, button: HTMLElement): unknown;
}

/** Puts a button, in the look of Foundry's own, on the HUD of each token that is in a timeline fight. */
export function registerHudButton({ className, icon, label, forOwners, click }: HudButton): void {
  Hooks.on("renderTokenHUD", ({ document: token }, hud) => {
    hud.querySelector(`.${className}`)?.remove();
    for (const combat of [game.combat, ...game.combats]) {
      const view = timelineOf(combat)?.view;
      const who = view && findIn(view.creatures, combat!.combatants.find((each) => each.token === token)?.id);
      if (!who || !(view.gm || (forOwners && who.mine))) continue;
      const button = iconButton(hud, `control-icon ${className}`, icon, say(label));
      button.addEventListener("click", () => {
        const timeline = timelineOf(combat);
        if (timeline) void guarded("a token's button failed", () => click(timeline, who.id, button));
      });
      return void hud.querySelector(".col.right")?.append(button);
    }
  });
}

/** A button for a part of the page that is not ours, and so has no template. */
export function iconButton(
  { ownerDocument: page }: Element,
  className: string,
  icon: string,
  label: string,
): HTMLElement {
  const button = Object.assign(page.createElement("button"), { type: "button", className });
  button.ariaLabel = button.dataset.tooltipText = label;
  button.append(Object.assign(page.createElement("i"), { className: `fa-solid ${icon}`, inert: true }));
  return button;
}
