import Handlebars from "handlebars";
import { asOwnerOf, refuse } from "../guests.ts";
import { standIn } from "../stand-in.ts";

type Template = (data: unknown, options?: object) => string;

const loading = new Map<string, Promise<Template>>();

async function compile(path: string): Promise<Template> {
  if (path.startsWith("/"))
    asOwnerOf(path, () => refuse(`The template "${path}" starts with a slash, which breaks a route prefix.`, "slash"));
  if (!/\.(hbs|html|handlebars)$/.test(path)) throw new Error(`"${path}" is not a template file.`);
  const response = await fetch(path);
  if (!response.ok) throw new Error(`The template "${path}" does not exist.`);
  const text = await response.text();
  const options = { preventIndent: true };
  const shared = standIn.sharedTemplate?.(text, () => Handlebars.precompile(text, options) as string);
  return shared ? Handlebars.template(shared) : Handlebars.compile(text, options);
}

/** Fetches a template once, and registers it as a partial under its id or else its path. */
export async function getTemplate(path: string, id: string = path): Promise<Template> {
  const compiled = loading.get(path) ?? compile(path);
  loading.set(path, compiled);
  const template = await compiled;
  Handlebars.registerPartial(id, template);
  return template;
}

export function loadTemplates(paths: string[] | Record<string, string>): Promise<Template[]> {
  const named = Array.isArray(paths) ? paths.map((path) => [path, path] as const) : Object.entries(paths);
  return Promise.all(named.map(([id, path]) => getTemplate(path, id)));
}

export async function renderTemplate(path: string, data: unknown = {}): Promise<string> {
  const template = await getTemplate(path);
  return asOwnerOf(path, () =>
    template(data, { allowProtoMethodsByDefault: true, allowProtoPropertiesByDefault: true }),
  );
}

export { Handlebars };
