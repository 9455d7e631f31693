import type { Data } from "../../../common/objects.ts";
import type { Actor } from "../../documents/actor.ts";
import type { Item } from "../../documents/item.ts";
import { views } from "../views.ts";
import type { Options } from "./application.ts";
import { FormApplication } from "./form-application.ts";

export class DocumentSheet<Subject extends Actor | Item = Actor | Item> extends FormApplication<Subject> {
  static override get defaultOptions(): Options {
    return { ...super.defaultOptions, classes: ["sheet"] };
  }

  get document(): Subject {
    return this.object;
  }
  override get id(): string {
    return `${this.constructor.name}-${this.document.uuid.replaceAll(".", "-")}`;
  }
  override get title(): string {
    return this.document.name;
  }
  override get isEditable(): boolean {
    return super.isEditable && this.document.isOwner;
  }

  override getData(_options?: Data): Data {
    const { document, isEditable: editable, options, title } = this;
    const rights = { editable, cssClass: editable ? "editable" : "locked", owner: document.isOwner };
    return { ...rights, document, data: document.toObject(false), limited: document.limited, options, title };
  }

  override async _render(force: boolean, options: Data): Promise<void> {
    if (!this.document.visible) {
      if (force) views.notifications.warn("SHEETS.DocumentSheetPrivate", { localize: true });
      return this.close({ submit: false });
    }
    this.document.apps[this.appId] = this;
    await super._render(force, options);
  }

  override async _updateObject(_event: Event, formData: Data): Promise<unknown> {
    return this.document.update(formData);
  }

  override async close(options: Data = {}): Promise<void> {
    await super.close(options);
    delete this.document.apps[this.appId];
  }
}

const SAVES_ITSELF = { closeOnSubmit: false, submitOnClose: true, submitOnChange: true };

export class ActorSheet extends DocumentSheet<Actor> {
  static override get defaultOptions(): Options {
    const dragDrop = [{ dragSelector: ".item-list .item" }];
    return { ...super.defaultOptions, ...SAVES_ITSELF, width: 800, height: 720, dragDrop };
  }

  get actor(): Actor {
    return this.object;
  }
  get token(): Actor["token"] {
    return this.actor.token;
  }

  override getData(options?: Data): Data {
    const context = super.getData(options);
    const { items, effects } = context.data as Data;
    return { ...context, actor: this.actor, items, effects };
  }

  override _canDragStart(): boolean {
    return this.isEditable;
  }

  override _onDragStart({ currentTarget, dataTransfer }: DragEvent): void {
    const item = this.actor.items.get((currentTarget as HTMLElement).dataset.itemId);
    if (item) dataTransfer?.setData("text/plain", JSON.stringify(item.toDragData()));
  }
}

export class ItemSheet extends DocumentSheet<Item> {
  static override get defaultOptions(): Options {
    return { ...super.defaultOptions, ...SAVES_ITSELF, width: 500 };
  }

  get item(): Item {
    return this.object;
  }
  get actor(): Item["actor"] {
    return this.item.actor;
  }

  override getData(options?: Data): Data {
    return { ...super.getData(options), item: this.item };
  }
}
