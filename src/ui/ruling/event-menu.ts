import { isAwaited, rateOf, type EventView } from "../../engine/index.ts";
import { say, words, type Timeline, type Typed } from "../../foundry/index.ts";
import { idsOf } from "../../util/index.ts";
import { openConditions } from "../conditions/index.ts";
import { openDeclare } from "../declare/index.ts";
import { Popover, template, type Actions, type Optional } from "../shared/index.ts";
import { findEvent } from "./current-stop.ts";
import { eventsContext, ownersOf, type EventsContext } from "./event-menu-context.ts";
import { openAddEvent } from "./add-menu.ts";
import { openOut } from "./out-menu.ts";

interface MenuContext extends EventsContext {
  all: string;
  stack: Optional<{ id: string; name: string; chosen: boolean }[]>;
}

/** All that can be ruled on an event and its creature. For a stack, on all of them or on any one. */
class EventMenu extends Popover<MenuContext> {
  protected readonly template = template<MenuContext>("ruling/menu");
  readonly #stack: readonly string[];
  #one = "";
  #events: EventView[] = [];

  constructor(timeline: Timeline, events: readonly string[]) {
    super(timeline);
    this.#stack = events;
  }

  protected context(): MenuContext | undefined {
    const { timeline } = this;
    const found = this.#stack.flatMap((id) => findEvent(timeline, id) ?? []);
    const one = found.find(({ event }) => event.id === this.#one);
    // Part of the way through a stack, a ruling for all is for those still to come.
    const awaited = found.filter(({ event }) => isAwaited(event));
    const all = awaited.length ? awaited : found;
    const chosen = one ? [one] : all;
    if (!chosen[0]) return undefined;
    this.#events = chosen.map(({ event }) => event);
    return {
      ...eventsContext(timeline, this.#events, chosen[0].page),
      all: say(all.length < found.length ? "BLOW.ruling.restOf" : "BLOW.ruling.allOf", { count: all.length }),
      stack:
        found.length > 1 &&
        found.map(({ event }) => ({
          id: event.id,
          name: words.who(event, timeline.view.creatures),
          chosen: event === one?.event,
        })),
    };
  }

  #each(type: Typed["type"], more: object = {}): Typed[] {
    return this.#events.map(({ id }) => ({ type, event: id, ...more }));
  }

  /** A result ends a blow that is due. On a played one, the same result again takes it off. */
  #mark(hit: boolean | undefined): Promise<void> {
    const events = this.#events;
    const typed = this.value("note");
    const note = typed ? { note: typed } : {};
    if (events.some(({ state }) => state !== "played"))
      return this.rule("result", [{ type: "next", events: idsOf(events), hit, ...note }]);
    const again = events.every((event) => event.hit === hit && (!typed || typed === event.note));
    const asksWho = hit && !again && events.some(({ target }) => !target);
    return this.rule("result", this.#each("result", { hit: again ? null : hit, ...note }), asksWho);
  }

  #setRate(): Promise<void> | void {
    const typed = this.value("rate");
    if (!typed) return this.refuse("rate", say("BLOW.refusal.empty"));
    const edits = this.#who.map((id) => [id, { stats: { [rateOf(this.timeline.view, id)!.stat]: typed } }]);
    return this.rule("rate", [{ type: "edit", edit: Object.fromEntries(edits) }]);
  }

  #give(usual: "hasted" | "slowed", rate: string): Promise<void> {
    return this.rule("rate", [
      { type: "condition", who: this.#who, label: say(`BLOW.condition.usual.${usual}`), rate },
    ]);
  }

  #move(): Promise<void> | void {
    const [time, round] = [this.value("time"), this.value("round")];
    if (!time) return this.refuse("move", say("BLOW.refusal.empty"));
    return this.rule("move", this.#each("move", { time, round, exactly: true }));
  }

  #addBlows(): Promise<void> {
    const able = ownersOf(this.timeline.view, this.#events).filter(({ out }) => out === undefined);
    const targetOf = (id: string): string | undefined => this.#events.find(({ who }) => who === id)?.target;
    return this.rule(
      "creature",
      able.map(({ id }) => ({ type: "add", who: id, target: targetOf(id) })),
    );
  }

  get #who(): string[] {
    return ownersOf(this.timeline.view, this.#events).map(({ id }) => id);
  }

  protected readonly actions: Actions = {
    hit: () => this.#mark(true),
    miss: () => this.#mark(false),
    end: () => this.#mark(undefined),
    note: () => this.rule("result", this.#each("result", { note: this.value("note") })),
    damage: () => this.rule("damage", this.#each("result", { damage: this.value("damage") || 0 })),
    // Each event that acts goes ahead of the one before, so they are sent last first.
    act: () => this.rule("event", this.#each("act").reverse()),
    hold: () => this.rule("event", this.#each("hold")),
    restore: () => this.rule("event", this.#each("restore")),
    cancel: () => this.rule("event", this.#each("cancel")),
    hide: () => this.rule("event", this.#each("hide", { hidden: true })),
    reveal: () => this.rule("event", this.#each("hide", { hidden: false })),
    move: () => this.#move(),
    cost: () => this.rule("cost", this.#each("cost", { cost: this.value("cost") })),
    pay: () =>
      this.rule(
        "pay",
        this.#who.map((who) => ({ type: "pay", who, cost: this.value("pay") || 1 })),
      ),
    isHit: () => this.rule("creature", [{ type: "hit", who: this.#who }]),
    out: ({ button }) => this.rule("creature", [{ type: "out", who: this.#who, reason: button.value }]),
    in: () => this.rule("creature", [{ type: "in", who: this.#who }]),
    rate: () => this.#setRate(),
    haste: () => this.#give("hasted", "2"),
    slow: () => this.#give("slowed", "1/2"),
    conditions: () => openConditions(this.timeline, this.anchor, { who: this.#who }),
    blow: () => this.#addBlows(),
    otherOut: () => openOut(this.timeline, this.anchor, this.#who),
    declare: () => {
      this.close();
      return openDeclare(this.timeline.combat, this.#who);
    },
    add: ({ button }) => openAddEvent(this.timeline, this.anchor, { who: button.value && this.#who[0] }),
  };

  protected override changed({ name, value }: HTMLInputElement): unknown {
    if (name === "one") {
      this.#one = value;
      return this.draw();
    }
    if (name !== "target") return undefined;
    // It stays open, because the arrow keys pass through each name in turn.
    return this.rule(
      name,
      this.#each(this.#events[0]!.state === "played" ? "result" : "retarget", { target: value }),
      true,
    );
  }
}

/** Opens all that can be ruled on these events (one, or a stack), beside `anchor` and in its window. */
export const openEventMenu = (timeline: Timeline, events: readonly string[], anchor: HTMLElement): void =>
  new EventMenu(timeline, events).open(anchor);
