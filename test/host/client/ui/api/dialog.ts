import { cleanHTML } from "../clean-html.ts";
import { game } from "../../runtime.ts";
import { closest, element, icon } from "../dom.ts";
import { FormDataExtended } from "../ux/form-data.ts";
import { ApplicationV2 } from "./application.ts";
import type { GivenOptions, Options } from "./types.ts";

interface Button {
  action: string;
  label: string;
  icon?: string;
  class?: string;
  style?: Record<string, string>;
  type?: string;
  default?: boolean;
  disabled?: boolean;
  callback?: (event: Event, button: HTMLButtonElement, dialog: DialogV2) => unknown;
}

export type DialogConfig = GivenOptions & {
  content?: string | HTMLElement;
  buttons?: Button[];
  modal?: boolean;
  rejectClose?: boolean;
  submit?: (result: unknown, dialog: DialogV2) => unknown;
  render?: (event: Event, dialog: DialogV2) => void;
  close?: (event: Event, dialog: DialogV2) => unknown;
} & { [Name in "yes" | "no" | "ok"]?: Partial<Button> };

/** An element is trusted, but only its markup is used: listeners on it are lost. */
function markupOf(content: string | HTMLElement = ""): string {
  if (typeof content === "string") return cleanHTML(content);
  if (content.localName !== "div" || content.attributes.length > 0) {
    throw new Error("A dialog's content element must be a <div> without attributes.");
  }
  return content.innerHTML;
}

function buildButton(button: Button, isDefault: boolean): HTMLButtonElement {
  const made = element("button", { type: button.type ?? "submit", "data-action": button.action });
  if (button.class) made.className = button.class;
  if (button.icon) made.append(icon(button.icon));
  made.append(element("span", {}, game.i18n.localize(button.label)));
  made.toggleAttribute("autofocus", isDefault);
  made.disabled = button.disabled ?? false;
  Object.assign(made.style, button.style);
  return made;
}

export class DialogV2 extends ApplicationV2 {
  static override DEFAULT_OPTIONS: GivenOptions = {
    id: "dialog-{id}",
    classes: ["dialog"],
    tag: "dialog",
    form: { closeOnSubmit: true },
    window: { minimizable: false },
  };

  declare options: Readonly<Options & DialogConfig & { buttons: Button[]; content: string }>;

  override _initializeApplicationOptions(given: DialogConfig): Options {
    const options = super._initializeApplicationOptions(given) as Options & DialogConfig;
    if (!options.buttons?.length) throw new Error("A dialog needs at least one button.");
    return { ...options, content: markupOf(options.content) };
  }

  _renderButtons(): string {
    const { buttons } = this.options;
    const chosen = buttons.find((button) => button.default) ?? buttons[0];
    return buttons.map((button) => buildButton(button, button === chosen).outerHTML).join("");
  }

  override async _renderHTML(): Promise<HTMLFormElement> {
    const form = element("form", { class: "dialog-form standard-form", autocomplete: "off" });
    form.innerHTML = `<div class="dialog-content standard-form">${this.options.content}</div>
      <footer class="form-footer">${this._renderButtons()}</footer>`;
    form.addEventListener("submit", (event) => void this._onSubmit(event.submitter as HTMLButtonElement, event));
    return form;
  }

  override _replaceHTML(result: HTMLFormElement, content: HTMLElement): void {
    content.replaceChildren(result);
  }

  override async _onFirstRender(): Promise<void> {
    const dialog = this.element as HTMLDialogElement;
    dialog.setAttribute("aria-label", this.title);
    // jsdom has no showModal.
    if (this.options.modal && dialog.showModal) dialog.showModal();
    else dialog.setAttribute("open", "");
    dialog.querySelector<HTMLElement>("[autofocus]")?.focus();
    dialog.addEventListener("keydown", (event) => this._onKeyDown(event));
  }

  /** A click on a button goes straight to its callback, so the browser does not validate the form. */
  override _onClickAction(event: MouseEvent, target: HTMLElement): void {
    const isButton = this.options.buttons.some(({ action }) => action === target.dataset.action);
    if (isButton && event.button === 0 && closest(event, "button")) {
      void this._onSubmit(target as HTMLButtonElement, event);
    }
  }

  async _onSubmit(target: HTMLButtonElement, event: Event): Promise<this> {
    event.preventDefault();
    const button = this.options.buttons.find(({ action }) => action === target?.dataset.action);
    const result = (await button?.callback?.(event, target, this)) ?? button?.action;
    await this.options.submit?.(result, this);
    return this.options.form.closeOnSubmit ? this.close({ submitted: true }) : this;
  }

  _onKeyDown(event: KeyboardEvent): void {
    if (event.key !== "Escape") return;
    event.preventDefault();
    event.stopPropagation();
    void this.close();
  }

  static wait({ rejectClose = false, close, render, ...config }: DialogConfig = {}): Promise<unknown> {
    return new Promise((resolve, reject) => {
      const submit = async (result: unknown, from: DialogV2): Promise<void> => {
        await config.submit?.(result, from);
        resolve(result);
      };
      const dialog = new this({ ...config, submit });
      dialog.addEventListener("render", (event) => render?.(event, dialog));
      dialog.addEventListener("close", (event) => {
        const result = close?.(event, dialog);
        if (rejectClose) reject(new Error("The dialog was dismissed without a choice."));
        else resolve(result ?? null);
      });
      dialog.render({ force: true }).catch(reject);
    });
  }

  static confirm({ yes, no, buttons = [], ...config }: DialogConfig = {}): Promise<unknown> {
    const answers = [
      { action: "yes", label: "Yes", icon: "fa-solid fa-check", callback: () => true, ...yes },
      { action: "no", label: "No", icon: "fa-solid fa-xmark", default: !yes?.default, callback: () => false, ...no },
    ];
    return this.wait({ ...config, position: { width: 400, ...config.position }, buttons: [...answers, ...buttons] });
  }

  static prompt({ ok, buttons = [], ...config }: DialogConfig = {}): Promise<unknown> {
    const answer = { action: "ok", label: "Confirm", icon: "fa-solid fa-check", default: true, ...ok };
    return this.wait({ ...config, position: { width: 400, ...config.position }, buttons: [answer, ...buttons] });
  }

  static input({ ok, ...config }: DialogConfig = {}): Promise<unknown> {
    const callback: Button["callback"] = (_event, { form }) => form && new FormDataExtended(form).object;
    return this.prompt({ ...config, ok: { callback, ...ok } });
  }

  static async query(user: Queried | string, type: DialogType, config: DialogConfig = {}): Promise<unknown> {
    const asked = typeof user === "string" ? game.users.get(user) : user;
    if (!asked) throw new Error(`There is no user "${String(user)}".`);
    return asked.isSelf ? this[type](config) : asked.query("dialog", { type, config });
  }

  static _handleQuery({ type, config }: { type: DialogType; config: DialogConfig }): Promise<unknown> {
    return DialogV2[type](config);
  }
}

type DialogType = "confirm" | "prompt" | "input" | "wait";
type Queried = { isSelf: boolean; query(name: string, data: object): Promise<unknown> };
