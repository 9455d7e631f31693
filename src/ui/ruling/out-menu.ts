import { findIn, groupBy } from "../../util/index.ts";
import type { CreatureView, EventView } from "../../engine/index.ts";
import { say, words, type Timeline } from "../../foundry/index.ts";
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

/** What is putting creatures out: the spell that is landing or has just landed, or else the last blow. */
function causeOf(timeline: Timeline): EventView | undefined {
  const [now] = timeline.view.now;
  return now?.kind === "effect" ? now : (justPlayed(timeline) ?? now);
}

/** The GM's targets, or else the selected tokens, less the one that is acting: it is often selected just to move it. */
function pointedAt({ combat, view }: Timeline, acting: string | null | undefined): string[] {
  const idsOf = (tokens: Iterable<Token.Implementation>): string[] => {
    const documents = new Set([...tokens].map(({ document }) => document));
    return combat.combatants.contents.flatMap(({ id, token }) => (token && documents.has(token) ? id! : []));
  };
  const targeted = idsOf(game.user.targets);
  if (targeted.length) return targeted;
  return idsOf(canvas?.tokens?.controlled ?? []).filter((id) => id !== acting && id !== view.now[0]?.who);
}

type Box = { name: string; group: number; ticked: boolean };
type Member = { id: string; name: string; out: string; ticked: boolean; portrait: Portrait };

interface OutContext {
  title: string;
  sides: (Box & { kinds: { box: Optional<Box>; members: Member[] }[] })[];
  reasons: string[];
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
    this.#cause = causeOf(timeline)?.who;
    this.#ticked = new Set(who ?? pointedAt(timeline, this.#cause));
  }

  #chosen(out: boolean): string[] {
    return [...this.#ticked].filter((id) => {
      const creature = findIn(this.timeline.view.creatures, id);
      return creature && !creature.left && (creature.out !== undefined) === out;
    });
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
      reasons: reasonWords(),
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
    out: ({ button }) =>
      this.rule("out", [{ type: "out", who: this.#chosen(false), reason: button.value || this.value("reason") }]),
  };
}
