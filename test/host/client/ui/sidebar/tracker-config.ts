import { game } from "../../runtime.ts";
import { ApplicationV2 } from "../api/application.ts";
import { HandlebarsApplicationMixin, type Part } from "../api/handlebars-application.ts";
import type { Context, GivenOptions } from "../api/types.ts";
import { fieldFor } from "../fields.ts";

const LABELS = { resource: "COMBAT.Resource", skipDefeated: "COMBAT.SkipDefeated" };

const stored = (): Context => game.settings.get("core", "combatTrackerConfig") as Context;

/** Asks for the tracked resource, and whether the defeated are skipped. */
export class CombatTrackerConfig extends HandlebarsApplicationMixin(ApplicationV2) {
  static override DEFAULT_OPTIONS: GivenOptions = {
    id: "combat-tracker-config",
    tag: "form",
    window: { title: "COMBAT.Settings" },
    form: {
      closeOnSubmit: true,
      handler: (_event, _form, data) =>
        game.settings.set("core", "combatTrackerConfig", { ...stored(), ...data.object }),
    },
  };
  static override PARTS: Record<string, Part> = {
    main: { template: "templates/settings/tracker.hbs", templates: ["templates/ui/field.hbs"] },
  };

  override async _prepareContext(): Promise<Context> {
    const field = ([name, label]: [string, string]): Context =>
      fieldFor(this.id, name, game.i18n.localize(label), stored()[name]);
    return { fields: Object.entries(LABELS).map(field) };
  }
}
