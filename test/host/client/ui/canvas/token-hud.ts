import { CONFIG, game } from "../../runtime.ts";
import { ApplicationV2 } from "../api/application.ts";
import { HandlebarsApplicationMixin, type Part } from "../api/handlebars-application.ts";
import type { Context, GivenOptions } from "../api/types.ts";
import { drawingOf } from "./token-drawing.ts";
import type { Token } from "./token.ts";

export class BasePlaceableHUD extends ApplicationV2 {
  static override DEFAULT_OPTIONS: GivenOptions = {
    tag: "form",
    classes: ["placeable-hud"],
    window: { frame: false, positioned: false },
  };

  #object: Token | undefined;

  get object(): Token | undefined {
    return this.#object;
  }
  get document(): Token["document"] | undefined {
    return this.#object?.document;
  }
  get layer(): Token["layer"] | undefined {
    return this.#object?.layer;
  }

  async bind(object: Token): Promise<void> {
    await this.close();
    this.#object = object;
    await this.render({ force: true });
  }

  override _insertElement(element: HTMLElement): void {
    document.getElementById("hud")?.append(element);
  }

  override async _onRender(): Promise<void> {
    if (!this.#object) return;
    const { left, top, width, height } = drawingOf(this.#object).getBoundingClientRect();
    this.element.style.cssText = `left: ${left}px; top: ${top}px; width: ${width}px; height: ${height}px`;
  }

  override _onClose(): void {
    this.#object = undefined;
  }
}

export class TokenHUD extends HandlebarsApplicationMixin(BasePlaceableHUD) {
  static override DEFAULT_OPTIONS: GivenOptions = {
    id: "token-hud",
    actions: {
      target(this: TokenHUD) {
        this.object?.setTarget(!this.object.isTargeted, { releaseOthers: false });
        return this.render();
      },
      togglePalette(this: TokenHUD) {
        this.#paletteOpen = !this.#paletteOpen;
        return this.render();
      },
      effect: {
        buttons: [0, 2],
        handler(this: TokenHUD, event: MouseEvent, target: HTMLElement) {
          return this.object?.actor?.toggleStatusEffect(target.dataset.statusId ?? "", { overlay: event.button === 2 });
        },
      },
      visibility(this: TokenHUD) {
        return this.document?.update({ hidden: !this.document.hidden });
      },
      async combat(this: TokenHUD) {
        const active = !this.object?.inCombat;
        for (const token of this.layer?.controlled ?? []) await token.document.toggleCombatant({ active });
        await this.render();
      },
    },
  };
  static override PARTS: Record<string, Part> = { hud: { root: true, template: "templates/hud/token-hud.hbs" } };

  #paletteOpen = false;

  override _onClose(): void {
    super._onClose();
    this.#paletteOpen = false;
  }

  override async _prepareContext(): Promise<Context> {
    const { isTargeted, inCombat, actor } = this.object ?? {};
    const offered = this.#paletteOpen ? Object.values(CONFIG.statusEffects).filter(({ hud }) => hud !== false) : [];
    const statuses = offered.map((status) => ({ ...status, active: actor?.statuses.has(status.id) }));
    return { ...this.document?.toObject(), id: this.id, isGM: game.user.isGM, isTargeted, inCombat, statuses };
  }
}
