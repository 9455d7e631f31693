import { rulesOptions, send, variantFor } from "../../foundry/index.ts";
import { LiveWindow, showWindow, template, type Actions } from "../shared/index.ts";
import { cardOf, type RulesCard } from "./rules-cards.ts";

class ChooseWindow extends LiveWindow<{ cards: RulesCard[] }> {
  static override DEFAULT_OPTIONS: foundry.applications.api.ApplicationV2.DefaultOptions = {
    window: { title: "BLOW.tracker.choose.title" },
    position: { width: 820 },
  };

  protected readonly template = template<{ cards: RulesCard[] }>("house/choose");
  readonly #combat: Combat.Implementation;

  constructor(combat: Combat.Implementation, options: { id: string }) {
    super(options);
    this.#combat = combat;
  }

  protected context(): { cards: RulesCard[] } {
    return { cards: rulesOptions().flatMap((choice) => cardOf(choice) ?? []) };
  }

  protected override readonly actions: Actions = { choose: ({ button }) => this.#choose(button.dataset.choice!) };

  async #choose(choice: string): Promise<void> {
    const sent = await send(this.#combat, { type: "timeline", rules: variantFor(choice) });
    if (sent.ok) await this.close();
  }
}

export async function chooseRules(combat: Combat.Implementation): Promise<void> {
  const { element } = await showWindow(`blow-rules-${combat.id}`, (options) => new ChooseWindow(combat, options));
  element.querySelector<HTMLElement>("[data-choice]")?.focus();
}
