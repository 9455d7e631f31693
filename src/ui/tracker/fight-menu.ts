// The GM's menu in the tracker's header: the fight's rules, and what is not needed at every stop.
import { attempt, read, variant as variantShape, type Variant } from "../../engine/index.ts";
import { choiceOf, rulesOptions, say, variantFor, type RulesOption } from "../../foundry/index.ts";
import { deepEqual } from "../../util/index.ts";
import { openDeclare } from "../declare/index.ts";
import { openRoster } from "../roster/index.ts";
import { openAddEvent } from "../ruling/index.ts";
import { Popover, template, type Actions, type Refusals } from "../shared/index.ts";

/** What picking the fight's rules would give today, if the fight's copy differs from that. */
export function worldsRules(variant: Variant): Variant | undefined {
  const today = attempt(() => ({ rules: read(variantShape, variantFor(choiceOf(variant))) }));
  const plain = ({ options = {}, ...rest }: Variant): Variant => ({ options, ...rest });
  return today.ok && !deepEqual(plain(today.rules), plain(variant)) ? today.rules : undefined;
}

interface MenuContext {
  title: string;
  entries: { name: string; icon: string; label: string; disabled: boolean }[];
  rules: RulesOption[];
}

export class FightMenu extends Popover<MenuContext> {
  protected readonly template = template<MenuContext & { refused: Refusals }>("tracker/menu");

  protected readonly actions: Actions = {
    declare: () => this.#leaveFor(() => openDeclare(this.timeline.combat)),
    roster: () => this.#leaveFor(() => openRoster(this.timeline.combat)),
    add: () => this.#leaveFor(() => openAddEvent(this.timeline, {}, this.anchor)),
    undo: () => this.rule("menu", [{ type: "undo" }], true),
    redo: () => this.rule("menu", [{ type: "redo" }], true),
  };

  protected context(): MenuContext | undefined {
    const { variant, undoes, canRedo } = this.timeline;
    const entry = (name: string, icon: string, enabled = true) => ({
      ...{ name, icon },
      label: say(`BLOW.tracker.button.${name}`),
      disabled: !enabled,
    });
    return (
      variant && {
        title: say("BLOW.tracker.button.fightMenu"),
        entries: [
          entry("declare", "fa-scroll"),
          entry("roster", "fa-users"),
          entry("add", "fa-plus"),
          entry("undo", "fa-rotate-left", undoes !== undefined),
          entry("redo", "fa-rotate-right", canRedo),
        ],
        rules: rulesOptions(choiceOf(variant), variant.name ?? variant.id),
      }
    );
  }

  protected override changed({ value }: HTMLInputElement): Promise<void> {
    return this.rule("menu", [{ type: "timeline", rules: variantFor(value) }]);
  }

  #leaveFor(open: () => Promise<void>): Promise<void> {
    this.close();
    return open();
  }
}
