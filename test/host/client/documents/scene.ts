import type { Data } from "../../common/objects.ts";
import type { DocumentName } from "../../common/schema.ts";
import type { Collection } from "../collection.ts";
import { game, runtime } from "../runtime.ts";
import { standIn } from "../stand-in.ts";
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

  declare name: string;
  declare active: boolean;
  declare width: number;
  declare height: number;
  declare grid: { size: number; distance: number; units: string };
  declare readonly tokens: Collection<TokenDocument>;
  declare readonly regions: Collection<RegionDocument>;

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
