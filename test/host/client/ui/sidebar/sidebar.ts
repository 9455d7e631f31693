import { Hooks } from "../../hooks.ts";
import { ApplicationV2 } from "../api/application.ts";
import { HandlebarsApplicationMixin, type Part } from "../api/handlebars-application.ts";
import type { Context, GivenOptions, RenderOptions, TabsOptions } from "../api/types.ts";
import { closest, element } from "../dom.ts";
import { views } from "../views.ts";
import type { AbstractSidebarTab } from "./sidebar-tab.ts";

const TABS = [
  { id: "chat", icon: "fa-solid fa-comments", label: "SIDEBAR.TabChat" },
  { id: "combat", icon: "fa-solid fa-hand-fist", label: "SIDEBAR.TabCombat" },
  { id: "settings", icon: "fa-solid fa-gears", label: "SIDEBAR.TabSettings" },
];

const tabNamed = (name: string): AbstractSidebarTab => views[name] as AbstractSidebarTab;

export class Sidebar extends HandlebarsApplicationMixin(ApplicationV2) {
  static override DEFAULT_OPTIONS: GivenOptions = {
    id: "sidebar",
    tag: "aside",
    classes: ["expanded"],
    window: { frame: false, positioned: false },
    actions: {
      toggleState(this: Sidebar) {
        this.toggleExpanded();
      },
    },
  };
  static override TABS: Record<string, TabsOptions> = { primary: { tabs: TABS } };
  static override PARTS: Record<string, Part> = {
    tabs: { template: "templates/sidebar/tabs.hbs" },
    content: { template: "templates/sidebar/content.hbs" },
  };

  override tabGroups = { primary: "chat" };
  popouts: Record<string, AbstractSidebarTab> = {};

  get expanded(): boolean {
    return this.classList.contains("expanded");
  }

  override _configureRenderOptions(options: RenderOptions): void {
    super._configureRenderOptions(options);
    if (!options.isFirstRender) options.parts = ["tabs"];
  }

  override async _onFirstRender(_context: Context, _options: RenderOptions): Promise<void> {
    this.parts.content?.append(...TABS.map(({ id }) => element("template", { id })));
    this.element.addEventListener("contextmenu", (event) => {
      const name = closest(event, "#sidebar-tabs [data-tab]")?.dataset.tab;
      if (!name) return;
      event.preventDefault();
      void tabNamed(name).renderPopout();
    });
    await Promise.all(TABS.map(({ id }) => tabNamed(id).render({ force: true })));
  }

  override _onClickTab(event: MouseEvent): void {
    super._onClickTab(event);
    if (event.button === 0) this.expand();
  }

  override changeTab(tab: string, group: string): void {
    const before = this.tabGroups.primary;
    if (group !== "primary" || tab === before) return;
    super.changeTab(tab, group);
    tabNamed(before)._onDeactivate();
    tabNamed(tab)._onActivate();
    Hooks.callAll("changeSidebarTab", tabNamed(tab));
  }

  toggleExpanded(expanded: boolean = !this.expanded): void {
    if (expanded === this.expanded) return;
    this.classList.toggle("expanded", expanded);
    Hooks.callAll("collapseSidebar", this, !expanded);
  }

  expand(): void {
    this.toggleExpanded(true);
  }

  collapse(): void {
    this.toggleExpanded(false);
  }
}
