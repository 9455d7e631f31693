import type { Data } from "../../common/objects.ts";
import type { DocumentName } from "../../common/schema.ts";
import type { Collection } from "../collection.ts";
import type { ActiveEffect } from "./active-effect.ts";
import type { Actor } from "./actor.ts";
import { ClientDocument } from "./document.ts";

export class Item extends ClientDocument {
  static override documentName: DocumentName = "Item";

  declare name: string;
  declare img: string | null;
  declare type: string;
  declare system: Data;
  declare readonly effects: Collection<ActiveEffect>;

  get actor(): Actor | null {
    return this.parent as Actor | null;
  }

  get isOwned(): boolean {
    return this.isEmbedded;
  }

  getRollData(): Data {
    return this.system;
  }
}
