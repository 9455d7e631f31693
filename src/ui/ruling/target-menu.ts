import { say, words, type Timeline } from "../../foundry/index.ts";
import { Popover, portraitOf } from "../shared/index.ts";
import { enemiesFirst, findEvent } from "./creatures.ts";

/** Picks whom an event is aimed at, or whom a played one hit. */
export class TargetMenu extends Popover {
  protected readonly templates = ["ruling/targets"] as const;
  readonly #event: string;

  constructor(timeline: Timeline, event: string) {
    super(timeline);
    this.#event = event;
  }

  protected context(): { title: string; sides: object[] } | undefined {
    const { timeline } = this;
    const event = findEvent(timeline, this.#event)?.event;
    if (!event) return undefined;
    return {
      title: say(event.state === "played" ? "BLOW.ruling.whoWasHit" : "BLOW.ruling.retarget"),
      sides: enemiesFirst(timeline.view, event.who).map((side) => ({
        name: words.side(side),
        members: side.members
          .toSorted((a, b) => Number(a.out !== undefined) - Number(b.out !== undefined))
          .map(({ id, name, out }) => ({ id, name, out: words.out(out), portrait: portraitOf(timeline, id) })),
      })),
    };
  }

  protected act(_what: string, { value: target }: HTMLButtonElement): Promise<void> {
    const played = findEvent(this.timeline, this.#event)?.event.state === "played";
    return this.rule("target", [{ type: played ? "result" : "retarget", event: this.#event, target }]);
  }
}
