import type { Data } from "../../common/objects.ts";
import type { DocumentName } from "../../common/schema.ts";
import type { Collection } from "../collection.ts";
import { Grid, type GridData } from "../grid.ts";
import { game, runtime } from "../runtime.ts";
import { standIn } from "../stand-in.ts";
import { strict } from "../strict.ts";
import { ClientDocument } from "./document.ts";
import type { TokenDocument } from "./token.ts";

export class RegionDocument extends ClientDocument {
  static override documentName: DocumentName = "Region";

  declare name: string;

  /** Behaviours are not modelled, so the event is only recorded. */
  async _triggerEvent(name: string, data: Data): Promise<void> {
    const { token, round, turn, skipped } = data as Data & { token: TokenDocument };
    standIn.regionEvents.push({ region: this.name, name, token: token.name, round, turn, skipped });
  }
}

export class Scene extends ClientDocument {
  static override documentName: DocumentName = "Scene";
  static override derivedFields = ["grid"];

  declare name: string;
  declare active: boolean;
  declare width: number;
  declare height: number;
  declare tokenVision: boolean;
  declare readonly tokens: Collection<TokenDocument>;
  declare readonly regions: Collection<RegionDocument>;

  get grid(): Grid {
    return new Grid(this._source.grid as GridData);
  }

  /** Scenes have no padding. */
  get dimensions(): Data {
    const { width, height } = this;
    const { size, distance, units } = this.grid;
    const scene = { sceneX: 0, sceneY: 0, sceneWidth: width, sceneHeight: height };
    return strict("Scene#dimensions", {
      width,
      height,
      size,
      distance,
      units,
      distancePixels: size / distance,
      ...scene,
    });
  }

  get isView(): boolean {
    return runtime.bridge.viewedScene() === this;
  }

  async activate(): Promise<this> {
    await Scene.updateDocuments(game.scenes.map(({ id }) => ({ _id: id, active: id === this.id })));
    return this;
  }

  async view(): Promise<this> {
    await runtime.bridge.viewScene(this);
    return this;
  }
}
