import { guarded, MODULE_ID, rulesOptions, say } from "../../foundry/index.ts";
import { FormWindow, showWindow, template, type Choice, type Field, type Status } from "../shared/index.ts";
import { beginSample, hasSample, removeSamples, SAMPLES } from "./sample-fight.ts";

interface WelcomeContext {
  choices: Choice[];
  samples: { key: string; label: string }[];
  trying: boolean;
  status?: Status;
}

/** Appearing writes nothing. Closing it removes the sample, and it does not come by itself again. */
class WelcomeWindow extends FormWindow<WelcomeContext> {
  static override DEFAULT_OPTIONS = {
    classes: ["blow-house"],
    window: { title: "BLOW.welcome.title", icon: "fa-solid fa-hand" },
    position: { width: 420, top: 220 },
  };

  protected readonly template = template<WelcomeContext>("house/welcome", "house/status");
  readonly #onDelete = Hooks.on("deleteCombat", () => this.redraw());
  #beginning?: Promise<void>;

  protected override readonly actions = this.reporting({
    try: ({ button }) => (this.#beginning = beginSample(button.value)),
    remove: removeSamples,
    done: () => this.close(),
  });

  protected context(): WelcomeContext {
    const chosen = game.settings.get(MODULE_ID, "defaultRules");
    return {
      choices: rulesOptions(chosen),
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

export const show = (): Promise<unknown> => showWindow("blow-welcome", (options) => new WelcomeWindow(options));
