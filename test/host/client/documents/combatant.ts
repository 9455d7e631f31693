import { CONSTANTS, OWNERSHIP } from "../../common/constants.ts";
import { type Data, getProperty } from "../../common/objects.ts";
import type { DocumentName } from "../../common/schema.ts";
import type { Roll } from "../dice/roll.ts";
import { CONFIG, game, runtime } from "../runtime.ts";
import type { Actor } from "./actor.ts";
import type { Combat } from "./combat.ts";
import { ClientDocument, type Verdict } from "./document.ts";
import type { TokenDocument } from "./token.ts";
import type { User } from "./user.ts";

export class Combatant extends ClientDocument {
  static override documentName: DocumentName = "Combatant";
  static override derivedFields = ["name", "img", "actorId", "group"];

  declare readonly parent: Combat | null;
  declare tokenId: string | null;
  declare sceneId: string | null;
  declare initiative: number | null;
  declare hidden: boolean;
  declare defeated: boolean;

  get combat(): Combat | null {
    return this.parent;
  }

  get token(): TokenDocument | null {
    const scene = this.sceneId ? game.scenes.get(this.sceneId) : this.parent?.scene;
    return scene?.tokens.get(this.tokenId) ?? null;
  }

  get actorId(): string | null {
    return (this._source.actorId as string | null) ?? this.token?.actorId ?? null;
  }

  get actor(): Actor | null {
    const { token } = this;
    return token ? token.actor : (game.actors.get(this.actorId) ?? null);
  }

  get name(): string {
    return (this._source.name as string) || this.token?.name || this.actor?.name || "Unknown Combatant";
  }

  get img(): string {
    return (this._source.img as string) || this.token?.texture.src || this.actor?.img || CONSTANTS.DEFAULT_TOKEN;
  }

  get group(): CombatantGroup | null {
    return this.parent?.groups.get(this._source.group as string) ?? null;
  }

  get resource(): unknown {
    const path = this.parent?.settings.resource;
    return (path ? getProperty(this.actor?.system, path) : null) ?? null;
  }

  updateResource(): unknown {
    return this.resource;
  }

  get isNPC(): boolean {
    return !this.actor || !this.hasPlayerOwner;
  }

  get players(): User[] {
    return game.users.filter((user) => !user.isGM && this.testUserPermission(user, "OWNER"));
  }

  get isDefeated(): boolean {
    return this.defeated || Boolean(this.actor?.statuses.has(CONFIG.specialStatusEffects.DEFEATED));
  }

  override get visible(): boolean {
    return !this.hidden || this.isOwner;
  }

  override getUserLevel(user: User = game.user): number {
    return this.actor?.getUserLevel(user) ?? OWNERSHIP.NONE;
  }

  _getInitiativeFormula(): string {
    return CONFIG.Combat.initiative.formula ?? game.system.initiative;
  }

  getInitiativeRoll(formula?: string | null): Roll {
    return CONFIG.Dice.rolls[0].create(formula || this._getInitiativeFormula(), this.actor?.getRollData() ?? {});
  }

  async rollInitiative(formula?: string): Promise<this | undefined> {
    const roll = await this.getInitiativeRoll(formula).evaluate();
    return this.update({ initiative: roll.total });
  }

  async clearMovementHistory(): Promise<void> {
    await this.token?.clearMovementHistory();
  }

  override async _preCreate(_data: Data): Verdict {
    if (runtime.generation >= 14) this.updateSource({ roundJoined: Math.max(this.parent?.round ?? 0, 1) });
  }
}

export class CombatantGroup extends ClientDocument {
  static override documentName: DocumentName = "CombatantGroup";

  declare readonly parent: Combat | null;

  get members(): Set<Combatant> {
    return new Set(this.parent?.combatants.filter(({ group }) => group === this));
  }

  get hidden(): boolean {
    return [...this.members].every(({ hidden }) => hidden);
  }

  get defeated(): boolean {
    return [...this.members].every(({ isDefeated }) => isDefeated);
  }
}
