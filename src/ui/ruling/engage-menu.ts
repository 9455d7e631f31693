import { engaging } from "../../engine/index.ts";
import { say, type Timeline } from "../../foundry/index.ts";
import { Popover, template, type Actions, type Refusals } from "../shared/index.ts";
import { targetList, type TargetContext } from "./target-menu.ts";

/** Picks whom a creature attacks from now on. With a distance, it closes first. */
export class EngageMenu extends Popover<TargetContext> {
  protected readonly template = template<TargetContext & { refused: Refusals }>("ruling/targets");
  readonly #who: string;

  constructor(timeline: Timeline, who: string) {
    super(timeline);
    this.#who = who;
  }

  protected context(): TargetContext {
    const sides = targetList(this.timeline, this.#who)
      .map((side) => ({ ...side, members: side.members.filter(({ id, out }) => !out && id !== this.#who) }))
      .filter(({ members }) => members.length > 0);
    return { title: say("BLOW.ruling.engage"), sides, asksDistance: true };
  }

  protected readonly actions: Actions = {
    target: ({ button }) => {
      const declaration = {
        ...engaging(this.timeline.view, this.#who, button.value),
        distance: this.value("distance"),
      };
      return this.rule("target", [{ type: "declare", declare: { [this.#who]: declaration } }]);
    },
  };
}

/** Asks whom a creature attacks from now on. */
export const openEngage = (timeline: Timeline, who: string, anchor: HTMLElement): Promise<void> =>
  new EngageMenu(timeline, who).open(anchor);
