import { type Data, flattenObject } from "../../../common/objects.ts";
import { FormDataExtended } from "../ux/form-data.ts";
import { Application, type Options } from "./application.ts";
import { findAll, type Wrapped } from "./jquery.ts";

interface SubmitOptions {
  updateData?: Data;
  preventClose?: boolean;
}

export class FormApplication<Subject = unknown> extends Application {
  static override get defaultOptions(): Options {
    const habits = { closeOnSubmit: true, submitOnChange: false, submitOnClose: false, editable: true };
    return { ...super.defaultOptions, ...habits, classes: ["form"] };
  }

  object: Subject;
  form: HTMLFormElement | null = null;

  constructor(object = {} as Subject, options: Partial<Options> = {}) {
    super(options);
    this.object = object;
  }

  get isEditable(): boolean {
    return Boolean(this.options.editable);
  }

  override getData(_options?: Data): Data | Promise<Data> {
    return { object: this.object, options: this.options, title: this.title };
  }

  override async _renderInner(data: Data): Promise<Wrapped> {
    const html = await super._renderInner(data);
    this.form = findAll<HTMLFormElement>(html, "form")[0] ?? null;
    return html;
  }

  override _activateCoreListeners(html: Wrapped): void {
    super._activateCoreListeners(html);
    this.form?.addEventListener("submit", (event) => void this._onSubmit(event));
    if (this.isEditable) return;
    for (const field of findAll(html, "input, select, textarea, button")) field.toggleAttribute("disabled", true);
  }

  override activateListeners(_html: Wrapped): void {
    this.form?.addEventListener("change", (event) => void this._onChangeInput(event));
  }

  async _onChangeInput(event: Event): Promise<void> {
    if (this.options.submitOnChange) await this._onSubmit(event);
  }

  async _onSubmit(event: Event, { updateData, preventClose = false }: SubmitOptions = {}): Promise<void> {
    event.preventDefault();
    if (!this.rendered || !this.isEditable || !this.form) return;
    await this._updateObject(event, this._getSubmitData(updateData));
    if (this.options.closeOnSubmit && !preventClose) await this.close({ submit: false });
  }

  _getSubmitData(updateData: Data = {}): Data {
    return { ...new FormDataExtended(this.form as HTMLFormElement).object, ...flattenObject(updateData) };
  }

  async _updateObject(_event: Event, _formData: Data): Promise<unknown> {
    throw new Error(`${this.constructor.name} must implement _updateObject.`);
  }

  async submit(options: SubmitOptions = {}): Promise<this> {
    await this._onSubmit(new Event("submit"), options);
    return this;
  }

  override async close(options: Data = {}): Promise<void> {
    if (options.submit ?? this.options.submitOnClose) await this.submit({ preventClose: true });
    await super.close(options);
  }
}
