import { CONSTANTS } from "../../../common/constants.ts";
import { effectsWithIcons } from "../../documents/active-effect.ts";
import { CONFIG } from "../../runtime.ts";
import { element } from "../dom.ts";
import type { Token } from "./token.ts";

const drawings = new WeakMap<Token, HTMLElement>();

/** The element that stands for a token. It is kept off the Token itself, because Foundry's has none. */
export function drawingOf(token: Token): HTMLElement {
  if (!drawings.has(token)) {
    const attributes = token.isPreview ? { class: "token preview" } : { class: "token", "data-token-id": token.id };
    const parts = [
      element("img", { alt: "" }),
      element("span", { class: "nameplate" }),
      element("span", { class: "effects" }),
    ];
    drawings.set(token, element("div", attributes as Record<string, string>, ...parts));
  }
  return drawings.get(token) as HTMLElement;
}

/** The attributes of each effect's icon. */
export const iconsOf = ({ actor }: Token): Record<string, string>[] =>
  effectsWithIcons(actor).map((effect) => ({
    src: String(effect.img),
    alt: effect.name,
    class: effect.getFlag("core", "overlay") ? "overlay" : "",
  }));

export function paintToken(token: Token): void {
  const drawing = drawingOf(token);
  if (!token.visible) return drawing.remove();
  const [picture, nameplate, effects] = drawing.children;
  const source = token.document.texture.src ?? CONSTANTS.DEFAULT_TOKEN;
  if (picture?.getAttribute("src") !== source) picture?.setAttribute("src", source);
  nameplate?.replaceChildren(token.name);
  effects?.replaceChildren(...iconsOf(token).map((attributes) => element("img", attributes)));
  drawing.setAttribute("style", `left: ${token.x}px; top: ${token.y}px; width: ${token.w}px; height: ${token.h}px`);
  const states = {
    hover: token.hover,
    controlled: token.controlled,
    targeted: token.targeted.size > 0,
    concealed: token.document.hidden,
    defeated: token.document.hasStatusEffect(CONFIG.specialStatusEffects.DEFEATED),
  };
  for (const [state, on] of Object.entries(states)) drawing.classList.toggle(state, on);
  if (!drawing.isConnected) document.querySelector("#board .stage")?.append(drawing);
}
