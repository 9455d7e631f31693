import { isIn } from "../../engine/index.ts";
import { say, type Timeline } from "../../foundry/index.ts";
import { findIn } from "../../util/index.ts";
import { Popover, template, type Actions, type Refusals } from "../shared/index.ts";
import { targetList, type TargetContext } from "./target-menu.ts";

/** Gives any creature one blow now: picks who strikes, and then at whom. */
class FreeBlowMenu extends Popover<TargetContext> {
  protected readonly template = template<TargetContext & { refused: Refusals }>("ruling/targets");
  #who: string | undefined;

  protected context(): TargetContext {
    const { timeline } = this;
    const { creatures } = timeline.view;
    const striker = findIn(creatures, this.#who);
    const isListed = ({ id }: { id: string }): boolean => (striker ? id !== striker.id : isIn(findIn(creatures, id)!));
    return {
      title: striker ? say("BLOW.ruling.freeBlowAt", { name: striker.name }) : say("BLOW.ruling.freeBlowBy"),
      sides: targetList(timeline, this.#who ?? null).map(({ name, members }) => ({
        name,
        members: members.filter(isListed),
      })),
    };
  }

  protected readonly actions: Actions = {
    target: ({ button }) => {
      if (this.#who)
        return this.rule("target", [{ type: "add", who: this.#who, target: button.value, sincePlayed: true }]);
      this.#who = button.value;
      return this.draw();
    },
  };
}

export const openFreeBlow = (timeline: Timeline, anchor: HTMLElement): Promise<void> =>
  new FreeBlowMenu(timeline).open(anchor);
