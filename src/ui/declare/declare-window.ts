// The declaration panel, a row of cards by the strip: a player's for their own creatures, and the GM's for anyone.
import { ALL_ACTIONS, isTimed, traitsOf, type CreatureView, type Outcome } from "../../engine/index.ts";
import { findIn } from "../../util/index.ts";
import { beforeTheDice, send, setting, stripSettingsChanged, timelineOf, type Timeline } from "../../foundry/index.ts";
import { FightWindow, sameItems, template, watchFreeSpace, type Actions } from "../shared/index.ts";
import { declarationFor, declarers, draftFor, picksOf, withPick, type Choosing } from "./choosing.ts";
import { lastRound, OWN_TARGETS } from "./creatures.ts";
import { isField, type Changes } from "./draft.ts";
import { aimsOnMap, creaturesAt, selectedIn } from "./on-map.ts";
import type { Opening } from "./open.ts";
import { fieldAtFault, panelContext, type PanelContext, type Preview } from "./panel.ts";
import { announceChoosing } from "./presence.ts";
import { chosenPick } from "./quick-picks.ts";
import { removePick, savePick } from "./saved-picks.ts";
import { aimAt, aimOf } from "./aims.ts";
import { restOfGroup, squadCommands, withAlso, withCount, withToggled } from "./squads.ts";

const PANEL = template<PanelContext>(
  "declare/panel",
  "declare/field",
  "declare/landing",
  "declare/options",
  "declare/squad",
);

/** Foundry lists a window only once it is drawn, and a second token can be selected sooner than that. */
const panels = new WeakMap<Combat.Implementation, DeclareWindow>();

class DeclareWindow extends FightWindow<PanelContext> {
  static override DEFAULT_OPTIONS = { classes: ["blow-declare"], window: { frame: false, positioned: false } };

  protected readonly template = PANEL;

  /** It opened by itself and has not been touched. */
  unasked = false;
  reminded = false;
  #who: string[] = [];
  /** What has been touched and not yet declared, by who it is for. */
  readonly #changes = new Map<string, Changes>();
  #more = false;
  #forNextRound = false;
  #openedBeforePlay = false;
  /** Arrow keys change a list's choice at each press, so they do not declare. */
  #byKeyboard = false;
  #sending?: Promise<Outcome<object>>;
  #announced?: string;
  #previewed?: { from: unknown[]; preview: Preview };

  /** By default, the GM's selected tokens, or the first of the user's creatures that has not declared. */
  switchTo(who?: string[]): void {
    const { view } = this.timeline;
    const all = declarers(view);
    const waiting = all.find((each) => !this.#hasDeclared(each)) ?? all[0];
    const wanted = who ?? (view.gm ? selectedIn(this.timeline) : []);
    this.#who = wanted.length ? wanted : waiting ? [waiting.id] : [];
  }

  /** Until the dice fall a declaration can be changed, so a ticked card is declared and not left behind unseen. */
  turnTo(who: string[]): void {
    if (sameItems(who, this.#who)) return;
    const left = this.#touched();
    if (left && left.timeline.view.phase !== "play" && this.#preview(left).ok) void this.#declare(left);
    this.switchTo(who);
    this.redraw();
  }

  /** For a choice made elsewhere that lacks something, such as a spell's time. */
  startFrom(changes: Changes): void {
    this.#changes.set(this.#who.join(), changes);
    this.#more = true;
  }

  #isForNextRound(): boolean {
    const { phase, declaresNow } = this.timeline.view;
    return phase === "play" && (!declaresNow || this.#forNextRound);
  }

  #hasDeclared({ ready, ahead }: CreatureView): boolean {
    return this.#isForNextRound() ? !!ahead : !!ready;
  }

  #choosing(): Choosing | undefined {
    const timeline = (this.timeline = timelineOf(this.combat) ?? this.timeline);
    const all = declarers(timeline.view);
    const [first, ...others] = this.#who.flatMap((id) => findIn(all, id) ?? []);
    if (!first) return undefined;
    const nextRound = this.#isForNextRound();
    const rules = (nextRound && timeline.view.nextRules) || timeline.view.page.rules;
    const changes = this.#changes.get(this.#who.join()) ?? {};
    return { timeline, group: [first, ...others], changes, nextRound, rules };
  }

  #touched(): Choosing | undefined {
    return this.#changes.has(this.#who.join()) ? this.#choosing() : undefined;
  }

  /** Worked out again only when something that it depends on has changed. */
  #preview(choosing: Choosing): Preview {
    const { timeline, group, nextRound, rules } = choosing;
    const { view } = timeline;
    const declaration = declarationFor(choosing, group[0]);
    const from = [JSON.stringify(declaration), group[0].id, rules, nextRound, view];
    if (!this.#previewed || !sameItems(this.#previewed.from, from))
      this.#previewed = { from, preview: timeline.preview(group[0].id, declaration, nextRound) };
    return this.#previewed.preview;
  }

  protected context(): PanelContext {
    if (!this.#choosing()) this.switchTo();
    const choosing = this.#choosing();
    if (!choosing) return { id: this.id };
    const waits = this.timeline.view.phase !== "play" || choosing.nextRound;
    const declared = waits && !this.#touched() && choosing.group.every((each) => this.#hasDeclared(each));
    const state = { id: this.id, more: this.#more, declared, reminded: this.reminded && !declared };
    return panelContext(state, choosing, this.#preview(choosing));
  }

  #announce(who: string | undefined): void {
    if (who !== this.#announced && !game.user.isGM) announceChoosing(this.combat, (this.#announced = who));
  }

  /** It stands on the map's side of the strip. */
  protected override _insertElement(element: HTMLElement): void {
    const bottom = setting("stripDock") === "bottom";
    element.classList.toggle("is-bottom", bottom);
    document.getElementById(bottom ? "ui-bottom" : "ui-top")?.append(element);
  }

  protected override async _onFirstRender(): Promise<void> {
    const hook = Hooks.on("targetToken", (user, token, targeted) => {
      const [aim] = user.isSelf && targeted && setting("followTargets") ? creaturesAt(this.timeline, [token]) : [];
      if (!aim) return this.redraw();
      // Those that this target replaces may be released after it.
      queueMicrotask(() => {
        const all = aimsOnMap(this.timeline, this.#who.length).map(({ id }) => id);
        void this.#aim(all.length > 1 ? aimAt(all) : aim.id, true, this.#who.length > 1);
      });
    });
    this.untilClosed(() => Hooks.off("targetToken", hook));
    panels.set(this.combat, this);
    this.untilClosed(() => panels.delete(this.combat));
    const space = watchFreeSpace(this.element, () => place());
    const place = (): void => {
      for (const [name, pixels] of Object.entries(space.freeSpace() ?? {}))
        this.element.style.setProperty(`--blow-free-${name}`, `${pixels}px`);
    };
    place();
    this.untilClosed(() => space.stop());
    this.untilClosed(() => this.#announce(undefined));
    this.untilClosed(stripSettingsChanged.listen(() => this._insertElement(this.element)));
    this.untilClosed(
      beforeTheDice(async (combat) => {
        const choosing = combat === this.combat && this.#touched();
        return choosing ? this.#declare(choosing) : undefined;
      }),
    );
    this.element.addEventListener("input", ({ target }) => this.#typed(target as HTMLInputElement));
    this.element.addEventListener("pointerdown", () => (this.#byKeyboard = false));
    this.element.addEventListener("keydown", (event) => this.#keyPressed(event));
  }

  protected override async _onRender(): Promise<void> {
    this.#announce(this.#who[0]);
    const { phase, page } = this.timeline.view;
    const playing = phase === "play" && page.number > 0;
    // With nothing typed in it, a panel left open would only be in the way for the whole round.
    if (playing && (this.unasked || (this.#openedBeforePlay && !this.#touched()))) void this.close();
    this.#openedBeforePlay = !playing;
  }

  #keyPressed(event: KeyboardEvent): void {
    this.#byKeyboard = true;
    if (event.isComposing || event.repeat) return;
    const target = event.target as Element;
    if (event.key === "Enter" && target.matches("input, select")) this.find("[data-action=ready]")?.click();
    if (event.key === "Escape") void this.close();
    // Foundry would also pause the game, or close every window.
    if (event.key === "Escape" || (event.key === " " && target.matches("button"))) event.stopPropagation();
  }

  #change(changes: Changes): void {
    this.unasked = false;
    this.#changes.set(this.#who.join(), changes);
    const choosing = this.#choosing();
    const draft = choosing && draftFor(choosing, choosing.group[0]);
    // A spell that has no card has to be named, and one whose sheet gives no time needs that.
    if (draft && isTimed(draft.action) && (!draft.spell || !this.#preview(choosing).ok)) this.#more = true;
    // A charge is placed by its distance, which has to be typed unless the map gives it.
    const unmeasured = draft?.target
      ? !draft.rest.measured
      : !setting("measureDistance") || (!!draft?.targets && !this.#hasToken());
    if (draft && traitsOf(draft.action).charges && !draft.distance && unmeasured) this.#more = true;
    this.redraw();
  }

  #hasToken(): boolean {
    return !!this.combat.combatants.get(this.#who[0] ?? "")?.token;
  }

  #typed({ name, value, checked }: HTMLInputElement): void {
    const { changes } = this.#choosing() ?? {};
    const action = name.endsWith("action") && ALL_ACTIONS.find((each) => each === value);
    if (action) this.#change({ ...changes, action });
    else if (name === "target") void this.#aim(value, !this.#more && !this.#byKeyboard && value !== "");
    // Another name leaves the sheet's item behind.
    else if (name === "weapon" || name === "spell") this.#change({ ...changes, [name]: value, item: undefined });
    else if (isField(name)) this.#change({ ...changes, [name]: value });
    else if (name === "secret") this.#change({ ...changes, secret: checked });
    else if (name === "squad") this.#change({ ...changes, squad: value });
    else if (name === "nextRound") this.#forNextRound = checked;
    else if (name === "who" && value) this.turnTo(value.split("\t"));
    this.redraw();
  }

  /** A target completes a declaration. The panel stays until the round starts, so that the card can still be changed. */
  async #aim(aim: string, completes: boolean, mayAddMore = false): Promise<void> {
    const { target: _target, targets: _targets, ...changes } = this.#choosing()?.changes ?? {};
    this.#change(aim === OWN_TARGETS ? changes : { ...changes, ...aimOf(aim) });
    // A further token can be targeted before the last has been declared.
    if (this.#sending) await this.#sending;
    const choosing = this.#touched();
    if (choosing && completes) await this.#ready(choosing, mayAddMore || choosing.timeline.view.phase !== "play");
  }

  /** What has been touched goes with the choice of who it is for. */
  #regroup(who: string[]): void {
    const changes = this.#changes.get(this.#who.join());
    this.#changes.delete(this.#who.join());
    this.#who = who;
    if (changes) this.#changes.set(who.join(), changes);
    this.redraw();
  }

  /** Makes an action of `work`, which is given the choice as it stands at the click, and the button's value. */
  #action(work: (choosing: Choosing, value: string) => unknown): Actions[string] {
    return ({ button }) => {
      this.unasked = false;
      const choosing = this.#choosing();
      return choosing && work(choosing, button.dataset.value ?? "");
    };
  }

  protected override readonly actions: Actions = {
    pick: this.#action((choosing, id) => {
      const pick = findIn(picksOf(choosing, choosing.group[0]), id);
      if (pick) this.#change(withPick(choosing.changes, pick.choice, choosing.rules));
    }),
    aim: this.#action((_choosing, id) => this.#aim(id, !this.#more)),
    count: this.#action((choosing, count) => this.#regroup(withCount(choosing, Number(count)))),
    also: this.#action((choosing, id) => this.#regroup(withAlso(choosing, id))),
    share: this.#action((choosing, id) => this.#aim(withToggled(choosing, id), false)),
    rule: this.#action((_choosing, rule) => this.#aim(rule, false)),
    step: this.#action((choosing, by) => {
      const move = (parseInt(draftFor(choosing, choosing.group[0]).move) || 0) + Number(by);
      this.#change({ ...choosing.changes, move: move > 0 ? String(move) : "" });
    }),
    more: this.#action(() => {
      this.#more = !this.#more;
      this.redraw();
    }),
    forget: this.#action(({ group }, key) => removePick(this.#combatants(group), key)),
    same: this.#action((choosing) => this.#finish(choosing, false, (who) => lastRound(who, choosing.timeline.view))),
    ready: this.#action((choosing) => this.#ready(choosing, false)),
    dismiss: () => this.close(),
  };

  #combatants(group: readonly CreatureView[]): Combatant.Implementation[] {
    return group.flatMap(({ id }) => this.combat.combatants.get(id) ?? []);
  }

  async #ready(choosing: Choosing, stay: boolean): Promise<void> {
    const preview = this.#preview(choosing);
    const fault = !preview.ok && fieldAtFault(preview.refusal, draftFor(choosing, choosing.group[0]), choosing.rules);
    if (!fault) return this.#finish(choosing, stay);
    this.#more = true;
    await this.render();
    this.find(`[name="${fault}"]`)?.focus();
  }

  async #declare(choosing: Choosing, instead?: (who: CreatureView) => object | undefined): Promise<Outcome<object>> {
    const { group, nextRound, changes } = choosing;
    const key = this.#who.join();
    const declare = Object.fromEntries(group.map((who) => [who.id, instead?.(who) ?? declarationFor(choosing, who)]));
    const sent = await send(this.combat, [{ type: "declare", declare, nextRound }, ...squadCommands(choosing)]);
    if (!sent.ok) return sent;
    // Whatever was touched while it was on its way is still to be declared.
    if (this.#changes.get(key) === changes) this.#changes.delete(key);
    if (!instead && (changes.weapon ?? changes.routine ?? changes.spell ?? changes.time ?? changes.speed) !== undefined)
      await this.#remember(choosing);
    return sent;
  }

  /** A weapon or spell that was typed becomes a card. */
  async #remember(choosing: Choosing): Promise<void> {
    const [who] = choosing.group;
    const draft = draftFor(choosing, who);
    const known = chosenPick(picksOf(choosing, who), draft, who.stats ?? {});
    if (!known || known.typed || (isTimed(draft.action) && draft.time !== known.choice.time))
      await savePick(this.#combatants(choosing.group), declarationFor(choosing, who));
  }

  /** Declares. While a round is being declared, a player then goes on to their next creature. */
  async #finish(choosing: Choosing, stay: boolean, instead?: (who: CreatureView) => object | undefined): Promise<void> {
    if (this.#sending) return;
    const who = this.#who;
    const { ok } = await (this.#sending = this.#declare(choosing, instead));
    this.#sending = undefined;
    if (!ok || !this.rendered) return;
    if (who !== this.#who || this.#touched()) return this.redraw();
    const { view } = timelineOf(this.combat) ?? this.timeline;
    const waits = (each: CreatureView): boolean => each.mine && !each.ready && !who.includes(each.id);
    const next =
      (view.phase !== "play" || view.page.number === 0) && !choosing.nextRound && declarers(view).find(waits);
    // The GM goes on to the rest of a group that has been parted.
    const rest = stay ? [] : restOfGroup(choosing).filter((each) => (choosing.nextRound ? !each.ahead : !each.ready));
    const following = next ? [next] : rest;
    if (following.length === 0 && !stay) return void this.close();
    if (following.length > 0) this.switchTo(following.map(({ id }) => id));
    this.#more = this.reminded = false;
    this.redraw();
  }
}

export async function show(timeline: Timeline, who?: string[], why?: Opening, changes?: Changes): Promise<void> {
  const { combat } = timeline;
  const open = panels.get(combat);
  const panel = open ?? new DeclareWindow(timeline, { id: `blow-declare-${combat.id}` });
  panels.set(combat, panel);
  panel.reminded ||= why === "reminded";
  if (open) {
    // A player who is typing in the panel is not interrupted.
    const typing = why && why !== "selected" && open.element?.contains(document.activeElement);
    if (who && !typing) open.turnTo(who);
  } else {
    panel.switchTo(who);
    panel.unasked = !!why;
  }
  if (changes) panel.startFrom(changes);
  await panel.render({ force: true });
  if (why) return;
  panel.unasked = false;
  panel.element?.querySelector<HTMLElement>("input:checked")?.focus();
}
