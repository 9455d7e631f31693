// The declaration panel: a player's for their own creatures, and the GM's for anyone or a group.
import { ACTIONS, DEFAULT_ACTION, undeclared, type CreatureView, type Declaration } from "../../engine/index.ts";
import { findIn, own } from "../../util/index.ts";
import { send, timelineOf, type Timeline } from "../../foundry/index.ts";
import { FightWindow, sameItems, showWindow, template, type Actions } from "../shared/index.ts";
import { lastRound, withoutLostTarget } from "./creatures.ts";
import { declarationFrom, draftOf, isField, withAction, withPick, withTyped, type Draft } from "./draft.ts";
import { declarers, fieldAtFault, panelContext, type Choosing, type PanelContext } from "./panel.ts";
import { announceChoosing } from "./presence.ts";
import { chosenPick, quickPicksFor } from "./quick-picks.ts";
import { removePick, savePick } from "./saved-picks.ts";

type Preview = ReturnType<Timeline["preview"]>;

class DeclareWindow extends FightWindow<PanelContext> {
  static override DEFAULT_OPTIONS = {
    classes: ["blow-declare"],
    window: { title: "BLOW.declare.title", icon: "fa-solid fa-scroll" },
    position: { width: 600, top: 120 },
  };

  protected readonly template = template<PanelContext>("declare/panel", "declare/field", "declare/landing");

  /** It opened by itself and has not been touched, so it closes when the round starts. */
  unasked = false;
  #who: string[] = [];
  /** What has been touched and not yet declared, by who it is for. */
  readonly #drafts = new Map<string, Draft>();
  #forNextRound = false;
  #openedBeforePlay = false;
  #sending = false;
  #announced?: string;
  #previewed?: { from: unknown[]; preview: Preview };

  /** By default, the first of the user's creatures that has not declared. */
  switchTo(who?: string[]): void {
    const all = declarers(this.timeline.view);
    const waiting = all.find((each) => !this.#hasDeclared(each)) ?? all[0];
    this.#who = who?.length ? who : waiting ? [waiting.id] : [];
  }

  #isForNextRound(): boolean {
    const { phase, declaresNow } = this.timeline.view;
    return phase === "play" && (!declaresNow || this.#forNextRound);
  }

  #hasDeclared({ ready, ahead }: CreatureView): boolean {
    return this.#isForNextRound() ? !!ahead : !!ready;
  }

  #choosing(): Choosing | undefined {
    const { view } = this.timeline;
    const all = declarers(view);
    const [first, ...others] = this.#who.flatMap((id) => findIn(all, id) ?? []);
    if (!first) return undefined;
    const nextRound = this.#isForNextRound();
    const declared = nextRound ? (first.ahead ?? first.standing) : own(view.page.declared, first.id);
    const draft =
      this.#drafts.get(this.#who.join()) ??
      draftOf(declared ? withoutLostTarget(declared, view) : undeclared(first.stats));
    const target = findIn(view.creatures, draft.target)?.left === false ? draft.target : "";
    const rules = (nextRound && view.nextRules) || view.page.rules;
    const group: Choosing["group"] = [first, ...others];
    const combatants = group.flatMap(({ id }) => this.combat.combatants.get(id) ?? []);
    return { group, combatants, usual: first.stats ?? {}, draft: { ...draft, target }, nextRound, rules };
  }

  /** Worked out again only when something that it depends on has changed. */
  #preview({ group: [who], draft, nextRound, rules }: Choosing): Preview {
    const { view } = this.timeline;
    const declaration = declarationFrom(draft, rules);
    const position = view.phase === "play" && !nextRound ? view : view.page.number;
    const from = [JSON.stringify(declaration), who, rules, nextRound, view.phase, view.page.dice, position];
    if (!this.#previewed || !sameItems(this.#previewed.from, from))
      this.#previewed = { from, preview: this.timeline.preview(who.id, declaration, nextRound) };
    return this.#previewed.preview;
  }

  protected context(): PanelContext {
    if (!this.#choosing()) this.switchTo();
    const choosing = this.#choosing();
    return choosing ? panelContext(this.id, this.timeline, choosing, this.#preview(choosing)) : {};
  }

  #announce(who: string | undefined): void {
    if (who !== this.#announced && !game.user.isGM) announceChoosing(this.combat, (this.#announced = who));
  }

  protected override async _onFirstRender(): Promise<void> {
    const hook = Hooks.on("targetToken", this.redraw);
    this.untilClosed(() => Hooks.off("targetToken", hook));
    this.untilClosed(() => this.#announce(undefined));
    this.element.addEventListener("input", ({ target }) => this.#typed(target as HTMLInputElement));
    this.element.addEventListener("keydown", (event) => {
      if (event.key !== "Enter" || event.isComposing || (event.target as Element).localName !== "input") return;
      if (!event.repeat) this.find("[data-action=ready]")?.click();
    });
  }

  protected override async _onRender(): Promise<void> {
    this.#announce(this.#who[0]);
    const playing = this.timeline.view.phase === "play";
    // With nothing typed in it, a panel left open would only cover the map for the whole round.
    if (playing && (this.unasked || (this.#openedBeforePlay && this.#drafts.size === 0))) void this.close();
    this.#openedBeforePlay = !playing;
  }

  #setDraft(draft: Draft): void {
    this.#drafts.set(this.#who.join(), draft);
    this.redraw();
  }

  #typed({ name, value, checked }: HTMLInputElement): void {
    this.unasked = false;
    const choosing = this.#choosing();
    if (!choosing) return;
    const { draft, rules, usual } = choosing;
    const action = name.endsWith("action") && ACTIONS.find((each) => each === value);
    if (action) this.#setDraft(withAction(draft, action, usual, rules));
    else if (isField(name)) this.#setDraft(withTyped(draft, name, value, usual, rules));
    else if (name === "secret") this.#setDraft({ ...draft, secret: checked });
    else if (name === "nextRound") this.#forNextRound = checked;
    else if (name === "who" && value) this.switchTo([value]);
    this.redraw();
  }

  /** Makes an action of `work`, which is given the choice as it stands at the click, and the button's data. */
  #action(work: (choosing: Choosing, data: DOMStringMap) => unknown): Actions[string] {
    return ({ button }) => {
      this.unasked = false;
      this.timeline = timelineOf(this.combat) ?? this.timeline;
      const choosing = this.#choosing();
      return choosing && work(choosing, button.dataset);
    };
  }

  protected override readonly actions: Actions = {
    pick: this.#action(({ draft, rules, usual, combatants }, { value }) => {
      const pick = findIn(quickPicksFor(combatants[0], usual, rules), value);
      if (pick) this.#setDraft(withPick(draft, pick.choice, usual, rules));
    }),
    offer: this.#action(({ draft }, { field, value }) => this.#setDraft({ ...draft, [field!]: value })),
    step: this.#action(({ draft }, { value }) =>
      this.#setDraft({ ...draft, move: String(Math.max(0, (parseInt(draft.move) || 0) + Number(value)) || "") }),
    ),
    forget: this.#action(({ combatants }, { value }) => removePick(combatants, value!)),
    same: this.#action((choosing) => this.#declare(choosing, (who) => lastRound(who, this.timeline.view))),
    ready: this.#action((choosing) => this.#ready(choosing)),
  };

  async #ready(choosing: Choosing): Promise<void> {
    const { draft, rules, usual, combatants } = choosing;
    const preview = this.#preview(choosing);
    const fault = !preview.ok && fieldAtFault(preview.refusal, choosing);
    if (fault) return this.find(`[name="${fault}"]`)?.focus();
    const declaration = declarationFrom(draft, rules);
    const known = chosenPick(quickPicksFor(combatants[0], usual, rules), draft, usual);
    const isNew = !known || known.typed || (draft.time !== "" && draft.time !== known.choice.time);
    if ((await this.#declare(choosing, () => declaration)) && isNew) await savePick(combatants, declaration);
  }

  async #declare(
    { group, nextRound }: Choosing,
    declarationOf: (who: CreatureView) => Declaration | Record<string, unknown> | undefined,
  ): Promise<boolean> {
    if (this.#sending) return false;
    this.#sending = true;
    const key = this.#who.join();
    const declare = Object.fromEntries(group.map((who) => [who.id, declarationOf(who) ?? DEFAULT_ACTION]));
    const { ok } = await send(this.combat, { type: "declare", declare, nextRound });
    this.#sending = false;
    if (!ok) return false;
    this.#drafts.delete(key);
    if (key === this.#who.join()) this.#moveOn(group);
    return true;
  }

  /** While a round is being declared, a player goes on to their next creature. */
  #moveOn(done: readonly CreatureView[]): void {
    const { view } = timelineOf(this.combat) ?? this.timeline;
    const waits = (each: CreatureView): boolean => each.mine && !each.ready && !findIn(done, each.id);
    const next = view.phase !== "play" && declarers(view).find(waits);
    if (!next) return void this.close();
    this.switchTo([next.id]);
    this.redraw();
  }
}

export async function show(timeline: Timeline, who?: string[], unasked = false): Promise<void> {
  const id = `blow-declare-${timeline.combat.id}`;
  const open = foundry.applications.instances.get(id);
  if (open instanceof DeclareWindow) {
    // A user who is typing in the panel is not interrupted.
    if (unasked && open.element?.contains(open.element.ownerDocument.activeElement)) return;
    if (who) open.switchTo(who);
  }
  const panel = await showWindow(id, (options) => {
    const made = new DeclareWindow(timeline, options);
    made.switchTo(who);
    made.unasked = unasked;
    return made;
  });
  if (unasked) return;
  panel.unasked = false;
  panel.element?.querySelector<HTMLElement>("input:checked")?.focus();
}
