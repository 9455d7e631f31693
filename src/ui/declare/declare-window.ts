// The declaration panel, a row of cards by the strip: a player's for their own creatures, and the GM's for anyone.
import type { Outcome } from "../../engine/index.ts";
import { findIn, idsOf } from "../../util/index.ts";
import { send, setting, type Timeline } from "../../foundry/index.ts";
import { FightWindow, isForRoll, opener, sameItems, template, type Actions } from "../shared/index.ts";
import { draftFor, picksOf, withPick, type Choosing } from "./choosing.ts";
import { OWN_TARGETS } from "./creatures.ts";
import { dockPanel, keepDocked } from "./docking.ts";
import { changeFrom, type Changes } from "./draft.ts";
import { fieldAtFault, needsFields } from "./fields.ts";
import { aimsOnMap, creaturesAt, noteTargetsUsed, releaseTargets } from "./on-map.ts";
import { PanelChoices } from "./panel-choices.ts";
import { panelContext, type PanelContext } from "./panel.ts";
import { announceChoosing, sectionChanged } from "./presence.ts";
import { removePick } from "./saved-picks.ts";
import { aimAt, aimOf } from "./aims.ts";
import { sameAgain } from "./quick-picks.ts";
import { combatantsIn, declareCommands, nextOwnCreature, restToDeclare, saveIfTyped, type Instead } from "./sending.ts";
import { withAlso, withCount, withToggled } from "./squads.ts";

const PANEL = template<PanelContext>("declare/panel");

/** Foundry lists a window only once it is drawn, and a second token can be selected sooner than that. */
const panels = new WeakMap<Combat.Implementation, DeclareWindow>();

class DeclareWindow extends FightWindow<PanelContext> {
  static override DEFAULT_OPTIONS = { classes: ["blow-declare"], window: { frame: false, positioned: false } };

  protected readonly template = PANEL;

  readonly choices = new PanelChoices(() => this.latest);
  /** It opened by itself and has not been touched. */
  unasked = false;
  reminded = false;
  /** The fields behind More are shown. */
  #more = false;
  #openedBeforePlay = false;
  /** Arrow keys change a list's choice at each press, so they do not declare. */
  #byKeyboard = false;
  #sending?: Promise<Outcome<object>>;
  #announced?: string;

  /** Turns to other creatures. Before play, what was chosen for the last is declared, since that can still be changed. */
  turnTo(who: string[]): void {
    const { choices } = this;
    if (sameItems(who, choices.who)) return;
    const unsent = choices.unsent();
    // A token that is added to the selection joins in what has been chosen.
    if (unsent && choices.who.every((id) => who.includes(id))) return this.#regroup(who);
    if (unsent && unsent.timeline.view.phase !== "play" && choices.preview(unsent).ok) void this.#declare(unsent);
    releaseTargets(this.latest);
    choices.switchTo(who);
    this.redraw();
  }

  /** For a choice made elsewhere that lacks something, such as a spell's time. */
  startFrom(changes: Changes): void {
    this.choices.set(changes);
    this.#more = true;
  }

  protected context(): PanelContext {
    const { choices } = this;
    if (!choices.current()) choices.switchTo();
    const choosing = choices.current();
    if (!choosing) return { id: this.id };
    const isForLater = choosing.timeline.view.phase !== "play" || choosing.nextRound;
    const declared = isForLater && !choices.unsent() && choosing.group.every((each) => choices.hasDeclared(each));
    const state = { id: this.id, more: this.#more, declared, reminded: this.reminded && !declared };
    return panelContext(state, choosing, choices.preview(choosing));
  }

  #announce(who: string | undefined): void {
    if (who !== this.#announced && !game.user.isGM) announceChoosing(this.combat, (this.#announced = who));
  }

  protected override home(): HTMLElement {
    // A group whose members do different things has no action checked.
    return this.find("[type=radio]:checked") ?? this.find("[type=radio]") ?? super.home();
  }

  protected override _insertElement(element: HTMLElement): void {
    dockPanel(element);
  }

  protected override async _onFirstRender(): Promise<void> {
    const hook = Hooks.on("targetToken", (user, token, targeted) =>
      user.isSelf && targeted && !isForRoll(token) ? this.#targeted(token) : this.redraw(),
    );
    this.untilClosed(() => Hooks.off("targetToken", hook));
    // Foundry's key for targeting does nothing while a card or a list has the focus.
    const hover = Hooks.on("hoverToken", (_token, hovered) => {
      if (hovered) this.find("select:focus, [type=radio]:focus, [type=checkbox]:focus")?.blur();
    });
    this.untilClosed(() => Hooks.off("hoverToken", hover));
    panels.set(this.combat, this);
    this.untilClosed(() => panels.delete(this.combat));
    this.untilClosed(keepDocked(this.element));
    this.untilClosed(() => this.#announce(undefined));
    this.untilClosed(() => this.choices.clear());
    // A player's bar offers the panel only while it is shut.
    this.untilClosed(() => sectionChanged.emit());
    sectionChanged.emit();
    this.element.addEventListener("input", ({ target }) => this.#typed(target as HTMLInputElement));
    this.element.addEventListener("pointerdown", () => (this.#byKeyboard = false));
    this.element.addEventListener("keydown", (event) => this.#keyPressed(event));
  }

  protected override async _onRender(): Promise<void> {
    this.#announce(this.choices.who[0]);
    this.find(".blow-panel-more")?.showPopover();
    const { phase, page } = this.timeline.view;
    const playing = phase === "play" && page.number > 0;
    // With nothing typed in it, a panel left open would only be in the way for the whole round.
    if (playing && (this.unasked || (this.#openedBeforePlay && !this.choices.unsent()))) void this.close();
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
    const { choices } = this;
    this.unasked = false;
    choices.set(changes);
    const choosing = choices.current();
    if (choosing && needsFields(choosing, () => choices.preview(choosing))) this.#more = true;
    this.redraw();
  }

  #typed(field: HTMLInputElement): void {
    const { name, value, checked } = field;
    const change = changeFrom(field);
    if (name === "target") void this.#aim(value, { declares: !this.#more && !this.#byKeyboard && value !== "" });
    else if (change) this.#change({ ...this.choices.current()?.changes, ...change });
    else if (name === "nextRound") this.choices.waitsForNextRound = checked;
    else if (name === "who" && value) this.turnTo(value.split("\t"));
    this.redraw();
  }

  #targeted(token: Token.Implementation): void {
    const [target] = setting("followTargets") ? creaturesAt(this.latest, [token]) : [];
    if (!target) return this.redraw();
    // Foundry may release the tokens that this one replaces only after this hook.
    queueMicrotask(() => {
      const count = this.choices.who.length;
      const all = aimsOnMap(this.latest, count).map(({ id }) => id);
      void this.#aim(all.length > 1 ? aimAt(all) : target.id, { declares: true, mayAddMore: count > 1 });
    });
  }

  /** Sets the target. If that `declares`, the panel stays open until the round starts, so that the card can still be changed. */
  async #aim(aim: string, { declares = false, mayAddMore = false } = {}): Promise<void> {
    const { target: _target, targets: _targets, ...changes } = this.choices.current()?.changes ?? {};
    this.#change(aim === OWN_TARGETS ? changes : { ...changes, ...aimOf(aim) });
    // A further token can be targeted before the last has been declared.
    if (this.#sending) await this.#sending;
    const choosing = this.choices.unsent();
    if (choosing && declares) await this.#ready(choosing, mayAddMore || choosing.timeline.view.phase !== "play");
  }

  #regroup(who: string[]): void {
    this.choices.regroup(who);
    this.redraw();
  }

  /** Makes an action of `work`, which is given the choice as it stands at the click, and the button's value. */
  #action(work: (choosing: Choosing, value: string) => unknown): Actions[string] {
    return ({ button }) => {
      this.unasked = false;
      const choosing = this.choices.current();
      return choosing && work(choosing, button.dataset.value ?? "");
    };
  }

  protected override readonly actions: Actions = {
    pick: this.#action((choosing, id) => {
      const pick = findIn(picksOf(choosing, choosing.group[0]), id);
      if (pick) this.#change(withPick(choosing.changes, pick.choice, choosing.rules));
    }),
    aim: this.#action((_choosing, id) => this.#aim(id, { declares: !this.#more })),
    count: this.#action((choosing, count) => this.#regroup(withCount(choosing, Number(count)))),
    also: this.#action((choosing, id) => this.#regroup(withAlso(choosing, id))),
    share: this.#action((choosing, id) => this.#aim(withToggled(choosing, id))),
    rule: this.#action((_choosing, rule) => this.#aim(rule)),
    step: this.#action((choosing, by) => {
      const move = (parseInt(draftFor(choosing, choosing.group[0]).move) || 0) + Number(by);
      this.#change({ ...choosing.changes, move: move > 0 ? String(move) : "" });
    }),
    more: this.#action(() => {
      this.#more = !this.#more;
      this.redraw();
    }),
    forget: this.#action((choosing, key) => removePick(combatantsIn(choosing), key)),
    same: this.#action((choosing) =>
      this.#finish(choosing, false, (who) => sameAgain(choosing.timeline, who, choosing.nextRound)),
    ),
    ready: this.#action((choosing) => this.#ready(choosing, false)),
    dismiss: () => this.close(),
  };

  /** Declares, unless a field is at fault: then the cursor goes there. */
  async #ready(choosing: Choosing, stay: boolean): Promise<void> {
    const preview = this.choices.preview(choosing);
    const fault = !preview.ok && fieldAtFault(preview.refusal, draftFor(choosing, choosing.group[0]), choosing.rules);
    if (!fault) return this.#finish(choosing, stay);
    this.#more = true;
    await this.render();
    this.find(`[name="${fault}"]`)?.focus();
  }

  async #declare(choosing: Choosing, instead?: Instead): Promise<Outcome<object>> {
    const { who } = this.choices;
    noteTargetsUsed();
    const sent = await send(this.combat, declareCommands(choosing, instead));
    if (!sent.ok) return sent;
    this.choices.forget(who, choosing.changes);
    if (!instead) await saveIfTyped(choosing);
    return sent;
  }

  /** Declares, and then goes on to whoever is left. With nobody left it closes, unless it is to `stay`. */
  async #finish(choosing: Choosing, stay: boolean, instead?: Instead): Promise<void> {
    if (this.#sending) return;
    const { who } = this.choices;
    const { ok } = await (this.#sending = this.#declare(choosing, instead));
    this.#sending = undefined;
    if (!ok || !this.rendered) return;
    const userMovedOn = who !== this.choices.who || this.choices.unsent();
    if (userMovedOn) return this.redraw();
    const next = nextOwnCreature(choosing, this.latest.view);
    const following = next ? [next] : stay ? [] : restToDeclare(choosing);
    if (following.length === 0 && !stay) return void this.close();
    if (following.length > 0) {
      this.choices.switchTo(idsOf(following));
      releaseTargets(this.latest);
    }
    this.#more = this.reminded = false;
    this.redraw();
  }
}

/** Why the panel opens unasked, in which case it leaves the focus alone. */
type Opening = "newRound" | "reminded" | "selected";

async function show(timeline: Timeline, who?: string[], why?: Opening, changes?: Changes): Promise<void> {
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
    panel.choices.switchTo(who);
    panel.unasked = !!why;
    if (why === "selected") releaseTargets(timeline);
  }
  if (changes) panel.startFrom(changes);
  await panel.render({ force: true });
  if (why) return;
  panel.unasked = false;
  panel.takeFocus();
}

/** For these creatures at once, or by default for the GM's selected tokens or a player's own. */
export const openDeclare = opener(show);

export const isDeclaring = ({ id }: Combat.Implementation): boolean =>
  foundry.applications.instances.has(`blow-declare-${id}`);
