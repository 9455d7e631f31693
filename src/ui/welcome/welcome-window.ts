import { allRules } from "../../engine/index.ts";
import { guarded, MODULE_ID, rulesOptions, say, suitsWorld } from "../../foundry/index.ts";
import { cardOf, type RulesCard } from "../house/index.ts";
import { FormWindow, showWindow, template, type Choice, type Field, type Status } from "../shared/index.ts";
import { beginSample, hasSample, removeSamples, SAMPLES } from "./sample-fight.ts";

interface WelcomeContext {
  choices: Choice[];
  /** The chosen rules, or until there are some, those that suit the world. */
  chosen?: RulesCard;
  suggested?: RulesCard;
  samples: { key: string; label: string }[];
  trying: boolean;
  status?: Status;
}

/** Appearing writes nothing. Closing it removes the sample, and it does not come by itself again. */
class WelcomeWindow extends FormWindow<WelcomeContext> {
  static override DEFAULT_OPTIONS = {
    classes: ["blow-house"],
    window: { title: "BLOW.welcome.title", icon: "fa-solid fa-hand" },
    position: { width: 420, top: 140 },
  };

  protected readonly template = template<WelcomeContext>("house/welcome");
  readonly #onDelete = Hooks.on("deleteCombat", () => this.redraw());
  #beginning?: Promise<void>;

  protected override readonly actions = this.reporting({
    try: ({ button }) => (this.#beginning = beginSample(button.value)),
    suggested: ({ button }) => game.settings.set(MODULE_ID, "defaultRules", button.value),
    remove: removeSamples,
    done: () => this.close(),
  });

  protected context(): WelcomeContext {
    const choices = rulesOptions(game.settings.get(MODULE_ID, "defaultRules"));
    const chosen = choices.find(({ selected }) => selected);
    const card = chosen && cardOf(chosen);
    const suited = allRules().find(suitsWorld);
    return {
      choices,
      chosen: card,
      suggested: card ? undefined : suited && cardOf({ value: suited.id, label: say(suited.name) }),
      samples: Object.keys(SAMPLES).map((key) => ({ key, label: say(`BLOW.welcome.sample.${key}`) })),
      trying: hasSample(),
      status: this.status,
    };
  }

  protected edited({ value }: Field): Promise<unknown> {
    return game.settings.set(MODULE_ID, "defaultRules", value);
  }

  protected override _onClose(options: foundry.applications.api.ApplicationV2.RenderOptions): void {
    super._onClose(options);
    Hooks.off("deleteCombat", this.#onDelete);
    void guarded("the welcome was not put away", async () => {
      await Promise.allSettled([this.#beginning]);
      await removeSamples();
      if (!game.settings.get(MODULE_ID, "welcomed")) await game.settings.set(MODULE_ID, "welcomed", true);
    });
  }
}

export function show(): Promise<unknown> {
  return showWindow("blow-welcome", (options) => new WelcomeWindow(options));
}
