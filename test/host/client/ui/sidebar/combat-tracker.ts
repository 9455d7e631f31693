import { OWNERSHIP } from "../../../common/constants.ts";
import { effectsWithIcons } from "../../documents/active-effect.ts";
import type { Combat } from "../../documents/combat.ts";
import type { Combatant } from "../../documents/combatant.ts";
import { CONFIG, game, runtime } from "../../runtime.ts";
import { escapeHTML } from "../../utils.ts";
import { HandlebarsApplicationMixin, type Part } from "../api/handlebars-application.ts";
import type { Context, GivenOptions, RenderOptions } from "../api/types.ts";
import { canvas } from "../canvas/canvas.ts";
import type { Token } from "../canvas/token.ts";
import { closest } from "../dom.ts";
import type { MenuEntry } from "../ux/context-menu.ts";
import { views } from "../views.ts";
import { combatantEntries, encounterEntries } from "./combat-menus.ts";
import { AbstractSidebarTab } from "./sidebar-tab.ts";
import { CombatTrackerConfig } from "./tracker-config.ts";

const ROW = ".combatant[data-combatant-id]";

const tokenOf = (combatant: Combatant | undefined): Token | undefined => canvas.tokens.get(combatant?.tokenId);

export class OtherEncounterError extends TypeError {}

function onControl(this: CombatTracker, event: MouseEvent, target: HTMLElement): unknown {
  return this._onCombatantControl(event, target);
}

export class CombatTracker extends HandlebarsApplicationMixin(AbstractSidebarTab) {
  static override tabName = "combat";
  static override DEFAULT_OPTIONS: GivenOptions = {
    window: { title: "COMBAT.SidebarTitle" },
    actions: {
      activateCombatant(this: CombatTracker, event, target) {
        this._onCombatantMouseDown(event, target);
      },
      cycleCombat(this: CombatTracker, event, target) {
        return this._onCombatCycle(event, target);
      },
      createCombat(this: CombatTracker, event, target) {
        return this._onCombatCreate(event, target);
      },
      panToCombatant: onControl,
      pingCombatant: onControl,
      rollInitiative: onControl,
      toggleDefeated: onControl,
      toggleHidden: onControl,
      trackerSettings: () => new CombatTrackerConfig().render({ force: true }),
    },
  };
  static override PARTS: Record<string, Part> = {
    header: { template: "templates/sidebar/tabs/combat/header.hbs" },
    tracker: { template: "templates/sidebar/tabs/combat/tracker.hbs", scrollable: [""] },
    footer: { template: "templates/sidebar/tabs/combat/footer.hbs" },
  };

  /** Shared with the popout. */
  static #chosen: Combat | null = null;
  #highlighted: Token | undefined;

  /** The encounters of the scene in view, and those of no scene. */
  get combats(): Combat[] {
    return game.combats.combats;
  }

  get viewed(): Combat | null {
    const { combats } = this;
    const chosen = combats.find((combat) => combat === CombatTracker.#chosen);
    return chosen ?? combats.find((combat) => combat.active) ?? combats[0] ?? null;
  }

  set viewed(combat: Combat | null) {
    CombatTracker.#chosen = combat;
  }

  override _configureRenderOptions(options: RenderOptions): void {
    super._configureRenderOptions(options);
    if ("combat" in options) this.viewed = options.combat as Combat | null;
  }

  override async _onFirstRender(context: Context, options: RenderOptions): Promise<void> {
    await super._onFirstRender(context, options);
    const hookName = runtime.switches.menuHookAsTyped ? "getCombatantContextOptions" : "get{}ContextOptions";
    this._createContextMenu(this._getEntryContextOptions, ".combatant", {
      hookName,
      parentClassHooks: hookName.includes("{}"),
      fixed: true,
    });
    if (!game.user.isGM) return;
    this._createContextMenu(this._getCombatContextOptions, ".encounter-context-menu", {
      hookName: "getCombatContextOptions",
      parentClassHooks: false,
      eventName: "click",
      fixed: true,
    });
  }

  override async _onRender(context: Context, options: RenderOptions): Promise<void> {
    await super._onRender(context, options);
    if (!runtime.switches.otherEncounterSkipsRenderHook || options.renderContext !== "updateCombat") return;
    if (this.viewed && !(options.renderData as Context[]).some(({ _id }) => _id === this.viewed?.id))
      throw new OtherEncounterError("The tracker looked for the viewed encounter in another's update.");
  }

  override async _preparePartContext(partId: string, context: Context, options: RenderOptions): Promise<Context> {
    await super._preparePartContext(partId, context, options);
    if (partId === "header" || partId === "footer") await this._prepareCombatContext(context, options);
    if (partId === "tracker") await this._prepareTrackerContext(context, options);
    return context;
  }

  async _prepareCombatContext(context: Context, _options: RenderOptions): Promise<void> {
    const { viewed: combat, combats } = this;
    Object.assign(context, {
      combat,
      hasCombat: combat !== null,
      canRename: "editName" in this.options.actions,
      combats: combats.map((one, index) => ({ id: one.id, label: index + 1, active: one === combat })),
      control: Boolean(combat?.started && combat.combatant?.isOwner),
      currentIndex: combats.findIndex((one) => one === combat) + 1,
    });
  }

  async _prepareTrackerContext(context: Context, _options: RenderOptions): Promise<void> {
    const combat = this.viewed;
    if (!combat) return;
    const turns: Context[] = (context.turns = []);
    for (const [index, combatant] of combat.turns.entries()) {
      if (combatant.visible) turns.push(await this._prepareTurnContext(combat, combatant, index));
    }
  }

  async _prepareTurnContext(combat: Combat, combatant: Combatant, index: number): Promise<Context> {
    const { id, name, hidden, initiative, isDefeated, isOwner } = combatant;
    const active = index === combat.turn;
    const icons = effectsWithIcons(combatant.actor)
      .filter((effect) => !effect.statuses.has(CONFIG.specialStatusEffects.DEFEATED))
      .map((effect) => ({ name: effect.name, img: effect.img ?? "" }));
    return {
      ...{ id, name, hidden, initiative, isDefeated, isOwner, active },
      resource: combatant.permission >= OWNERSHIP.OBSERVER ? combatant.resource : null,
      canPing: combatant.sceneId === canvas.scene?.id && game.user.hasPermission("PING_CANVAS"),
      img: await this._getCombatantThumbnail(combatant),
      css: [active && "active", hidden && "hide", isDefeated && "defeated"].filter(Boolean).join(" "),
      effects: { icons, tooltip: this._formatEffectsTooltip(icons) },
    };
  }

  async _getCombatantThumbnail(combatant: Combatant): Promise<string> {
    return combatant.img ?? "icons/svg/mystery-man.svg";
  }

  _formatEffectsTooltip(effects: { name: string }[]): string {
    return effects.map(({ name }) => `<div>${escapeHTML(name)}</div>`).join("");
  }

  override _attachFrameListeners(): void {
    super._attachFrameListeners();
    this.element.addEventListener("pointerover", (event) => this._onCombatantHoverIn(event));
    this.element.addEventListener("pointerout", (event) => this._onCombatantHoverOut(event));
    this.element.addEventListener("dblclick", (event) => {
      const row = closest(event, ROW);
      if (row) this._onCombatantMouseDown(event, row);
    });
    this.element.addEventListener("change", (event) => {
      if (closest(event, ".initiative-input")) this._onUpdateInitiative(event);
    });
  }

  #combatantAt(target: HTMLElement | null): Combatant | undefined {
    return this.viewed?.combatants.get(target?.closest<HTMLElement>("[data-combatant-id]")?.dataset.combatantId);
  }

  _getEntryContextOptions(): MenuEntry[] {
    return combatantEntries(this);
  }

  _getCombatContextOptions(): MenuEntry[] {
    return encounterEntries(this);
  }

  /** An action that nobody registered names a method of the viewed Combat. */
  override async _onClickAction(event: MouseEvent, target: HTMLElement): Promise<void> {
    const { viewed } = this;
    const name = target.dataset.action ?? "";
    if (!viewed || event.button !== 0) return;
    if (!(name in viewed)) throw new Error(`The action "${name}" reached the tracker, but Combat has no such method.`);
    target.toggleAttribute("disabled", true);
    try {
      await (Reflect.get(viewed, name) as () => unknown).call(viewed);
    } finally {
      target.toggleAttribute("disabled", false);
    }
  }

  async _onCombatCycle(_event: MouseEvent, target: HTMLElement): Promise<unknown> {
    return game.combats.get(target.dataset.combatId)?.activate();
  }

  async _onCombatCreate(_event: MouseEvent, _target: HTMLElement): Promise<void> {
    const combat = (await CONFIG.Combat.documentClass.create({ scene: canvas.scene?.id ?? null })) as
      Combat | undefined;
    await combat?.activate();
  }

  async _onCombatantControl(_event: MouseEvent, target: HTMLElement): Promise<unknown> {
    const combatant = this.#combatantAt(target);
    if (!combatant) return;
    switch (target.dataset.action) {
      case "panToCombatant":
        return this._onPanToCombatant(combatant);
      case "pingCombatant":
        return this._onPingCombatant(combatant);
      case "rollInitiative":
        return this._onRollInitiative(combatant);
      case "toggleDefeated":
        return this._onToggleDefeatedStatus(combatant);
      case "toggleHidden":
        return this._onToggleHidden(combatant);
    }
  }

  _onCombatantHoverIn(event: MouseEvent): void {
    const token = tokenOf(this.#combatantAt(closest(event, ROW)));
    if (!token || !this._isTokenVisible(token)) return;
    token._onHoverIn(event, { hoverOutOthers: true });
    this.#highlighted = token;
  }

  _onCombatantHoverOut(event: MouseEvent): void {
    this.#highlighted?._onHoverOut(event);
    this.#highlighted = undefined;
  }

  _onCombatantMouseDown(event: MouseEvent, target: HTMLElement): void {
    const combatant = this.#combatantAt(target);
    if (closest(event, "input, button") || !combatant?.actor?.testUserPermission(game.user, "OBSERVER")) return;
    const token = tokenOf(combatant);
    if (event.type === "dblclick") void combatant.actor.sheet?.render(true);
    else if (token?.control()) void canvas.animatePan(token.center);
  }

  #visibleToken(combatant: Combatant): Token | undefined {
    const token = tokenOf(combatant);
    if (token && this._isTokenVisible(token)) return token;
    views.notifications.warn("COMBAT.WarnNonVisibleToken", { localize: true });
  }

  async _onPanToCombatant(combatant: Combatant): Promise<void> {
    const token = this.#visibleToken(combatant);
    if (token) await canvas.animatePan(token.center);
  }

  async _onPingCombatant(combatant: Combatant): Promise<void> {
    const token = this.#visibleToken(combatant);
    if (token) await canvas.ping(token.center);
  }

  async _onRollInitiative(combatant: Combatant): Promise<void> {
    await this.viewed?.rollInitiative([combatant.id]);
  }

  async _onToggleDefeatedStatus(combatant: Combatant): Promise<void> {
    const active = !combatant.isDefeated;
    await combatant.update({ defeated: active });
    await combatant.actor?.toggleStatusEffect(CONFIG.specialStatusEffects.DEFEATED, { active, overlay: true });
  }

  async _onToggleHidden(combatant: Combatant): Promise<void> {
    await combatant.update({ hidden: !combatant.hidden });
  }

  _onUpdateInitiative(event: Event): void {
    const input = event.target as HTMLInputElement;
    const initiative = input.value.trim() === "" ? null : Number(input.value);
    if (Number.isNaN(initiative)) input.value = input.defaultValue;
    else void this.#combatantAt(input)?.update({ initiative });
  }

  _isTokenVisible(token: Token): boolean {
    return token.visible;
  }

  hoverCombatant(combatant: Combatant, hover: boolean): void {
    this.element?.querySelector(`.combatant[data-combatant-id="${combatant.id}"]`)?.classList.toggle("hover", hover);
    this.popout?.hoverCombatant(combatant, hover);
  }

  scrollToTurn(): void {
    this.element?.querySelector(".combatant.active")?.scrollIntoView({ block: "nearest" });
    this.popout?.scrollToTurn();
  }
}
