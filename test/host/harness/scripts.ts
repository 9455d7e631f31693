import { readFileSync } from "node:fs";
import vm from "node:vm";
import type { Assets } from "../server/assets.ts";

const templates = new Map<string, vm.Script>();

/** Gives a context its own copy of a template's code, which is compiled once for all contexts. */
export const sharedTemplates =
  (context: vm.Context) =>
  (text: string, precompile: () => string): TemplateSpecification => {
    const script = templates.get(text) ?? new vm.Script(`(${precompile()})`);
    templates.set(text, script);
    return script.runInContext(context) as TemplateSpecification;
  };

/** Loads ES modules into one client's context by URL, as a browser would. */
export class ModuleLoader {
  pending = 0;
  readonly #modules = new Map<string, vm.SourceTextModule>();
  readonly #context: vm.Context;
  readonly #assets: Assets;
  #linking: Promise<unknown> = Promise.resolve();

  constructor(context: vm.Context, assets: Assets) {
    if (!vm.SourceTextModule) throw new Error("The harness needs Node's --experimental-vm-modules flag.");
    this.#context = context;
    this.#assets = assets;
  }

  async import(specifier: string, base: string): Promise<vm.SourceTextModule> {
    const module = this.#load(specifier, base);
    // Graphs may share modules, so they are linked one at a time.
    const linked = this.#linking.then(async () => {
      if (module.status === "unlinked") await module.link((inner, { identifier }) => this.#load(inner, identifier));
    });
    this.#linking = linked.catch(() => {});
    this.pending++;
    await linked.finally(() => this.pending--);
    await module.evaluate();
    return module;
  }

  #load(specifier: string, base: string): vm.SourceTextModule {
    if (!/^(\.{0,2}\/|https?:)/.test(specifier)) throw new Error(`A browser cannot resolve the import "${specifier}".`);
    const url = new URL(specifier, base);
    const known = this.#modules.get(url.href);
    if (known) return known;
    const file = url.origin === new URL(base).origin && this.#assets.locate(url.pathname);
    if (!file) throw new Error(`The script ${url.href} is missing. Has the module been built?`);
    const module = new vm.SourceTextModule(readFileSync(file, "utf8"), {
      context: this.#context,
      identifier: url.href,
      initializeImportMeta: (meta) => void (meta.url = url.href),
      importModuleDynamically: (inner) => this.import(inner, url.href),
    });
    this.#modules.set(url.href, module);
    return module;
  }
}
