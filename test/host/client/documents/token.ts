import { applyActorDelta } from "../../common/actor-delta.ts";
import { CONSTANTS, OWNERSHIP } from "../../common/constants.ts";
import type { Data } from "../../common/objects.ts";
import type { DocumentName } from "../../common/schema.ts";
import type { Grid, Measurement, Offset, Point } from "../grid.ts";
import { game, runtime } from "../runtime.ts";
import { unmodelled } from "../strict.ts";
import type { Actor } from "./actor.ts";
import type { Combat } from "./combat.ts";
import type { Combatant } from "./combatant.ts";
import { classFor, ClientDocument, type Options, replaceSource, type Verdict } from "./document.ts";
import {
  finishMovement,
  halt,
  move,
  type Movement,
  movementOf,
  type Position,
  startMovement,
  type Waypoint,
} from "./movement.ts";
import type { RegionDocument, Scene } from "./scene.ts";
import type { User } from "./user.ts";

const ownActors = new WeakMap<TokenDocument, Actor>();

function gridOf({ parent }: TokenDocument): Grid {
  if (!parent) throw new Error("A token that is on no scene has no grid.");
  return parent.grid;
}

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
  declare sight: { enabled: boolean; range: number | null };
  declare hidden: boolean;
  declare disposition: number;
  declare texture: { src: string | null };
  declare turnMarker: { mode: number };
  declare _regions: string[];
  declare _movementHistory: Waypoint[];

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

  get isSecret(): boolean {
    return this.disposition === CONSTANTS.TOKEN_DISPOSITIONS.SECRET && !this.testUserPermission(game.user, "OBSERVER");
  }

  getSize({ width = this.width, height = this.height }: Partial<Position> = {}): { width: number; height: number } {
    const { size } = gridOf(this);
    return { width: width * size, height: height * size };
  }

  getCenterPoint(at: Partial<Position> = {}): Required<Point> {
    const { x = this.x, y = this.y, elevation = this.elevation } = at;
    const { width, height } = this.getSize(at);
    return { x: x + width / 2, y: y + height / 2, elevation };
  }

  /** The spaces covered in the snapped position: flat in generation 13, and with their heights in 14. */
  getOccupiedGridSpaceOffsets(at: Partial<Position> = {}): Offset[] {
    const grid = gridOf(this);
    if (grid.isGridless) return [];
    const { x = this.x, y = this.y, elevation = this.elevation, width = this.width, height = this.height } = at;
    const span = (start: number, length: number): number[] => {
      const first = length < 1 ? Math.floor(start + length / 2) : Math.round(start);
      return Array.from({ length: Math.ceil(length) }, (_, index) => first + index);
    };
    const flat = span(y / grid.size, height).flatMap((i) => span(x / grid.size, width).map((j) => ({ i, j })));
    if (runtime.generation < 14) return flat;
    return span(elevation / grid.distance, this._source.depth as number).flatMap((k) =>
      flat.map((space) => ({ ...space, k })),
    );
  }

  measureMovementPath(waypoints: Partial<Position>[]): Measurement {
    return gridOf(this).measurePath(waypoints.map((waypoint) => this.getCenterPoint(waypoint)));
  }

  get movement(): Movement {
    return movementOf(this);
  }

  async move(waypoints: Partial<Waypoint> | Partial<Waypoint>[], options: Options = {}): Promise<boolean> {
    return move(this, [waypoints].flat(), options);
  }

  stopMovement(): boolean {
    return halt(this, "stopped");
  }

  /** Returns the function that resumes it. Pausing by a key is not modelled. */
  pauseMovement(key?: string): (() => Promise<boolean>) | null {
    if (key !== undefined) unmodelled("TokenDocument#pauseMovement with a key");
    const { pending, method } = this.movement;
    return halt(this, "paused") ? () => this.move(pending.waypoints, { method }) : null;
  }

  async revertRecordedMovement(movementId?: string): Promise<boolean> {
    const history = this._movementHistory;
    const first = history.findIndex((waypoint) => movementId === undefined || waypoint.movementId === movementId);
    const before = first < 0 ? undefined : history[Math.max(first - 1, 0)];
    if (!before) return false;
    const { x, y, elevation } = before;
    await this.update({ x, y, elevation, _movementHistory: history.slice(0, first) }, { method: "undo" });
    return true;
  }

  get movementHistory(): Waypoint[] {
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
    return startMovement(this, changes, options);
  }

  override _onUpdate(changed: Data, options: Options, userId: string): void {
    if (["delta", "actorId", "actorLink"].some((key) => key in changed)) this._onUpdateBaseActor();
    finishMovement(this, changed, options, game.users.get(userId) as User);
  }

  static override async _onDeleteOperation(tokens: ClientDocument[], _operation: Options, user: User): Promise<void> {
    if (!user.isSelf) return;
    for (const combat of game.combats) await this.deleteCombatants(tokens as TokenDocument[], { combat });
  }
}
