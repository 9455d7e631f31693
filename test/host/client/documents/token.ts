import { applyActorDelta } from "../../common/actor-delta.ts";
import { OWNERSHIP } from "../../common/constants.ts";
import { type Data, randomID } from "../../common/objects.ts";
import type { DocumentName } from "../../common/schema.ts";
import { Hooks } from "../hooks.ts";
import { game, runtime } from "../runtime.ts";
import type { Actor } from "./actor.ts";
import type { Combat } from "./combat.ts";
import type { Combatant } from "./combatant.ts";
import { classFor, ClientDocument, type Options, replaceSource, type Verdict } from "./document.ts";
import type { RegionDocument, Scene } from "./scene.ts";
import type { User } from "./user.ts";

const ownActors = new WeakMap<TokenDocument, Actor>();

export class TokenDocument extends ClientDocument {
  static override documentName: DocumentName = "Token";
  static override derivedFields = ["delta"];

  declare readonly parent: Scene | null;
  declare name: string;
  declare actorId: string | null;
  declare actorLink: boolean;
  declare x: number;
  declare y: number;
  declare elevation: number;
  declare width: number;
  declare height: number;
  declare hidden: boolean;
  declare disposition: number;
  declare texture: { src: string | null };
  declare turnMarker: { mode: number };
  declare _regions: string[];
  declare _movementHistory: Data[];

  get baseActor(): Actor | null {
    return game.actors.get(this.actorId) ?? null;
  }

  get isLinked(): boolean {
    return this.actorLink;
  }

  get actor(): Actor | null {
    const base = this.baseActor;
    if (!base || this.actorLink) return base;
    if (!ownActors.has(this)) {
      const source = applyActorDelta(base.toObject(), this._source.delta as Data);
      ownActors.set(this, new (classFor("Actor"))(source, { parent: this }) as Actor);
    }
    return ownActors.get(this) ?? null;
  }

  _onUpdateBaseActor(): void {
    const [own, base] = [ownActors.get(this), this.baseActor];
    if (own && base) replaceSource(own, applyActorDelta(base.toObject(), this._source.delta as Data));
    else ownActors.delete(this);
  }

  get object(): object | null {
    return runtime.bridge.tokenObject(this);
  }

  get _object(): object | null {
    return this.object;
  }

  get rendered(): boolean {
    return this.object !== null;
  }

  get combatant(): Combatant | null {
    return game.combat?.getCombatantsByToken(this)[0] ?? null;
  }

  get inCombat(): boolean {
    return this.combatant !== null;
  }

  get regions(): Set<RegionDocument> {
    return new Set(this._regions.flatMap((id) => this.parent?.regions.get(id) ?? []));
  }

  get movementHistory(): Data[] {
    return this._movementHistory;
  }

  async clearMovementHistory(): Promise<void> {
    if (this._movementHistory.length) await this.update({ _movementHistory: [] });
  }

  hasStatusEffect(statusId: string): boolean {
    return this.actor?.statuses.has(statusId) ?? false;
  }

  override getUserLevel(user: User = game.user): number {
    return this.actor?.getUserLevel(user) ?? OWNERSHIP.NONE;
  }

  async toggleCombatant({ active = !this.inCombat } = {}): Promise<boolean> {
    await (active ? TokenDocument.createCombatants([this]) : TokenDocument.deleteCombatants([this]));
    return this.inCombat;
  }

  static async createCombatants(tokens: TokenDocument[], { combat = game.combat } = {}): Promise<ClientDocument[]> {
    const scene = runtime.bridge.viewedScene()?.id ?? null;
    const encounter = combat ?? ((await classFor("Combat").create({ scene, active: true })) as Combat);
    const joining = tokens.filter((token) => !encounter.getCombatantsByToken(token).length);
    const data = joining.map(({ id, parent, actorId, hidden }) => ({
      tokenId: id,
      sceneId: parent?.id,
      actorId,
      hidden,
    }));
    return encounter.createEmbeddedDocuments("Combatant", data);
  }

  static async deleteCombatants(tokens: TokenDocument[], { combat = game.combat } = {}): Promise<ClientDocument[]> {
    const ids = tokens.flatMap((token) => combat?.getCombatantsByToken(token) ?? []).map(({ id }) => id);
    return combat?.deleteEmbeddedDocuments("Combatant", ids) ?? [];
  }

  override async _preUpdate(changes: Data, options: Options): Verdict {
    const origin = { x: this.x, y: this.y, elevation: this.elevation };
    const destination = {
      x: changes.x ?? this.x,
      y: changes.y ?? this.y,
      elevation: changes.elevation ?? this.elevation,
    };
    if (JSON.stringify(origin) === JSON.stringify(destination)) return;
    const movement = { id: randomID(), origin, destination, passed: { waypoints: [destination] } };
    if (!Hooks.call("preMoveToken", this, movement, options)) return false;
    options._movement = { ...(options._movement as Data), [this.id]: movement };
    if (this.combatant?.parent?.started) changes._movementHistory = [...this._movementHistory, destination];
  }

  override _onUpdate(changed: Data, options: Options, userId: string): void {
    if (["delta", "actorId", "actorLink"].some((key) => key in changed)) this._onUpdateBaseActor();
    const movement = (options._movement as Data | undefined)?.[this.id];
    if (movement) Hooks.callAll("moveToken", this, movement, options, game.users.get(userId));
  }

  static override async _onDeleteOperation(tokens: ClientDocument[], _operation: Options, user: User): Promise<void> {
    if (!user.isSelf) return;
    for (const combat of game.combats) await this.deleteCombatants(tokens as TokenDocument[], { combat });
  }
}
