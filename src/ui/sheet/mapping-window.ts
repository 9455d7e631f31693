// The form that maps a game system's data paths to our stats.
import { MODULE_ID, say, storedMapping } from "../../foundry/index.ts";
import { adapterFor, type MappedKey, type Mapping } from "../../systems/index.ts";
import { LiveWindow, showWindow, template } from "../shared/index.ts";
import { previewOf, type MappingPreview } from "./mapping-preview.ts";

interface MappingContext extends MappingPreview {
  id: string;
  intro: string;
  stored: Mapping;
  actors: { id: string | null; name: string; selected: boolean }[];
}

class MappingWindow extends LiveWindow<MappingContext> {
  static override DEFAULT_OPTIONS = {
    tag: "form",
    classes: ["blow-mapping"],
    position: { width: 820, height: 720 },
    window: { title: "BLOW.house.menuName.mappingMenu", icon: "fa-solid fa-route", resizable: true },
    form: { handler: MappingWindow.save, closeOnSubmit: true },
  };

  protected readonly template = template<MappingContext>("sheet/mapping");
  /** The fields are drawn from this, so that a redraw never touches what is being typed. */
  readonly #stored = storedMapping();
  readonly #draft: Mapping = { ...this.#stored };
  #actor = (game.actors.find(({ items }) => items.size > 0) ?? game.actors.contents[0])?.id ?? "";

  static async save(this: MappingWindow): Promise<void> {
    await game.settings.set(MODULE_ID, "mapping", JSON.stringify(this.#draft));
  }

  protected context(): MappingContext {
    const system = game.system.title;
    const actors = game.actors.map(({ id, name }) => ({ id, name, selected: id === this.#actor }));
    return {
      id: this.id,
      intro: say(adapterFor(game.system.id) ? "BLOW.sheet.mapping.known" : "BLOW.sheet.mapping.unknown", { system }),
      stored: this.#stored,
      actors: actors.sort((a, b) => a.name.localeCompare(b.name)),
      ...previewOf(this.#draft, game.actors.get(this.#actor)),
    };
  }

  protected override async _onFirstRender(): Promise<void> {
    this.element.addEventListener("input", ({ target }) => {
      const { name, value } = target as HTMLInputElement;
      if (name === "actor") this.#actor = value;
      else if (value.trim()) this.#draft[name as MappedKey] = value.trim();
      else delete this.#draft[name as MappedKey];
      this.redraw();
    });
  }
}

export const show = (): Promise<unknown> => showWindow("blow-mapping", (options) => new MappingWindow(options));
