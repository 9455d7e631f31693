// Templates, and when to draw them.
/// <reference types="vite/types/importMeta.d.ts" />
import { guarded, modulePath } from "../../foundry/index.ts";

/** By name under `templates/`. */
const compiled = new Map<string, Handlebars.TemplateDelegate>();
let loading: Promise<unknown> | undefined;

/** Renders without waiting, unlike Foundry's own rendering, so that a redraw fits in one frame. */
export type Template<Context> = (context: Context) => string;

/** A part of a context that is drawn only if it is there. */
export type Optional<T> = T | false | "" | 0 | null | undefined;

/** An `<option>` of `templates/parts/options.hbs`. */
export type Choice = { value: string; label: string; selected?: boolean };

/** Names a template and the type of its context. Any template may use another, as in `{{> "blow/parts/portrait"}}`. */
export const template =
  <Context = never>(name: string): Template<Context> =>
  (context) =>
    compiled.get(name)!(context);

/** Handlebars compiles a template at its first rendering, which would hold up Begin Combat. */
function compileNow(render: Handlebars.TemplateDelegate): void {
  try {
    render({});
  } catch {
    // A template may fail on an empty context, but by then it has been compiled.
  }
}

async function loadTemplate(file: string): Promise<void> {
  const name = file.slice("/templates/".length, -".hbs".length);
  const render = await foundry.applications.handlebars.getTemplate(modulePath(file.slice(1)), `blow/${name}`);
  compiled.set(name, render);
  globalThis.requestIdleCallback?.(() => compileNow(render), { timeout: 500 });
}

/** Loads all templates, once, and compiles them when the browser is idle, or soon. The build supplies their names. */
export const loadTemplates = (): Promise<unknown> =>
  (loading ??= Promise.all(Object.keys(import.meta.glob("/templates/**/*.hbs")).map(loadTemplate)));

/** Foundry's hot reload replaces its own copy of a template, but not ours. */
export function reloadTemplate({ path, content }: { path: string; content: string }): void {
  const name = [...compiled.keys()].find((each) => path.endsWith(modulePath(`templates/${each}.hbs`)));
  if (!name) return;
  compiled.set(name, Handlebars.compile(content, { preventIndent: true }));
  Handlebars.registerPartial(`blow/${name}`, compiled.get(name)!);
}

/** Returns a function that asks for `draw`, which then runs once in the next frame of `element`'s own window. */
export function eachFrame(element: () => Element | null | undefined, draw: () => unknown): () => void {
  let asked: Window | undefined;
  return () => {
    const view = element()?.ownerDocument.defaultView ?? window;
    // A window that has closed gives no more frames.
    if (asked === view) return;
    asked = view;
    view.requestAnimationFrame(() => {
      asked = undefined;
      void guarded("drawing failed", draw);
    });
  };
}
