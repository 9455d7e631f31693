import * as v from "valibot";
import { bareKey } from "./diff.ts";
import { type Data, deepClone, isPlain } from "./objects.ts";
import type { Generation } from "./switches.ts";

export type DocumentName =
  | "User"
  | "Setting"
  | "Actor"
  | "Item"
  | "ActiveEffect"
  | "Scene"
  | "Token"
  | "Region"
  | "Combat"
  | "Combatant"
  | "CombatantGroup"
  | "ChatMessage";

/** In the order that a client builds them. */
export const WORLD_DOCUMENTS = ["User", "Setting", "Actor", "Item", "Scene", "Combat", "ChatMessage"] as const;

/** For each parent, its embedded collections by field name. */
export const EMBEDDED: Partial<Record<DocumentName, Record<string, DocumentName>>> = {
  Actor: { items: "Item", effects: "ActiveEffect" },
  Item: { effects: "ActiveEffect" },
  Scene: { tokens: "Token", regions: "Region" },
  Combat: { groups: "CombatantGroup", combatants: "Combatant" },
};

export const embeddedIn = (type: DocumentName): [string, DocumentName][] => Object.entries(EMBEDDED[type] ?? {});

export function embeddedField(parent: DocumentName, child: string): string {
  const found = embeddedIn(parent).find(([field, type]) => type === child || field === child);
  if (!found) throw new Error(`${child} is not an embedded document of ${parent}.`);
  return found[0];
}

/** A check, and the starting value; a field without one is required. */
type Field = [check: v.GenericSchema, initial?: unknown];

const anId = v.pipe(v.string(), v.regex(/^[a-zA-Z0-9]{16}$/, "must be a 16-character alphanumeric id"));
const count = v.pipe(v.number(), v.integer(), v.minValue(0));
const id: Field = [v.nullable(anId), null];
const name: Field = [v.pipe(v.string(), v.nonEmpty())];
const text = (initial: string | null = ""): Field => [v.nullable(v.string()), initial];
const flag = (initial = false): Field => [v.boolean(), initial];
const number = (initial = 0): Field => [v.pipe(v.number(), v.finite()), initial];
const maybeNumber: Field = [v.nullable(v.pipe(v.number(), v.finite())), null];
const object = (initial: Data = {}): Field => [v.custom(isPlain, "must be an object"), initial];
const list = (item: v.GenericSchema): Field => [v.array(item), []];

/** Every length of time is a whole number. */
const duration = (initial: Data, entries: v.ObjectEntries): Field => [v.looseObject(entries), initial];
const length = v.nullish(count);
const DURATION_UNITS = ["seconds", "minutes", "hours", "days", "months", "years", "rounds", "turns"];

const PORTRAIT = "icons/svg/mystery-man.svg";
const base = { _id: id, flags: object() };
const typed = { ...base, type: text("base"), system: object() };
const ownership = object({ default: 0 });
const tokenLook = { actorLink: false, disposition: -1, texture: { src: PORTRAIT } };

const GENERATION_13: Record<DocumentName, Record<string, Field>> = {
  User: {
    ...base,
    name,
    role: [count, 1],
    character: id,
    avatar: text(PORTRAIT),
    color: text("#cc6633"),
    permissions: object(),
  },
  Setting: { _id: id, key: name, value: text(null), user: id },
  Actor: {
    ...typed,
    name,
    img: text(PORTRAIT),
    prototypeToken: object(tokenLook),
    ownership,
    folder: id,
    sort: number(),
  },
  Item: { ...typed, name, img: text("icons/svg/item-bag.svg"), ownership, folder: id, sort: number() },
  ActiveEffect: {
    ...typed,
    name,
    img: text(null),
    disabled: flag(),
    origin: text(null),
    description: text(),
    transfer: flag(true),
    statuses: list(v.string()),
    changes: list(v.unknown()),
    duration: duration(
      { startTime: null, seconds: null, combat: null, rounds: null, turns: null, startRound: null, startTurn: null },
      { seconds: length, rounds: length, turns: length },
    ),
  },
  Scene: {
    ...base,
    name,
    active: flag(),
    navigation: flag(true),
    width: number(4000),
    height: number(3000),
    ownership,
    tokenVision: flag(),
    grid: object({ type: 1, size: 100, distance: 5, units: "ft" }),
  },
  Token: {
    ...base,
    name: text(),
    actorId: id,
    actorLink: flag(),
    delta: object(),
    x: number(),
    y: number(),
    elevation: number(),
    width: number(1),
    height: number(1),
    shape: number(4),
    sight: object({ enabled: false, range: 0 }),
    hidden: flag(),
    displayName: number(),
    disposition: [v.picklist([-2, -1, 0, 1]), -1],
    texture: object(tokenLook.texture),
    turnMarker: object({ mode: 1 }),
    _regions: list(anId),
    _movementHistory: list(v.unknown()),
  },
  Region: { ...base, name },
  Combat: { ...typed, scene: id, active: flag(), round: [count, 0], turn: [v.nullable(count), null], sort: number() },
  Combatant: {
    ...typed,
    actorId: id,
    tokenId: id,
    sceneId: id,
    name: text(),
    img: text(null),
    initiative: maybeNumber,
    hidden: flag(),
    defeated: flag(),
    group: id,
  },
  CombatantGroup: { ...typed, name: text(), img: text(null), initiative: maybeNumber, ownership },
  ChatMessage: {
    ...typed,
    author: id,
    style: number(),
    timestamp: number(),
    content: text(),
    flavor: text(),
    sound: text(null),
    speaker: object({ scene: null, actor: null, token: null }),
    whisper: list(anId),
    blind: flag(),
    rolls: list(v.string()),
  },
};

const GENERATION_14: typeof GENERATION_13 = {
  ...GENERATION_13,
  Combat: { ...GENERATION_13.Combat, name: text() },
  Combatant: { ...GENERATION_13.Combatant, roundJoined: maybeNumber },
  ActiveEffect: {
    ...GENERATION_13.ActiveEffect,
    start: [v.nullable(v.custom(isPlain)), null],
    showIcon: [v.picklist([0, 1, 2]), 1],
    duration: duration(
      { value: null, units: "seconds", expiry: null, expired: false },
      { value: length, units: v.optional(v.picklist(DURATION_UNITS)) },
    ),
  },
  Token: { ...GENERATION_13.Token, depth: number(1), level: id },
};

export const fieldsOf = (type: DocumentName, generation: Generation): Record<string, Field> =>
  (generation === 13 ? GENERATION_13 : GENERATION_14)[type];

/** Throws on a field that the document lacks or a value that it cannot hold. Embedded collections are not entered. */
export function validate(type: DocumentName, data: Data, generation: Generation): void {
  const fields = fieldsOf(type, generation);
  for (const [key, value] of Object.entries(data)) {
    if (EMBEDDED[type]?.[key] && Array.isArray(value)) continue;
    const field = Object.hasOwn(fields, bareKey(key)) ? fields[bareKey(key)] : undefined;
    if (!field) throw new Error(`${type} has no field "${key}" in the stand-in for Foundry ${generation}.`);
    if (key.startsWith("-=")) throw new Error(`${type} validation failed: ${bareKey(key)} may not be deleted.`);
    const result = v.safeParse(field[0], value);
    if (!result.success) throw new Error(`${type} validation failed: ${key}: ${result.issues[0].message}`);
  }
}

/** A checked copy of `data` with every field filled in, less its embedded collections. */
export function completeSource(type: DocumentName, data: Data, generation: Generation): Data {
  const source: Data = {};
  for (const [key, [, initial]] of Object.entries(fieldsOf(type, generation))) {
    const given = data[key];
    const merged = isPlain(initial) && isPlain(given) ? { ...initial, ...given } : given;
    source[key] = deepClone(merged === undefined ? initial : merged);
  }
  validate(type, { ...data, ...source }, generation);
  return source;
}
