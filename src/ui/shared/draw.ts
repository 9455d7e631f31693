// Templates, and when to draw them.
import { guarded, modulePath } from "../../foundry/index.ts";

/** Every template that the code loaded so far has declared, by its name under `templates/`. Undefined until it is loaded. */
const compiled = new Map<string, Handlebars.TemplateDelegate | undefined>([
  ["parts/conditions", undefined],
  ["parts/options", undefined],
  ["parts/portrait", undefined],
  ["parts/targets", undefined],
]);

/** Renders without waiting, unlike Foundry's own rendering, so that a redraw fits in one frame. */
export type Template<Context> = (context: Context) => string;

/** A part of a context that is drawn only if it is there. */
export type Optional<T> = T | false | "" | 0 | null | undefined;

/** An `<option>` of `templates/parts/options.hbs`. */
export type Choice = { value: string; label: string; selected?: boolean };

/** Declares a template, the type of its context, and the partials that it uses, as in `{{> "blow/parts/portrait"}}`. */
export function template<Context = never>(name: string, ...partials: string[]): Template<Context> {
  for (const each of [name, ...partials]) if (!compiled.has(each)) compiled.set(each, undefined);
  return (context) => {
    const render = compiled.get(name);
    if (!render) throw new Error(`The template "${name}" has not been loaded.`);
    return render(context);
  };
}

/** Handlebars compiles a template at its first rendering, which would hold up Begin Combat. */
function compileNow(render: Handlebars.TemplateDelegate): void {
  try {
    render({});
  } catch {
    // A template may fail on an empty context, but by then it has been compiled.
  }
}

/** Loads and compiles the templates that have been declared since the last call. */
export async function loadTemplates(): Promise<void> {
  const wanted = [...compiled.keys()].filter((name) => !compiled.get(name));
  const load = async (name: string): Promise<void> => {
    const path = modulePath(`templates/${name}.hbs`);
    const render = await foundry.applications.handlebars.getTemplate(path, `blow/${name}`);
    compiled.set(name, render);
    compileNow(render);
  };
  await Promise.all(wanted.map(load));
}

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
