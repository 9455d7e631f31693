import { say, type Timeline } from "../../foundry/index.ts";
import { Popover, portraitOf, targetsFor, type Actions } from "../shared/index.ts";
import { findEvent } from "./current-stop.ts";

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
      sides: targetsFor(timeline.view, event.who).map(({ name, members }) => ({
        name,
        members: members.map((each) => ({ ...each, portrait: portraitOf(timeline, each.id) })),
      })),
    };
  }

  protected readonly actions: Actions = { target: ({ button }) => this.#aim(button.value) };

  #aim(target: string): Promise<void> {
    const played = findEvent(this.timeline, this.#event)?.event.state === "played";
    return this.rule("target", [{ type: played ? "result" : "retarget", event: this.#event, target }]);
  }
}
