import type { Container } from "pixi.js";
import { Hooks } from "../../hooks.ts";

export interface Layer extends Container {
  draw(): Promise<unknown>;
  tearDown(): Promise<unknown>;
}

/** The class of a package's own layer. It is made when asked for, because it needs PIXI. */
export function defineCanvasLayer(Base: typeof Container): new () => Layer {
  return class CanvasLayer extends Base {
    override interactiveChildren = false;

    async draw(): Promise<this> {
      await this._draw();
      Hooks.callAll(`draw${this.constructor.name}`, this);
      return this;
    }

    async tearDown(): Promise<this> {
      await this._tearDown();
      Hooks.callAll(`tearDown${this.constructor.name}`, this);
      return this;
    }

    async _draw(): Promise<void> {
      throw new Error(`${this.constructor.name} must implement _draw.`);
    }

    async _tearDown(): Promise<void> {
      for (const child of this.removeChildren()) child.destroy({ children: true });
    }
  };
}
