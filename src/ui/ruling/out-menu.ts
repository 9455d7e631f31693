import { findIn } from "../../util/index.ts";
import { isDead, isIn, type EventView } from "../../engine/index.ts";
import { say, words, type Timeline } from "../../foundry/index.ts";
import { openConditions } from "../conditions/index.ts";
import { CreaturePicks, pointedAt, Popover, template, type Actions, type PicksContext } from "../shared/index.ts";
import { justPlayed } from "./current-stop.ts";

export const REASONS = ["asleep", "fled", "dead"] as const;

/** What is putting creatures out: the spell that is landing, the present blow if it has hit, or else the last event. */
function causeOf(timeline: Timeline): EventView | undefined {
  const [now] = timeline.view.now;
  return now?.kind === "effect" || now?.hit ? now : (justPlayed(timeline) ?? now);
}

/** Several selected tokens or targets, or else the selected token, the creature just hit or the one target, which may be from an earlier blow. */
function likelyOut(timeline: Timeline, cause: EventView | undefined): string[] {
  const { view } = timeline;
  const { selected: controlled, targeted } = pointedAt(timeline);
  const blow = [cause, justPlayed(timeline)].find((event) => event?.hit);
  const victim = findIn(view.creatures, blow?.target);
  const hit = victim && isIn(victim) ? [victim.id] : [];
  // A token is often selected just to move it, or to roll for it.
  const busy = [cause, view.now[0], ...(hit.length ? view.page.events.filter(({ made }) => made) : [])];
  const selected = controlled.filter((id) => !busy.some((event) => event?.who === id));
  if (selected.length < 2 && targeted.length > (blow === cause ? hit.length : 0)) return targeted;
  return selected.length ? selected : hit;
}

/** Whom a condition that is given by hand is most likely for. Undefined if nothing says. */
export function likelyAffected(timeline: Timeline): string[] | undefined {
  const who = likelyOut(timeline, causeOf(timeline));
  return who.length > 0 ? who : undefined;
}

interface OutContext {
  title: string;
  sides: PicksContext;
  reasons: { reason: string; label: string; offered: boolean }[];
  going: number;
  coming: number;
}

/** Puts any number of creatures out for a reason, or brings them back in. */
class OutMenu extends Popover<OutContext> {
  protected readonly template = template<OutContext>("ruling/out");
  readonly #picks: CreaturePicks;

  constructor(timeline: Timeline, who?: readonly string[]) {
    super(timeline);
    const cause = causeOf(timeline);
    this.#picks = new CreaturePicks(who ?? likelyOut(timeline, cause), cause?.who);
  }

  #chosen(out: boolean): string[] {
    return this.#picks.chosen(this.timeline.view).flatMap((each) => (isIn(each) === out ? [] : each.id));
  }

  /** Those who are out already can still die. */
  #going(reason?: string): string[] {
    const out = isDead(reason) ? this.#chosen(true) : [];
    return [...this.#chosen(false), ...out.filter((id) => !isDead(findIn(this.timeline.view.creatures, id)!.out))];
  }

  protected context(): OutContext {
    return {
      title: say("BLOW.ruling.outTitle"),
      sides: this.#picks.context(this.timeline),
      reasons: REASONS.map((reason) => ({
        reason,
        label: words.label(reason),
        offered: this.#going(reason).length > 0,
      })),
      going: this.#chosen(false).length,
      coming: this.#chosen(true).length,
    };
  }

  protected override changed(field: HTMLInputElement): void {
    if (field.type !== "checkbox") return;
    this.#picks.changed(field);
    this.draw();
  }

  protected readonly actions: Actions = {
    conditions: () =>
      openConditions(this.timeline, this.anchor, { who: [...this.#chosen(false), ...this.#chosen(true)] }),
    in: () => this.rule("out", [{ type: "in", who: this.#chosen(true) }]),
    out: ({ button }) => {
      const reason = button.value || this.value("reason");
      return this.rule("out", [{ type: "out", who: this.#going(reason), reason }]);
    },
  };
}

/** Asks who goes out or comes back in. `who` are ticked, or else the GM's targeted or selected tokens. */
export function openOut(timeline: Timeline, anchor: HTMLElement, who?: readonly string[]): void {
  if (timeline.view.gm) new OutMenu(timeline, who).open(anchor);
}
