// The GM's menu in the tracker's header: the fight's sides and its rules.
import { attempt, read, variant as variantShape, type Variant } from "../../engine/index.ts";
import { choiceOf, rulesOptions, say, variantFor, type RulesOption } from "../../foundry/index.ts";
import { deepEqual } from "../../util/index.ts";
import { openRoster } from "../roster/index.ts";
import { Popover, template, type Actions } from "../shared/index.ts";

/** What picking the fight's rules would give today, if the fight's copy differs from that. */
export function worldsRules(variant: Variant): Variant | undefined {
  const today = attempt(() => ({ rules: read(variantShape, variantFor(choiceOf(variant))) }));
  const plain = ({ options = {}, ...rest }: Variant): Variant => ({ options, ...rest });
  return today.ok && !deepEqual(plain(today.rules), plain(variant)) ? today.rules : undefined;
}

interface MenuContext {
  title: string;
  rules: RulesOption[];
}

export class FightMenu extends Popover<MenuContext> {
  protected readonly template = template<MenuContext>("tracker/menu");

  protected readonly actions: Actions = {
    roster: () => {
      this.close();
      return openRoster(this.timeline.combat);
    },
  };

  protected context(): MenuContext | undefined {
    const { variant } = this.timeline;
    const title = say("BLOW.tracker.button.fightMenu");
    return variant && { title, rules: rulesOptions(choiceOf(variant), variant.name ?? variant.id) };
  }

  protected override changed({ value }: HTMLInputElement): Promise<void> {
    return this.rule("menu", [{ type: "timeline", rules: variantFor(value) }]);
  }
}
