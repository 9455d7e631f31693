import * as v from "valibot";
import { defined } from "../../util/index.ts";
import { foldWord, joinPlaces, quoted, refuse, Refused, type Refusal } from "../model/index.ts";
import { isBlank, readId } from "./text.ts";

export type Schema<T> = v.GenericSchema<unknown, T>;

/** A schema from one of our readers. Its refusal travels as the issue's message. */
export function typed<T>(reader: (input: unknown) => T): Schema<T> {
  return v.pipe(
    v.unknown(),
    v.rawTransform<unknown, T>(({ dataset, addIssue, NEVER }) => {
      try {
        return reader(dataset.value);
      } catch (error) {
        if (!(error instanceof Refused)) throw error;
        addIssue({ message: JSON.stringify(error.refusal) });
        return NEVER;
      }
    }),
  );
}

export function entriesOf(input: unknown): [string, unknown][] {
  if (typeof input !== "object" || !input || Array.isArray(input)) refuse("notAnObject", { value: quoted(input) });
  return Object.entries(input);
}

/** Gives each key the spelling it has in `keys`, and leaves out what was left blank. */
export function readKeys(input: unknown, keys: readonly string[]): Record<string, unknown> {
  const read: Record<string, unknown> = {};
  for (const [given, value] of entriesOf(input)) {
    const word = keys.includes(given) ? undefined : foldWord(quoted(given)).replace("defense", "defence");
    const key = word === undefined ? given : keys.find((each) => foldWord(each) === word);
    if (key === undefined) refuse("unknownKey", { key: quoted(given), keys: keys.join(", ") });
    if (key in read) refuse("repeated", { value: key });
    if (!isBlank(value)) read[key] = value;
  }
  return read;
}

/** An object whose keys may be in any letter case. An unknown key is refused, because it is usually a slip. */
export function fields<E extends v.ObjectEntries>(entries: E): Schema<v.InferOutput<v.ObjectSchema<E, undefined>>> {
  const keys = Object.keys(entries);
  const object = v.object(entries, JSON.stringify({ code: "missing" }));
  return typed((input) => defined(read(object, readKeys(input, keys))));
}

/** A list. One item may be given bare. */
export function listOf<T>(item: Schema<T>, most: number): Schema<T[]> {
  const list = v.array(item);
  return typed((input) => {
    const items: unknown[] = Array.isArray(input) ? input : [input];
    return items.length > most ? refuse("tooMany", { count: items.length, most }) : read(list, items);
  });
}

/** An object keyed by creature or side. */
export function byId<T>(value: Schema<T>, most: number): Schema<Record<string, T>> {
  const record = v.record(v.string(), value);
  return typed((input) => {
    const entries = entriesOf(input);
    if (entries.length > most) refuse("tooMany", { count: entries.length, most });
    const tidied = new Map<string, unknown>();
    for (const [key, each] of entries) {
      const id = readId(key);
      if (tidied.has(id)) refuse("repeated", { value: id });
      tidied.set(id, each);
    }
    return read(record, Object.fromEntries(tidied));
  });
}

/** Reads `input`, or throws a refusal that names the place of the first fault. */
export function read<T>(schema: v.GenericSchema<unknown, T> | v.GenericSchema<never, T>, input: unknown): T {
  const result = v.safeParse(schema as Schema<T>, input, { abortEarly: true });
  if (result.success) return result.output;
  const [issue] = result.issues;
  const refusal = JSON.parse(issue.message) as Refusal;
  const steps = (issue.path ?? []).map(({ key }) => (typeof key === "number" ? `[${key}]` : `.${String(key)}`));
  const place = joinPlaces(steps.join("").replace(/^\./, ""), refusal.place);
  throw new Refused(place ? { ...refusal, place } : refusal);
}

export const maybe = v.optional;
