import { CONSTANTS } from "../../common/constants.ts";
import { type Data, sameValue } from "../../common/objects.ts";
import type { DocumentName } from "../../common/schema.ts";
import type { Collection } from "../collection.ts";
import { Hooks } from "../hooks.ts";
import { CONFIG, game, runtime } from "../runtime.ts";
import type { Actor } from "./actor.ts";
import type { Combatant, CombatantGroup } from "./combatant.ts";
import { ClientDocument, type Descendants, type Options, type Verdict } from "./document.ts";
import { refreshEffects } from "./effect-registry.ts";
import { type InitiativeOptions, rollInitiative } from "./initiative.ts";
import type { Scene } from "./scene.ts";
import type { TokenDocument } from "./token.ts";
import { dispatchTurnEvents, type RoundContext, type TurnContext } from "./turn-events.ts";
import type { User } from "./user.ts";

export interface TurnState {
  round: number;
  turn: number | null;
  combatantId: string | null;
  tokenId: string | null;
}

export interface TrackerSettings {
  resource: string;
  skipDefeated: boolean;
  turnMarker: { enabled: boolean };
}

export class Combat extends ClientDocument {
  static override documentName: DocumentName = "Combat";
  static override derivedFields = ["scene"];
  static CONFIG_SETTING = "combatTrackerConfig";

  declare active: boolean;
  declare round: number;
  declare turn: number | null;
  declare sort: number;
  declare turns: Combatant[];
  declare current: TurnState;
  declare previous: TurnState | undefined;
  declare readonly combatants: Collection<Combatant>;
  declare readonly groups: Collection<CombatantGroup>;

  protected override _configure(): void {
    this.turns = [];
    this.current = { round: 0, turn: null, combatantId: null, tokenId: null };
    this.previous = undefined;
  }

  get scene(): Scene | null {
    return game.scenes.get(this._source.scene as string) ?? null;
  }

  get combatant(): Combatant | null | undefined {
    return this.turn === null ? null : this.turns[this.turn];
  }

  get nextCombatant(): Combatant | undefined {
    return this.turns[((this.turn ?? -1) + 1) % this.turns.length];
  }

  get settings(): TrackerSettings {
    return game.settings.get("core", Combat.CONFIG_SETTING) as TrackerSettings;
  }

  get started(): boolean {
    return this.round > 0;
  }

  override get visible(): boolean {
    return true;
  }

  get isActive(): boolean {
    return this.active && (this.scene?.isView ?? true);
  }

  get isView(): boolean {
    return game.combat === this;
  }

  async activate(options: Options = {}): Promise<ClientDocument[]> {
    const others = game.combats.filter((other) => other.active && other !== this);
    const updates = [...others.map(({ id }) => ({ _id: id, active: false })), { _id: this.id, active: true }];
    return Combat.updateDocuments(updates, options);
  }

  async toggleSceneLink(): Promise<this | undefined> {
    return this.update({ scene: this.scene ? null : (runtime.bridge.viewedScene()?.id ?? null) });
  }

  getCombatantsByToken(token: string | TokenDocument): Combatant[] {
    const id = typeof token === "string" ? token : token.id;
    return this.combatants.filter(({ tokenId }) => tokenId === id);
  }

  getCombatantsByActor(actor: string | Actor): Combatant[] {
    if (typeof actor !== "string" && actor.token) return this.getCombatantsByToken(actor.token);
    const id = typeof actor === "string" ? actor : actor.id;
    return this.combatants.filter(({ actorId }) => actorId === id);
  }

  getCombatantByToken(token: string | TokenDocument): Combatant | null {
    return this.getCombatantsByToken(token)[0] ?? null;
  }

  getCombatantByActor(actor: string | Actor): Combatant | null {
    return this.getCombatantsByActor(actor)[0] ?? null;
  }

  getTimeDelta(fromRound: number, fromTurn: number | null, toRound: number, toTurn: number | null): number {
    const rounds = Math.max(toRound, 1) - Math.max(fromRound, 1);
    const turns = rounds * this.turns.length + (toTurn ?? 0) - (fromTurn ?? 0);
    return rounds * CONFIG.time.roundTime + turns * CONFIG.time.turnTime;
  }

  async startCombat(): Promise<this> {
    this._playCombatSound("startEncounter");
    const changes = { round: 1, turn: 0 };
    Hooks.callAll("combatStart", this, changes);
    await this.update(changes);
    await refreshEffects("combatStart", this);
    return this;
  }

  async nextTurn(): Promise<this> {
    const turn = this.turns.findIndex((combatant, index) => index > (this.turn ?? -1) && takesTurn(this, combatant));
    return turn < 0 || !this.started ? this.nextRound() : move(this, "combatTurn", this.round, turn, 1);
  }

  async previousTurn(): Promise<this> {
    if (!this.started) return this;
    const turn = this.turns.findLastIndex((combatant, index) => index < (this.turn ?? 0) && takesTurn(this, combatant));
    return turn < 0 ? this.previousRound() : move(this, "combatTurn", this.round, turn, -1);
  }

  async nextRound(): Promise<this> {
    const first = Math.max(
      this.turns.findIndex((combatant) => takesTurn(this, combatant)),
      0,
    );
    return move(this, "combatRound", this.round + 1, this.started && this.turn === null ? null : first, 1);
  }

  async previousRound(): Promise<this> {
    if (!this.started) return this;
    const last = Math.max(
      this.turns.findLastIndex((combatant) => takesTurn(this, combatant)),
      0,
    );
    return move(this, "combatRound", this.round - 1, this.round === 1 || this.turn === null ? null : last, -1);
  }

  async endCombat(): Promise<this> {
    if (await runtime.bridge.confirm("End Encounter?", "End this encounter and empty the tracker?"))
      await this.delete();
    return this;
  }

  async rollInitiative(ids: string | string[], options: InitiativeOptions = {}): Promise<this> {
    await rollInitiative(this, [ids].flat(), options);
    return this;
  }

  async rollAll(options?: InitiativeOptions): Promise<this> {
    return this.rollInitiative(
      unrolled(this).map(({ id }) => id),
      options,
    );
  }

  async rollNPC(options?: InitiativeOptions): Promise<this> {
    return this.rollInitiative(
      unrolled(this).flatMap(({ id, isNPC }) => (isNPC ? id : [])),
      options,
    );
  }

  async setInitiative(id: string, initiative: number): Promise<void> {
    await this.combatants.get(id, { strict: true })?.update({ initiative });
  }

  async resetAll(): Promise<this | undefined> {
    const combatants = this.combatants.map(({ id }) => ({ _id: id, initiative: null }));
    return this.update({ turn: this.started ? 0 : null, combatants }, { turnEvents: false });
  }

  override prepareDerivedData(): void {
    if (this.turns.length) return;
    if (this.combatants.size) this.setupTurns();
    if (!this.previous) this.current = this._getCurrentState();
  }

  setupTurns(): Combatant[] {
    this.turns = this.combatants.contents.sort(this._sortCombatants);
    if (this.turn !== null) this.turn = Math.min(this.turn, Math.max(this.turns.length - 1, 0));
    this.current = this._getCurrentState();
    return this.turns;
  }

  _sortCombatants(a: Combatant, b: Combatant): number {
    return (b.initiative ?? -Infinity) - (a.initiative ?? -Infinity) || (a.id > b.id ? 1 : -1);
  }

  _getCurrentState(combatant = this.combatant): TurnState {
    return {
      round: this.round,
      turn: this.turn,
      combatantId: combatant?.id ?? null,
      tokenId: combatant?.tokenId ?? null,
    };
  }

  _playCombatSound(announcement: string): void {
    if (!(CONSTANTS.COMBAT_ANNOUNCEMENTS as readonly string[]).includes(announcement)) {
      throw new Error(`"${announcement}" is not a combat announcement.`);
    }
    runtime.bridge.playCombatSound(announcement);
  }

  _updateTurnMarkers(): void {
    runtime.bridge.updateTurnMarkers(this);
  }

  _canChangeTurn(_user: User): boolean {
    return true;
  }

  _canChangeRound(_user: User): boolean {
    return true;
  }

  async clearMovementHistories(combatants: Iterable<Combatant> = this.combatants): Promise<void> {
    for (const combatant of combatants)
      if (combatant.token?.movementHistory.length) await combatant.clearMovementHistory();
  }

  async _manageTurnEvents(): Promise<void> {
    const { previous, current } = this;
    if (!previous || sameValue(previous, current)) return;
    const runsEvents = game.user.isActiveGM;
    if (runsEvents || !runtime.switches.turnChangeBeforeUpdateHook) await Promise.resolve();
    if (runsEvents && current.round > 0) await dispatchTurnEvents(this, { ...previous }, { ...current });
    Hooks.callAll("combatTurnChange", this, previous, current);
  }

  async _onStartTurn(_combatant: Combatant, _context: TurnContext): Promise<void> {}
  async _onEndTurn(_combatant: Combatant, _context: TurnContext): Promise<void> {}
  async _onStartRound(_context: RoundContext): Promise<void> {}
  async _onEndRound(_context: RoundContext): Promise<void> {}
  async _onEnter(_combatant: Combatant): Promise<void> {}
  async _onExit(_combatant: Combatant): Promise<void> {}

  async _clearMovementHistoryOnStartTurn(combatant: Combatant, _context: TurnContext): Promise<void> {
    const everyone = runtime.generation >= 14 && runtime.switches.turnStartClearsAllHistory;
    await this.clearMovementHistories(everyone ? this.combatants : [combatant]);
  }

  async _clearMovementHistoryOnExit(combatant: Combatant): Promise<void> {
    await combatant.clearMovementHistory();
  }

  override async _preUpdate(changes: Data, _options: Options, user: User): Verdict {
    const moves = (key: "round" | "turn"): boolean => !user.isGM && key in changes && changes[key] !== this[key];
    if ((moves("round") && !this._canChangeRound(user)) || (moves("turn") && !this._canChangeTurn(user))) {
      throw new Error(`User ${user.name} may not move this encounter on.`);
    }
  }

  override _onUpdate(changed: Data, options: Options, _userId: string): void {
    const moved = followPointer(this, options, "combatants" in changed);
    if (!moved || !this.isActive || !this.started || game.user.isGM) return;
    if (this.combatant?.isOwner) this._playCombatSound("yourTurn");
    else if (this.nextCombatant?.isOwner) this._playCombatSound("nextUp");
  }

  override _onDelete(_options: Options, _userId: string): void {
    this._updateTurnMarkers();
    void refreshEffects("combatEnd", this);
    if (game.user.isActiveGM) void seeOut(this, this.combatants.contents);
  }

  override _onCreateDescendantDocuments(...[, field, documents, , options]: Descendants): void {
    followRoster(this, options);
    if (field === "combatants" && game.user.isActiveGM) void seeIn(this, documents as Combatant[]);
  }

  override _onUpdateDescendantDocuments(...[, , , , options]: Descendants): void {
    followRoster(this, options);
  }

  override _onDeleteDescendantDocuments(...[, field, documents, , options]: Descendants): void {
    followRoster(this, options);
    if (field === "combatants" && game.user.isActiveGM) void seeOut(this, documents as Combatant[]);
  }
}

const takesTurn = (combat: Combat, combatant: Combatant): boolean =>
  !(combat.settings.skipDefeated && combatant.isDefeated);
const unrolled = (combat: Combat): Combatant[] => combat.combatants.filter((c) => c.isOwner && c.initiative === null);

async function move<C extends Combat>(
  combat: C,
  hook: string,
  round: number,
  turn: number | null,
  direction: number,
): Promise<C> {
  const changes = { round, turn };
  const options = { direction, worldTime: { delta: combat.getTimeDelta(combat.round, combat.turn, round, turn) } };
  Hooks.callAll(hook, combat, changes, options);
  await combat.update(changes, options);
  return combat;
}

/** Shifts `current` to `previous` after a write and starts what follows from it. Returns whether the pointer moved. */
function followPointer(combat: Combat, options: Options, resort: boolean): boolean {
  const previous = (combat.previous = combat.current);
  if (resort) combat.setupTurns();
  const current = (combat.current = combat._getCurrentState());
  const moved = !sameValue(previous, current);
  const silent = options.turnEvents === false;
  if (!silent) void combat._manageTurnEvents();
  else if (moved && runtime.switches.turnChangeHookWithoutEvents)
    Hooks.callAll("combatTurnChange", combat, previous, current);
  if (!silent || runtime.switches.markerFollowsWithoutEvents) combat._updateTurnMarkers();
  return moved;
}

function followRoster(combat: Combat, options: Options): void {
  if (typeof options.combatTurn === "number") combat.updateSource({ turn: options.combatTurn });
  followPointer(combat, options, true);
}

async function seeIn(combat: Combat, combatants: Combatant[]): Promise<void> {
  for (const combatant of combatants) await combat._onEnter(combatant);
}

async function seeOut(combat: Combat, combatants: Combatant[]): Promise<void> {
  for (const combatant of combatants) {
    await combat._onExit(combatant);
    if (combatant.token) await combat._clearMovementHistoryOnExit(combatant);
  }
}
