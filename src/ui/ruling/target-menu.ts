import { say, type Timeline } from "../../foundry/index.ts";
import {
  Popover,
  portraitOf,
  targetsFor,
  template,
  type Actions,
  type Portrait,
  type Refusals,
  type TargetGroup,
} from "../shared/index.ts";
import { findEvent } from "./current-stop.ts";

export interface TargetContext {
  title: string;
  sides: { name: string; members: (TargetGroup["members"][number] & { portrait: Portrait })[] }[];
  asksDistance?: boolean;
}

export const targetList = (timeline: Timeline, who: string | null): TargetContext["sides"] =>
  targetsFor(timeline.view, who).map(({ name, members }) => ({
    name,
    members: members.map((each) => ({ ...each, portrait: portraitOf(timeline, each.id) })),
  }));

/** Picks whom an event is aimed at, or whom a played one hit. */
export class TargetMenu extends Popover<TargetContext> {
  protected readonly template = template<TargetContext & { refused: Refusals }>("ruling/targets");
  readonly #event: string;

  constructor(timeline: Timeline, event: string) {
    super(timeline);
    this.#event = event;
  }

  protected context(): TargetContext | undefined {
    const { timeline } = this;
    const event = findEvent(timeline, this.#event)?.event;
    if (!event) return undefined;
    return {
      title: say(event.state === "played" ? "BLOW.ruling.whoWasHit" : "BLOW.ruling.retarget"),
      sides: targetList(timeline, event.who),
    };
  }

  protected readonly actions: Actions = { target: ({ button }) => this.#aim(button.value) };

  #aim(target: string): Promise<void> {
    const played = findEvent(this.timeline, this.#event)?.event.state === "played";
    return this.rule("target", [{ type: played ? "result" : "retarget", event: this.#event, target }]);
  }
}

/** Asks whom an event is aimed at, or whom it hit if it has been played. */
export async function openTargets(timeline: Timeline, event: string, anchor: HTMLElement): Promise<void> {
  if (timeline.view.gm) await new TargetMenu(timeline, event).open(anchor);
}
