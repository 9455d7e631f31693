import { OWNERSHIP } from "../../../common/constants.ts";
import { expandObject, flattenObject, type Data } from "../../../common/objects.ts";
import type { Actor } from "../../documents/actor.ts";
import type { Item } from "../../documents/item.ts";
import type { ClientDocument } from "../../documents/document.ts";
import { game } from "../../runtime.ts";
import { ApplicationV2 } from "../api/application.ts";
import { HandlebarsApplicationMixin, type Part } from "../api/handlebars-application.ts";
import type { CloseOptions, Context, GivenOptions, HeaderControl, Options, RenderOptions } from "../api/types.ts";
import { fieldFor } from "../fields.ts";

export class DocumentSheetV2 extends ApplicationV2 {
  static override DEFAULT_OPTIONS: GivenOptions = {
    id: "{id}",
    tag: "form",
    classes: ["sheet"],
    viewPermission: OWNERSHIP.LIMITED,
    editPermission: OWNERSHIP.OWNER,
    form: {
      async handler(this: DocumentSheetV2, _event, _form, data) {
        if (this.isEditable) await this.document.update(expandObject(data.object));
      },
    },
  };

  get document(): Actor | Item {
    return this.options.document as Actor | Item;
  }
  override get title(): string {
    return this.options.window.title ? super.title : this.document.name;
  }
  get isVisible(): boolean {
    return this.document.testUserPermission(game.user, this.options.viewPermission as number);
  }
  get isEditable(): boolean {
    return this.document.testUserPermission(game.user, this.options.editPermission as number);
  }

  override _initializeApplicationOptions(given: GivenOptions): Options {
    const uniqueId = `${this.constructor.name}-${(given.document as ClientDocument).uuid.replaceAll(".", "-")}`;
    return { ...super._initializeApplicationOptions(given), uniqueId };
  }

  override *_headerControlsButtons(): Generator<HeaderControl> {
    for (const control of super._headerControlsButtons()) {
      const level = control.ownership as number | undefined;
      if (level === undefined || this.document.testUserPermission(game.user, level)) yield control;
    }
  }

  override _canRender(): void {
    if (!this.isVisible) throw new Error(game.i18n.localize("SHEETS.DocumentSheetPrivate"));
  }

  override _configureRenderOptions(options: RenderOptions): void {
    super._configureRenderOptions(options);
    options.window = { title: this.title, ...options.window };
  }

  override async _prepareContext(options: RenderOptions): Promise<Context> {
    const { document, isEditable: editable, id: rootId } = this;
    return { ...(await super._prepareContext(options)), document, source: document.toObject(), editable, rootId };
  }

  override async _onFirstRender(_context: Context, _options: RenderOptions): Promise<void> {
    this.document.apps[this.id] = this;
  }

  override async _onRender(_context: Context, _options: RenderOptions): Promise<void> {
    if (this.isEditable) return;
    for (const field of this.window.content?.querySelectorAll("input, select, textarea, button") ?? []) {
      field.toggleAttribute("disabled", true);
    }
  }

  override _onClose(_options: CloseOptions): void {
    delete this.document.apps[this.id];
  }
}

/** There only to be extended. */
export class CombatantConfig extends HandlebarsApplicationMixin(DocumentSheetV2) {}

export class ActorSheetV2 extends DocumentSheetV2 {
  get actor(): Actor {
    return this.document as Actor;
  }
  get token(): Actor["token"] {
    return this.actor.token;
  }
}

export class ItemSheetV2 extends DocumentSheetV2 {
  get item(): Item {
    return this.document as Item;
  }
  get actor(): Item["actor"] {
    return this.item.actor;
  }
}

const PLAIN_OPTIONS: GivenOptions = {
  position: { width: 440 },
  window: { resizable: true },
  form: { submitOnChange: true },
};
const PLAIN_PARTS = { body: { template: "templates/sheets/document.hbs", templates: ["templates/ui/field.hbs"] } };

/** The name, and for those who may observe, every simple value under `system`. */
function fieldsOf({ document, id }: DocumentSheetV2): Context[] {
  const observes = document.testUserPermission(game.user, OWNERSHIP.OBSERVER);
  const system = observes ? flattenObject({ system: document.toObject().system as Data }) : {};
  return Object.entries({ name: document.name, ...system })
    .filter(([, value]) => ["string", "number", "boolean"].includes(typeof value))
    .map(([path, value]) => fieldFor(id, path, path.replace("system.", ""), value));
}

export class PlainActorSheet extends HandlebarsApplicationMixin(ActorSheetV2) {
  static override DEFAULT_OPTIONS: GivenOptions = {
    ...PLAIN_OPTIONS,
    classes: ["actor"],
    actions: {
      openItem(this: PlainActorSheet, event, target) {
        event.preventDefault();
        return this.actor.items.get(target.closest<HTMLElement>(".item")?.dataset.itemId)?.sheet?.render(true);
      },
    },
  };
  static override PARTS: Record<string, Part> = PLAIN_PARTS;

  override async _prepareContext(options: RenderOptions): Promise<Context> {
    const items = this.actor.testUserPermission(game.user, OWNERSHIP.OBSERVER) ? this.actor.items.contents : [];
    return { ...(await super._prepareContext(options)), fields: fieldsOf(this), items };
  }

  override async _onFirstRender(context: Context, options: RenderOptions): Promise<void> {
    await super._onFirstRender(context, options);
    this.element.addEventListener("dragstart", ({ target, dataTransfer }) => {
      const item = this.actor.items.get((target as HTMLElement).dataset?.itemId);
      if (item) dataTransfer?.setData("text/plain", JSON.stringify(item.toDragData()));
    });
  }
}

export class PlainItemSheet extends HandlebarsApplicationMixin(ItemSheetV2) {
  static override DEFAULT_OPTIONS: GivenOptions = { ...PLAIN_OPTIONS, classes: ["item"] };
  static override PARTS: Record<string, Part> = PLAIN_PARTS;

  override async _prepareContext(options: RenderOptions): Promise<Context> {
    return { ...(await super._prepareContext(options)), fields: fieldsOf(this) };
  }
}
