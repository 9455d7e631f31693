import { closest } from "../dom.ts";

export interface TabsOptions {
  navSelector?: string;
  contentSelector?: string;
  initial?: string;
}

/** One row of tabs. It remembers its tab between renders. */
export class Tabs {
  active: string | undefined;
  readonly #options: TabsOptions;
  #links: HTMLElement[] = [];
  #pages: HTMLElement[] = [];

  constructor(options: TabsOptions) {
    this.#options = options;
    this.active = options.initial;
  }

  bind(root: HTMLElement): void {
    const { navSelector = ".tabs", contentSelector } = this.#options;
    const nav = root.querySelector(navSelector);
    const content = (contentSelector && root.querySelector(contentSelector)) || root;
    this.#links = [...(nav?.querySelectorAll<HTMLElement>("[data-tab]") ?? [])];
    this.#pages = [...content.querySelectorAll<HTMLElement>(".tab[data-tab]")];
    nav?.addEventListener("click", (event) => {
      const link = closest(event, "[data-tab]");
      if (link) this.activate(link.dataset.tab);
    });
    this.activate(this.active);
  }

  activate(name: string | undefined): void {
    const names = this.#links.map(({ dataset }) => dataset.tab);
    this.active = names.includes(name) ? name : names[0];
    for (const part of [...this.#links, ...this.#pages])
      part.classList.toggle("active", part.dataset.tab === this.active);
  }
}
