import { parseHTML } from "../dom.ts";
import { loadTemplates, renderTemplate } from "../handlebars.ts";
import type { ApplicationV2 } from "./application.ts";
import type { CloseOptions, Context, FormOptions, RenderOptions } from "./types.ts";

export interface Part {
  template: string;
  id?: string;
  root?: boolean;
  classes?: string[];
  templates?: string[];
  scrollable?: string[];
  forms?: Record<string, FormOptions>;
}

interface PartState {
  focus?: string;
  scrollPositions?: [element: HTMLElement, top: number, left: number][];
}

function parsePart(app: ApplicationV2, partId: string, part: Part, html: string): HTMLElement {
  const holder = document.createElement("div");
  holder.append(parseHTML(html));
  if (part.root) return holder;
  if (holder.children.length !== 1) throw new Error(`The template part "${partId}" must render a single HTML element.`);
  const root = holder.firstElementChild as HTMLElement;
  root.dataset.applicationPart = partId;
  if (part.id) root.id = `${app.id}-${part.id}`;
  root.classList.add(...(part.classes ?? []));
  return root;
}

/** Only an element with an id or a name can be found again. */
function focusSelector(within: HTMLElement): string | undefined {
  const focused = within.ownerDocument.activeElement;
  if (!focused || focused === within || !within.contains(focused)) return undefined;
  const name = focused.getAttribute("name");
  if (focused.id) return `[id=${JSON.stringify(focused.id)}]`;
  return name ? `${focused.localName}[name=${JSON.stringify(name)}]` : undefined;
}

export function HandlebarsApplicationMixin<Base extends typeof ApplicationV2>(base: Base) {
  class HandlebarsApplication extends (base as typeof ApplicationV2) {
    static PARTS: Record<string, Part> = {};

    #descriptors: Record<string, Part> = {};
    #parts: Record<string, HTMLElement> = {};

    get parts(): Record<string, HTMLElement> {
      return this.#parts;
    }

    #part(partId: string): Part {
      const part = this.#descriptors[partId];
      if (!part) throw new Error(`"${partId}" is not a template part of ${this.constructor.name}.`);
      return part;
    }

    _configureRenderParts(_options: RenderOptions): Record<string, Part> {
      const { PARTS } = this.constructor as typeof HandlebarsApplication;
      return Object.fromEntries(Object.entries(PARTS).map(([partId, part]) => [partId, { ...part }]));
    }

    override _configureRenderOptions(options: RenderOptions): void {
      super._configureRenderOptions(options);
      this.#descriptors = this._configureRenderParts(options);
      options.parts ??= Object.keys(this.#descriptors);
    }

    override async _preRender(context: Context, options: RenderOptions): Promise<void> {
      await super._preRender(context, options);
      const parts = (options.parts ?? []).map((partId) => this.#part(partId));
      await loadTemplates(parts.flatMap(({ template, templates = [] }) => [template, ...templates]));
    }

    async _preparePartContext(partId: string, context: Context, _options: RenderOptions): Promise<Context> {
      context.partId = `${this.id}-${partId}`;
      return context;
    }

    override async _renderHTML(context: Context, options: RenderOptions): Promise<Record<string, HTMLElement>> {
      const rendered: Record<string, HTMLElement> = {};
      for (const partId of options.parts ?? []) {
        const part = this.#part(partId);
        const html = await renderTemplate(part.template, await this._preparePartContext(partId, context, options));
        rendered[partId] = parsePart(this, partId, part, html);
      }
      return rendered;
    }

    override _replaceHTML(result: Record<string, HTMLElement>, content: HTMLElement, options: RenderOptions): void {
      for (const [partId, fresh] of Object.entries(result)) {
        const { root } = this.#part(partId);
        const prior = root ? content : content.querySelector<HTMLElement>(`[data-application-part="${partId}"]`);
        const state: PartState = {};
        if (prior) this._preSyncPartState(partId, fresh, prior, state);
        if (root) content.replaceChildren(...fresh.childNodes);
        else if (prior) prior.replaceWith(fresh);
        else content.append(fresh);
        const placed = (this.#parts[partId] = root ? content : fresh);
        if (prior) this._syncPartState(partId, placed, prior, state);
        this._attachPartListeners(partId, placed, options);
      }
    }

    _preSyncPartState(partId: string, fresh: HTMLElement, prior: HTMLElement, state: PartState): void {
      const { scrollable = [], root } = this.#part(partId);
      state.focus = focusSelector(prior);
      state.scrollPositions = [];
      for (const selector of scrollable) {
        const before = selector ? prior.querySelector(selector) : prior;
        const after = selector ? fresh.querySelector<HTMLElement>(selector) : root ? prior : fresh;
        if (before && after) state.scrollPositions.push([after, before.scrollTop, before.scrollLeft]);
      }
    }

    _syncPartState(_partId: string, fresh: HTMLElement, _prior: HTMLElement, state: PartState): void {
      if (state.focus) fresh.querySelector<HTMLElement>(state.focus)?.focus();
      for (const [scroller, scrollTop, scrollLeft] of state.scrollPositions ?? []) {
        Object.assign(scroller, { scrollTop, scrollLeft });
      }
    }

    _attachPartListeners(partId: string, part: HTMLElement, _options: RenderOptions): void {
      for (const [selector, config] of Object.entries(this.#part(partId).forms ?? {})) {
        const form = part.matches(selector) ? part : part.querySelector(selector);
        if (!form) throw new Error(`The template part "${partId}" has no form "${selector}".`);
        form.addEventListener("submit", (event) => void this._onSubmitForm(config, event));
        form.addEventListener("change", (event) => this._onChangeForm(config, event));
      }
    }

    override _tearDown(options: CloseOptions): void {
      super._tearDown(options);
      this.#parts = {};
    }
  }
  // TypeScript's own mixin form needs a constructor that takes any[].
  return HandlebarsApplication as unknown as Pick<Base & typeof HandlebarsApplication, keyof Base | "PARTS"> &
    (new (...args: ConstructorParameters<Base>) => HandlebarsApplication & InstanceType<Base>);
}
