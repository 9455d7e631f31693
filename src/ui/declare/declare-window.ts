// The declaration panel: a player's for their own creatures, and the GM's for anyone or a group.
import { ACTIONS, type CreatureView, type Declaration } from "../../engine/index.ts";
import { findIn, own } from "../../util/index.ts";
import { send, timelineOf, type Timeline } from "../../foundry/index.ts";
import { FightWindow, showWindow } from "../shared/index.ts";
import { lastRound, stillAimed } from "./creatures.ts";
import { declarationFrom, draftOf, isField, withAction, withCard, withTyped, type Draft } from "./draft.ts";
import { declarers, fieldAtFault, panelContext, type Choosing } from "./panel.ts";
import { tellChoosing } from "./presence.ts";
import { cardsFor, chosenCard } from "./quick-picks.ts";
import { forget, remember } from "./saved-picks.ts";

type Preview = ReturnType<Timeline["preview"]>;
type RenderOptions = foundry.applications.api.ApplicationV2.RenderOptions;

class DeclareWindow extends FightWindow {
  static override DEFAULT_OPTIONS = {
    classes: ["blow-declare"],
    window: { title: "BLOW.declare.title", icon: "fa-solid fa-scroll" },
    position: { width: 600, top: 120 },
  };

  protected readonly templates = ["declare/panel", "declare/field", "declare/targets", "declare/landing"] as const;

  /** It opened by itself and has not been touched, so it goes when the dice fall. */
  unasked = false;
  #who: string[] = [];
  /** What has been touched and not yet declared, by who it is for. */
  readonly #drafts = new Map<string, Draft>();
  #forNextRound = false;
  #openedBeforePlay = false;
  #sending = false;
  #told?: string;
  #targetHook?: number;
  #previewed?: { from: unknown[]; preview: Preview };

  /** By default, the first of the user's creatures that has not declared. */
  turnTo(who?: string[]): void {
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
    const draft = this.#drafts.get(this.#who.join()) ?? draftOf(declared && stillAimed(declared, view));
    const target = findIn(view.creatures, draft.target)?.left === false ? draft.target : "";
    const rules = (nextRound && view.nextRules) || view.page.rules;
    return { group: [first, ...others], draft: { ...draft, target }, nextRound, rules };
  }

  /** Worked out again only when something that it hangs on has changed. */
  #preview({ group: [who], draft, nextRound, rules }: Choosing): Preview {
    const { view } = this.timeline;
    const declaration = declarationFrom(draft, rules);
    const present = view.phase === "play" && !nextRound ? view : view.page.number;
    const from = [JSON.stringify(declaration), who, rules, nextRound, view.phase, view.page.dice, present];
    if (!this.#previewed?.from.every((part, i) => part === from[i]))
      this.#previewed = { from, preview: this.timeline.preview(who.id, declaration, nextRound) };
    return this.#previewed.preview;
  }

  protected context(): object {
    if (!this.#choosing()) this.turnTo();
    const choosing = this.#choosing();
    return choosing ? { id: this.id, ...panelContext(this.timeline, choosing, this.#preview(choosing)) } : {};
  }

  #tell(who: string | undefined): void {
    if (who !== this.#told && !game.user.isGM) tellChoosing(this.combat, (this.#told = who));
  }

  protected override async _onFirstRender(context: object, options: RenderOptions): Promise<void> {
    await super._onFirstRender(context, options);
    this.#targetHook = Hooks.on("targetToken", this.redraw);
    this.element.addEventListener("input", ({ target }) => this.#typed(target as HTMLInputElement));
    this.element.addEventListener("click", ({ target, detail }) => {
      const button = (target as Element).closest<HTMLElement>("[data-choose]");
      const declares = ["ready", "same"].includes(button?.dataset.choose ?? "");
      // The second half of a double click would declare for the next creature.
      if (button && !(declares && detail > 1)) void this.#pressed(button.dataset);
    });
    this.element.addEventListener("keydown", (event) => {
      if (event.key !== "Enter" || event.isComposing || (event.target as Element).localName !== "input") return;
      if (!event.repeat) void this.#pressed({ choose: "ready" });
    });
  }

  protected override async _onRender(context: object, options: RenderOptions): Promise<void> {
    await super._onRender(context, options);
    this.#tell(this.#who[0]);
    const playing = this.timeline.view.phase === "play";
    // With nothing typed in it, a panel left open would only cover the map for the whole round.
    if (playing && (this.unasked || (this.#openedBeforePlay && this.#drafts.size === 0))) void this.close();
    this.#openedBeforePlay = !playing;
  }

  protected override _onClose(options: RenderOptions): void {
    super._onClose(options);
    if (this.#targetHook !== undefined) Hooks.off("targetToken", this.#targetHook);
    this.#tell(undefined);
  }

  #setDraft(draft: Draft): void {
    this.#drafts.set(this.#who.join(), draft);
    this.redraw();
  }

  #typed({ name, value, checked }: HTMLInputElement): void {
    this.unasked = false;
    const choosing = this.#choosing();
    if (!choosing) return;
    const { draft, rules, group } = choosing;
    const usual = group[0].stats ?? {};
    const action = name.endsWith("action") && ACTIONS.find((each) => each === value);
    if (action) this.#setDraft(withAction(draft, action, usual, rules));
    else if (isField(name)) this.#setDraft(withTyped(draft, name, value, usual, rules));
    else if (name === "secret") this.#setDraft({ ...draft, secret: checked });
    else if (name === "nextRound") this.#forNextRound = checked;
    else if (name === "who" && value) this.turnTo([value]);
    this.redraw();
  }

  async #pressed({ choose, field = "", value = "" }: DOMStringMap): Promise<void> {
    this.unasked = false;
    this.timeline = timelineOf(this.combat) ?? this.timeline;
    const choosing = this.#choosing();
    if (!choosing) return;
    const { draft, rules, group } = choosing;
    const usual = group[0].stats ?? {};
    const combatants = group.flatMap(({ id }) => this.combat.combatants.get(id) ?? []);
    const cards = cardsFor(combatants[0], usual, rules);
    const card = findIn(cards, value);
    if (choose === "card" && card) this.#setDraft(withCard(draft, card.choice, usual, rules));
    if (choose === "offer" && isField(field)) this.#setDraft({ ...draft, [field]: value });
    if (choose === "step")
      this.#setDraft({ ...draft, move: String(Math.max(0, (parseInt(draft.move) || 0) + Number(value)) || "") });
    if (choose === "forget") await forget(combatants, value);
    if (choose === "same") await this.#declare(choosing, (who) => lastRound(who, this.timeline.view));
    if (choose !== "ready") return;

    const preview = this.#preview(choosing);
    const fault = !preview.ok && fieldAtFault(preview.refusal, choosing);
    if (fault) return this.element.querySelector<HTMLElement>(`[name="${fault}"]`)?.focus();
    const declaration = declarationFrom(draft, rules);
    const known = chosenCard(cards, draft, usual);
    const isNew = !known || known.typed || (draft.time !== "" && draft.time !== known.choice.time);
    if ((await this.#declare(choosing, () => declaration)) && isNew) await remember(combatants, declaration);
  }

  async #declare(
    { group, nextRound }: Choosing,
    declarationOf: (who: CreatureView) => Declaration | Record<string, unknown> | undefined,
  ): Promise<boolean> {
    if (this.#sending) return false;
    this.#sending = true;
    const key = this.#who.join();
    const declare = Object.fromEntries(group.map((who) => [who.id, declarationOf(who) ?? "attack"]));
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
    this.turnTo([next.id]);
    this.redraw();
  }
}

export async function show(timeline: Timeline, who?: string[], unasked = false): Promise<void> {
  const id = `blow-declare-${timeline.combat.id}`;
  const open = foundry.applications.instances.get(id);
  if (open instanceof DeclareWindow) {
    // Whoever is already choosing is left to it.
    if (unasked && open.element?.contains(open.element.ownerDocument.activeElement)) return;
    if (who) open.turnTo(who);
  }
  const panel = await showWindow(id, (options) => {
    const made = new DeclareWindow(timeline, options);
    made.turnTo(who);
    made.unasked = unasked;
    return made;
  });
  if (unasked) return;
  panel.unasked = false;
  panel.element?.querySelector<HTMLElement>("input:checked")?.focus();
}
