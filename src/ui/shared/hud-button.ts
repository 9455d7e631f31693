/** Adds a button to a token's HUD, in the look of Foundry's own. */
export function hudButton(hud: HTMLElement, className: string, icon: string, label: string): HTMLButtonElement {
  const button = hud.ownerDocument.createElement("button");
  button.type = "button";
  button.className = `control-icon ${className}`;
  button.ariaLabel = button.dataset.tooltipText = label;
  button.append(Object.assign(hud.ownerDocument.createElement("i"), { className: `fa-solid ${icon}`, inert: true }));
  hud.querySelector(".col.right")?.append(button);
  return button;
}
