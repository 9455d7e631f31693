import type { Data } from "../../../common/objects.ts";
import { element, parseHTML } from "../dom.ts";
import { Application, type Options } from "./application.ts";
import { wrap, type Wrapped } from "./jquery.ts";

interface DialogData {
  title?: string;
  content?: string;
  buttons?: Record<string, { icon?: string; label?: string; callback?(html: Wrapped, event: Event): unknown }>;
  default?: string;
  render?(html: Wrapped): void;
  close?(html: Wrapped): void;
}

export class Dialog extends Application {
  static override get defaultOptions(): Options {
    return { ...super.defaultOptions, classes: ["dialog"], width: 400 };
  }

  data: DialogData;

  constructor(data: DialogData, options?: Partial<Options>) {
    super(options);
    this.data = data;
  }

  override get title(): string {
    return this.data.title ?? "Dialog";
  }

  override async _renderInner(): Promise<Wrapped> {
    const buttons = Object.entries(this.data.buttons ?? {}).map(([name, { icon = "", label = "", callback }]) => {
      const classes = `dialog-button ${name}${name === this.data.default ? " default" : ""}`;
      const button = element("button", { class: classes, "data-button": name }, parseHTML(`${icon} ${label}`));
      button.addEventListener("click", (event) => {
        callback?.(this.element, event);
        void this.close();
      });
      return button;
    });
    const content = element("div", { class: "dialog-content" }, parseHTML(this.data.content ?? ""));
    return wrap([content, element("div", { class: "dialog-buttons" }, ...buttons)]);
  }

  override activateListeners(html: Wrapped): void {
    this.data.render?.(html);
  }

  override async close(options?: Data): Promise<void> {
    if (this.rendered) this.data.close?.(this.element);
    await super.close(options);
  }
}
