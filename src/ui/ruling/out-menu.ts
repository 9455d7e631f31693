import { findIn, groupBy } from "../../util/index.ts";
import { isIn, type CreatureView, type EventView } from "../../engine/index.ts";
import { isDead, say, words, type Timeline } from "../../foundry/index.ts";
import {
  enemiesFirst,
  Popover,
  portraitOf,
  template,
  type Actions,
  type Optional,
  type Portrait,
  type Refusals,
} from "../shared/index.ts";
import { justPlayed } from "./current-stop.ts";

const REASONS = ["asleep", "fled", "dead"] as const;
export const reasonWords = (): string[] => REASONS.map((reason) => say(`BLOW.ruling.reason.${reason}`));

/** What is putting creatures out: the spell that is landing, the present blow if it has hit, or else the last event. */
function causeOf(timeline: Timeline): EventView | undefined {
  const [now] = timeline.view.now;
  return now?.kind === "effect" || now?.hit ? now : (justPlayed(timeline) ?? now);
}

/** Several targets, or else the selected tokens, the creature just hit or the one target, which may be from an earlier blow. */
function pointedAt(timeline: Timeline, cause: EventView | undefined): string[] {
  const { combat, view } = timeline;
  const idsOf = (tokens: Iterable<Token.Implementation>): string[] => {
    const documents = new Set([...tokens].map(({ document }) => document));
    return combat.combatants.contents.flatMap(({ id, token }) => (token && documents.has(token) ? id! : []));
  };
  const targeted = idsOf(game.user.targets);
  const blow = [cause, justPlayed(timeline)].find((event) => event?.hit);
  const victim = findIn(view.creatures, blow?.target);
  const hit = victim && isIn(victim) ? [victim.id] : [];
  if (targeted.length > (blow === cause ? hit.length : 0)) return targeted;
  // A token is often selected just to move it, or to roll for it.
  const busy = [cause, view.now[0], ...(hit.length ? view.page.events.filter(({ made }) => made) : [])];
  const selected = idsOf(canvas?.tokens?.controlled ?? []).filter((id) => !busy.some((event) => event?.who === id));
  return selected.length ? selected : hit;
}

type Box = { name: string; group: number; ticked: boolean };
type Member = { id: string; name: string; out: string; ticked: boolean; portrait: Portrait };

interface OutContext {
  title: string;
  sides: (Box & { kinds: { box: Optional<Box>; members: Member[] }[] })[];
  reasons: { reason: string; offered: boolean }[];
  going: number;
  coming: number;
}

/** Puts any number of creatures out for a reason, or brings them back in. */
export class OutMenu extends Popover<OutContext> {
  protected readonly template = template<OutContext & { refused: Refusals }>("ruling/out");
  readonly #ticked: Set<string>;
  readonly #cause: string | null | undefined;
  /** What each box that stands for several creatures ticks. */
  #groups: (readonly CreatureView[])[] = [];

  constructor(timeline: Timeline, who?: readonly string[]) {
    super(timeline);
    const cause = causeOf(timeline);
    this.#cause = cause?.who;
    this.#ticked = new Set(who ?? pointedAt(timeline, cause));
  }

  #chosen(out: boolean): string[] {
    return [...this.#ticked].filter((id) => {
      const creature = findIn(this.timeline.view.creatures, id);
      return creature && !creature.left && (creature.out !== undefined) === out;
    });
  }

  /** Those who are out already can still die. */
  #going(reason?: string): string[] {
    const out = isDead(reason) ? this.#chosen(true) : [];
    return [...this.#chosen(false), ...out.filter((id) => !isDead(findIn(this.timeline.view.creatures, id)!.out))];
  }

  protected context(): OutContext {
    const { timeline } = this;
    this.#groups = [];
    const box = (name: string, members: readonly CreatureView[]) => ({
      name,
      group: this.#groups.push(members) - 1,
      ticked: members.every(({ id }) => this.#ticked.has(id)),
    });
    const row = ({ id, name, out }: CreatureView) => ({
      id,
      name,
      out: words.out(out),
      ticked: this.#ticked.has(id),
      portrait: portraitOf(timeline, id),
    });
    const sides = enemiesFirst(timeline.view, this.#cause).map((side) => {
      const kinds = [...groupBy(side.members, ({ like }) => like)];
      return {
        ...box(words.side(side), side.members),
        kinds: kinds.map(([name, members]) => ({
          box:
            kinds.length > 1 &&
            members.length > 1 &&
            box(say("BLOW.ruling.several", { name, count: members.length }), members),
          members: members.map(row),
        })),
      };
    });
    return {
      title: say("BLOW.ruling.outTitle"),
      sides,
      reasons: reasonWords().map((reason) => ({ reason, offered: this.#going(reason).length > 0 })),
      going: this.#chosen(false).length,
      coming: this.#chosen(true).length,
    };
  }

  protected override changed({ type, checked, value, dataset }: HTMLInputElement): void {
    if (type !== "checkbox") return;
    const ids = dataset.group ? this.#groups[Number(dataset.group)]!.map(({ id }) => id) : [value];
    for (const id of ids) this.#ticked[checked ? "add" : "delete"](id);
    this.draw();
  }

  protected readonly actions: Actions = {
    in: () => this.rule("out", [{ type: "in", who: this.#chosen(true) }]),
    out: ({ button }) => {
      const reason = button.value || this.value("reason");
      return this.rule("out", [{ type: "out", who: this.#going(reason), reason }]);
    },
  };
}
