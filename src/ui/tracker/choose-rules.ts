import { NO_RULES, rulesOptions, send, variantFor, type RulesOption } from "../../foundry/index.ts";
import { LiveWindow, showWindow, template, type Actions } from "../shared/index.ts";

class RulesWindow extends LiveWindow<{ choices: RulesOption[] }> {
  static override DEFAULT_OPTIONS: foundry.applications.api.ApplicationV2.DefaultOptions = {
    window: { title: "BLOW.tracker.choose.title" },
    position: { width: 320 },
  };

  protected readonly template = template<{ choices: RulesOption[] }>("tracker/choose");
  readonly #combat: Combat.Implementation;

  constructor(combat: Combat.Implementation, options: { id: string }) {
    super(options);
    this.#combat = combat;
  }

  protected context(): { choices: RulesOption[] } {
    return { choices: rulesOptions().filter(({ value }) => value !== NO_RULES) };
  }

  protected override readonly actions: Actions = { choose: ({ button }) => this.#choose(button.dataset.choice!) };

  async #choose(choice: string): Promise<void> {
    const sent = await send(this.#combat, { type: "timeline", rules: variantFor(choice) });
    if (sent.ok) await this.close();
  }
}

export async function chooseRules(combat: Combat.Implementation): Promise<void> {
  const { element } = await showWindow(`blow-rules-${combat.id}`, (options) => new RulesWindow(combat, options));
  element.querySelector<HTMLElement>("[data-choice]")?.focus();
}
