import { game } from "../../runtime.ts";
import { ApplicationV2 } from "../api/application.ts";
import type { CloseOptions, Context, GivenOptions, Options, RenderOptions } from "../api/types.ts";
import { views } from "../views.ts";

export class AbstractSidebarTab extends ApplicationV2 {
  static tabName = "";
  static override DEFAULT_OPTIONS: GivenOptions = {
    tag: "section",
    classes: ["tab", "sidebar-tab"],
    window: { frame: false, positioned: false },
  };

  #popout: this | undefined;

  get tabName(): string {
    return (this.constructor as typeof AbstractSidebarTab).tabName;
  }
  get active(): boolean {
    return views.sidebar.tabGroups.primary === this.tabName;
  }
  get isPopout(): boolean {
    return this.options.classes.includes("sidebar-popout");
  }
  get popout(): this | undefined {
    return this.#popout;
  }

  override _initializeApplicationOptions(given: GivenOptions): Options {
    const options = super._initializeApplicationOptions(given);
    return { ...options, id: given.id ?? this.tabName, classes: [...options.classes, `${this.tabName}-sidebar`] };
  }

  override async _prepareContext(options: RenderOptions): Promise<Context> {
    return { ...(await super._prepareContext(options)), user: game.user };
  }

  override async _renderFrame(options: RenderOptions): Promise<HTMLElement> {
    const root = await super._renderFrame(options);
    if (this.isPopout) return root;
    Object.assign(root.dataset, { tab: this.tabName, group: "primary" });
    root.classList.toggle("active", this.active);
    return root;
  }

  override async render(options: boolean | RenderOptions = {}, more: RenderOptions = {}): Promise<this> {
    await Promise.all([super.render(options, more), this.#popout?.render(options, more)]);
    return this;
  }

  activate(): void {
    if (this.isPopout) return this.bringToFront();
    views.sidebar.changeTab(this.tabName, "primary");
    views.sidebar.expand();
  }

  renderPopout(): Promise<this> {
    if (this.isPopout) throw new Error("A popout has no popout of its own.");
    if (!this.#popout) {
      this.#popout = new (this.constructor as new (options: GivenOptions) => this)({
        id: `${this.tabName}-popout`,
        classes: ["sidebar-popout"],
        window: { frame: true, positioned: true },
      });
      this.#popout.addEventListener("close", () => (this.#popout = undefined));
    }
    views.sidebar.popouts[this.tabName] = this.#popout;
    return this.#popout.render({ force: true });
  }

  override _onClose(options: CloseOptions): void {
    super._onClose(options);
    if (this.isPopout) delete views.sidebar.popouts[this.tabName];
  }

  _onActivate(): void {}
  _onDeactivate(): void {}
}
