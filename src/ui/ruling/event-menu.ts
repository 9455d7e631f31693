import { isAwaited, type EventView } from "../../engine/index.ts";
import { say, words, type Timeline, type Typed } from "../../foundry/index.ts";
import { openDeclare } from "../declare/index.ts";
import { Popover } from "../shared/index.ts";
import { findEvent } from "./creatures.ts";
import { eventsContext, ownersOf } from "./event-menu-context.ts";
import { openAddEvent, openOut } from "./open.ts";
import { quickened, rateOf } from "./rate.ts";

/** All that can be ruled on an event and its creature. For a stack, on all of them or on any one. */
export class EventMenu extends Popover {
  protected readonly templates = ["ruling/menu", "ruling/creature-options"] as const;
  readonly #stack: readonly string[];
  #one = "";
  #events: EventView[] = [];

  constructor(timeline: Timeline, events: readonly string[]) {
    super(timeline);
    this.#stack = events;
  }

  protected context(): ({ title: string } & Record<string, unknown>) | undefined {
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

  /** A result ends a blow that is at hand. On a played one, the same result again takes it off. */
  #mark(hit: boolean | undefined): Promise<void> {
    const events = this.#events;
    const typed = this.value("note");
    const note = typed ? { note: typed } : {};
    if (events.some(({ state }) => state !== "played"))
      return this.rule("result", [{ type: "next", events: events.map(({ id }) => id), hit, ...note }]);
    const again = events.every((event) => event.hit === hit && (!typed || typed === event.note));
    const asksWho = hit && !again && events.some(({ target }) => !target);
    return this.rule("result", this.#each("result", { hit: again ? null : hit, ...note }), asksWho);
  }

  #changeRate(factor: string): Promise<void> | void {
    const { view } = this.timeline;
    const typed = this.value("rate");
    if (!factor && !typed) return this.refuse("rate", say("BLOW.refusal.empty"));
    const edits = ownersOf(view, this.#events).map(({ id }) => {
      const rate = rateOf(view, id)!;
      return [id, { stats: { [rate.stat]: factor ? quickened(view, rate, factor) : typed } }];
    });
    return this.rule("rate", [{ type: "edit", edit: Object.fromEntries(edits) }]);
  }

  protected act(what: string, { value }: HTMLButtonElement): unknown {
    const { timeline } = this;
    const owners = ownersOf(timeline.view, this.#events);
    const who = owners.map(({ id }) => id);
    switch (what) {
      case "hit":
      case "miss":
        return this.#mark(what === "hit");
      case "end":
        return this.#mark(undefined);
      case "note":
        return this.rule("result", this.#each("result", { note: this.value("note") }));
      case "act":
        // Each goes ahead of the one before.
        return this.rule("event", this.#each(what).reverse());
      case "hold":
      case "restore":
      case "cancel":
        return this.rule("event", this.#each(what));
      case "move":
        if (!this.value("time")) return this.refuse(what, say("BLOW.refusal.empty"));
        return this.rule(what, this.#each(what, { time: this.value("time"), round: this.value("round") }));
      case "cost":
        return this.rule(what, this.#each(what, { cost: this.value("cost") }));
      case "isHit":
        return this.rule("creature", [{ type: "hit", who }]);
      case "out":
        return this.rule("creature", [{ type: what, who, reason: value }]);
      case "in":
        return this.rule("creature", [{ type: what, who }]);
      case "rate":
        return this.#changeRate(value);
      case "blow":
        return this.rule(
          "creature",
          owners
            .map(({ id, out }) => {
              const target = this.#events.find((event) => event.who === id)?.target;
              return out === undefined ? ({ type: "add", who: id, target } as const) : undefined;
            })
            .filter((order) => !!order),
        );
      case "otherOut":
        return openOut(timeline, this.anchor, who);
    }
    this.close();
    return what === "declare" ? openDeclare(timeline.combat, who) : openAddEvent(timeline, { who: value && who[0] });
  }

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
