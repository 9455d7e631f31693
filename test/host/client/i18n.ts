import { applyDiff } from "../common/diff.ts";
import { type Data, expandObject, getProperty } from "../common/objects.ts";
import type { Manifest } from "../common/protocol.ts";
import { refuse } from "./guests.ts";
import { strictClass } from "./strict.ts";

const CORE_WORDS: Data = {};

/** Adds the host's own English words, by dotted or nested key. Call it before `i18nInit`. */
export function addCoreWords(words: Data): void {
  applyDiff(CORE_WORDS, expandObject(words));
}

/** Text shaped like `Some.Key` is taken for a key; other text passes through `localize` unchanged, as in Foundry. */
const KEY_SHAPE = /^[A-Za-z][\w-]*(\.[\w-]+)+$/;

export class Localization {
  translations: Data = {};
  _fallback: Data = {};
  lang: string;
  #ready = false;

  constructor(lang: string) {
    this.lang = lang;
  }

  /** Loads the language files of each package, given with its folder. */
  async initialize(packages: [folder: string, manifest: Manifest][]): Promise<void> {
    const load = async (lang: string, words: Data): Promise<Data> => {
      for (const [folder, { languages = [] }] of packages) {
        for (const { path } of languages.filter((language) => language.lang === lang)) {
          const response = await fetch(`${folder}/${path}`);
          if (!response.ok) throw new Error(`The language file ${folder}/${path} is missing.`);
          applyDiff(words, expandObject((await response.json()) as Data));
        }
      }
      return words;
    };
    const english = await load("en", expandObject(CORE_WORDS));
    if (this.lang === "en") this.translations = english;
    else [this.translations, this._fallback] = [await load(this.lang, {}), english];
    this.#ready = true;
  }

  #find(key: string, fallback = true): string | undefined {
    const found = getProperty(this.translations, key) ?? (fallback ? getProperty(this._fallback, key) : undefined);
    return typeof found === "string" ? found : undefined;
  }

  has(key: string, fallback = true): boolean {
    return this.#find(key, fallback) !== undefined;
  }

  localize(key: string): string {
    if (!this.#ready) return refuse(`"${key}" was localized before the i18nInit hook.`, "early") ?? key;
    if (typeof key !== "string") return refuse(`A lang key must be a string, not ${String(key)}.`) ?? key;
    const found = this.#find(key);
    if (found === undefined && KEY_SHAPE.test(key)) refuse(`The lang key "${key}" is missing.`, "missing");
    return found ?? key;
  }

  format(key: string, data: Data = {}): string {
    return this.localize(key).replace(/\{([^}]+)\}/g, (_slot, name: string) => {
      if (data[name] === undefined) refuse(`The lang key "${key}" was given no value for {${name}}.`);
      return String(data[name]);
    });
  }

  getListFormatter({ style = "long", type = "conjunction" }: Intl.ListFormatOptions = {}): Intl.ListFormat {
    return new Intl.ListFormat(this.lang, { style, type });
  }
}
strictClass(Localization);
