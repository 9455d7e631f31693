import type { Data } from "../../common/objects.ts";
import type { DocumentName } from "../../common/schema.ts";
import type { Collection } from "../collection.ts";
import { CONFIG, game, runtime } from "../runtime.ts";
import type { ActiveEffect } from "./active-effect.ts";
import { classFor, ClientDocument } from "./document.ts";
import type { Item } from "./item.ts";
import type { TokenDocument } from "./token.ts";

export class Actor extends ClientDocument {
  static override documentName: DocumentName = "Actor";

  declare name: string;
  declare img: string | null;
  declare type: string;
  declare system: Data;
  declare prototypeToken: Data;
  declare statuses: Set<string>;
  declare readonly items: Collection<Item>;
  declare readonly effects: Collection<ActiveEffect>;

  protected override _configure(): void {
    this.statuses = new Set();
  }

  override prepareEmbeddedDocuments(): void {
    this.statuses = new Set(this.appliedEffects.flatMap((effect) => [...effect.statuses]));
  }

  get isToken(): boolean {
    return this.parent !== null;
  }

  get token(): TokenDocument | null {
    return this.parent as TokenDocument | null;
  }

  get inCombat(): boolean {
    return Boolean(game.combat?.getCombatantsByActor(this).length);
  }

  get itemTypes(): Record<string, Item[]> {
    const types: Record<string, Item[]> = {};
    for (const item of this.items) (types[item.type] ??= []).push(item);
    return types;
  }

  *allApplicableEffects(): Generator<ActiveEffect> {
    yield* this.effects;
    for (const item of this.items) yield* item.effects.filter((effect) => effect.transfer);
  }

  get appliedEffects(): ActiveEffect[] {
    return [...this.allApplicableEffects()].filter((effect) => effect.active);
  }

  get temporaryEffects(): ActiveEffect[] {
    return this.appliedEffects.filter((effect) => effect.isTemporary);
  }

  /** A token's actor is owned as its world actor is, not as the scene is. */
  override getUserLevel(user = game.user): number {
    const ownership = this._source.ownership as Record<string, number>;
    return ownership[user.id] ?? ownership.default ?? 0;
  }

  getRollData(): Data {
    return this.system;
  }

  getActiveTokens(linked = false, asDocuments = false): unknown[] {
    const all = runtime.bridge.viewedScene()?.tokens.contents ?? [];
    const mine = all.filter((token) => (this.token ? token === this.token : token.actorId === this.id));
    const tokens = mine.filter((token) => !linked || token.actorLink);
    return asDocuments ? tokens : tokens.flatMap((token) => token.object ?? []);
  }

  async getTokenDocument(data: Data = {}): Promise<TokenDocument> {
    const source = { name: this.name, ...this.prototypeToken, actorId: this.id, ...data };
    return new (classFor("Token"))(source) as TokenDocument;
  }

  async toggleStatusEffect(
    statusId: string,
    { active, overlay = false }: { active?: boolean; overlay?: boolean } = {},
  ): Promise<ClientDocument | boolean | undefined> {
    const effect = await CONFIG.ActiveEffect.documentClass.fromStatusEffect(statusId);
    const present = this.effects.filter(({ statuses }) => statuses.size === 1 && statuses.has(statusId));
    if (present.length) {
      if (active) return true;
      await this.deleteEmbeddedDocuments(
        "ActiveEffect",
        present.map(({ id }) => id),
      );
      return false;
    }
    if (active === false) return undefined;
    if (overlay) effect.updateSource({ "flags.core.overlay": true });
    return (await this.createEmbeddedDocuments("ActiveEffect", [effect.toObject()]))[0];
  }
}
