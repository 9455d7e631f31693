// Every client is sent all that is stored, so the secret fields of each object are stored under a cipher, as its `sealed`.
// Whoever cannot open them is left with when things are due and whose they are, which is enough to play on.
import {
  DEFAULT_ACTION,
  isRevealed,
  isTimed,
  knowsNote,
  revealedDeclarers,
  sameLabel,
  sightOf,
  NAMED_ACTION,
  type Action,
  type Fight,
  type FightEvent,
  type Round,
  type Ruling,
} from "../../engine/index.ts";
import { findIn, groupBy, memoize, own } from "../../util/index.ts";
import type { Version } from "../versions.ts";

export interface Cipher {
  /** For the GMs and the players of the creature `owner`. The same text gives the same result, which has no spaces. Undefined if there is no key. */
  seal(text: string, owner: string): string | undefined;
  /** Undefined without the key. */
  open(sealed: string): string | undefined;
}

/** As an owner: only the GMs may read it. */
export const GMS_ALONE = "";
/** In place of a name that cannot be opened. */
export const UNKNOWN_LABEL = "?";

type Keyed = Record<string, unknown>;
const isObject = (value: unknown): value is Keyed => typeof value === "object" && value !== null;

/** Of an object that is marked `secret`, every field with text in it is sealed, except these. */
const TIMING = new Set(
  "id who kind type time round after lasts every blows rate amount begin by source event caster lost".split(" "),
);
const hasWords = ([key, value]: [string, unknown]): boolean =>
  !TIMING.has(key) && (typeof value === "string" || (isObject(value) && Object.entries(value).some(hasWords)));

const isRoll = ({ kind }: Keyed): boolean => kind === "attack" || kind === "use";
/** What a secret spell's card says of it. */
const OF_SPELL = ["weapon", "item", "harmless"];

/** In place of a sealed action: one that falls due in the same way, and says no more than that. */
const standInFor = (action: Action): Action => (isTimed(action) ? NAMED_ACTION : DEFAULT_ACTION);

/** The maps whose keys are creatures. */
const BY_CREATURE = new Set(["declared", "standing", "declare"]);

interface Context {
  owner: string;
  /** It is sealed along with the fields, so that a secret which is chosen again does not look the same. */
  salt: string;
  /** These hold for one object, and not for those inside it. */
  revealed?: boolean;
  openNote?: boolean;
  also?: readonly string[];
}

/** Who may read a field. Undefined if anybody may. */
function readerOf(object: Keyed, key: string, { owner, revealed, openNote, also }: Context): string | undefined {
  if (object[key] === undefined) return undefined;
  if (key === "squad" || (key === "note" && !openNote) || also?.includes(key)) return GMS_ALONE;
  if (key === "name" && object.type === "squad") return GMS_ALONE;
  if (key === "defence") return owner;
  if (object.secret !== true || revealed) return undefined;
  if (object.kind === "use") return OF_SPELL.includes(key) ? owner : undefined;
  if (isRoll(object)) return key === "hit" ? GMS_ALONE : undefined;
  return key === "condition" || hasWords([key, object[key]]) ? owner : undefined;
}

/** The same object or list if no part of it changes. */
function mapParts<T extends object>(value: T, change: (part: object, key: string) => unknown): T {
  let copy: Keyed | undefined;
  for (const key in value) {
    const part = value[key];
    const changed = isObject(part) ? change(part, key) : part;
    if (changed !== part) (copy ??= (Array.isArray(value) ? [...value] : { ...value }) as Keyed)[key] = changed;
  }
  return (copy ?? value) as T;
}

/** A part with nothing secret is remembered only if it holds this many objects. Walking a smaller one again costs less. */
const WORTH_REMEMBERING = 20;

/** A secret is padded to a multiple of this, so that its length says little. */
const PADDING = 48;

/** The fields of a logged command, or of a change of target, that would give a secret away. */
const TELLING = ["label", "target", "targets"];
const RETARGETED = ["from", "to"];

const secretOwners = memoize(
  (events: Round["events"]) => new Set(events.flatMap(({ secret, who }) => (secret ? [who] : []))),
);

/** Whether a logged command names a secret condition, or aims a creature that has a secret. */
function tellsSecret({ who, event, label, target, targets, to }: Keyed, round: Round, fight: Fight): boolean {
  const isNamed = (each: Fight["conditions"][number]): boolean =>
    !!each.secret && sameLabel(each.label, label as string);
  if (typeof label === "string" && fight.conditions.some(isNamed)) return true;
  const later = round === fight.round ? [fight.standing, ...fight.prepared.map(({ declared }) => declared)] : [];
  const hasSecret = (id: string): boolean =>
    secretOwners(round.events).has(id) || [round.declared, ...later].some((each) => own(each, id)?.secret);
  const aimers = [who ?? findIn(round.events, event as string)?.who ?? []].flat() as string[];
  return !!(target ?? targets ?? to) && aimers.some(hasSecret);
}

export const NO_CIPHER: Cipher = { seal: () => undefined, open: () => undefined };

/** Seals and opens one fight's versions. What has not changed keeps its identity both ways, so a step stays small and quick. */
export class Sealer {
  /** Whether something has been read that could not be opened. */
  lacksKey = false;
  readonly #cipher: Cipher;
  readonly #players: () => ReadonlySet<string>;
  readonly #sealed = new WeakMap<object, { sealed: object; owner?: string }>();
  readonly #revealed = new WeakMap<object, object>();
  readonly #opened = new WeakMap<object, object>();
  /** What could not be opened is stored again as it was, for as long as it does not change. */
  readonly #unopened = new WeakSet<object>();
  readonly #plainEvents = new WeakMap<object, { sealed: Round["events"]; more: boolean }>();
  #walked = 0;

  /** `players` gives the creatures that players own. */
  constructor(cipher: Cipher, players: () => ReadonlySet<string> = () => new Set()) {
    this.#cipher = cipher;
    this.#players = players;
  }

  open<T extends object>(stored: T): T {
    const known = this.#opened.get(stored);
    if (known) return known as T;
    const start = this.#walked++;
    const { sealed } = stored as { sealed?: unknown };
    let value = mapParts(stored, (part) => this.open(part));
    if (typeof sealed === "string") value = this.#openFields(value as Keyed, sealed.split(" ")) as T;
    if (value !== stored) this.#sealed.set(value, { sealed: stored });
    if (value !== stored || this.#walked - start > WORTH_REMEMBERING) this.#opened.set(stored, value);
    return value;
  }

  #openFields({ sealed: _sealed, ...value }: Keyed, texts: string[]): Keyed {
    for (const text of texts.map((each) => this.#cipher.open(each))) {
      if (text === undefined) this.#unopened.add(value);
      else Object.assign(value, JSON.parse(text));
    }
    delete value.salt;
    if (value.label === null) delete value.label;
    this.lacksKey ||= this.#unopened.has(value);
    return value;
  }

  /** Anything that is stored apart from a fight. */
  seal<T extends object>(value: T): T {
    return this.#seal(value, { owner: GMS_ALONE, salt: "" });
  }

  sealVersion(version: Version): Version {
    const { fight } = version.value;
    const context = { owner: GMS_ALONE, salt: String(fight.round.number) };
    const sealFight = (part: object, key: string): object => {
      if (key === "round") return this.#sealRound(fight.round, fight);
      if (key === "history") return mapParts(part, (round) => this.#sealRound(round as Round, fight));
      return this.#seal(part, context, key);
    };
    const value = mapParts(version.value, (part) =>
      part === fight ? mapParts(fight, sealFight) : this.#seal(part, context),
    );
    return { ...version, value };
  }

  /** `name` is the field that holds `value`. */
  #seal<T extends object>(value: T, context: Context, name?: string): T {
    const { owner } = context;
    const known = this.#sealed.get(value);
    if (known && (known.owner ?? owner) === owner) return known.sealed as T;
    const start = this.#walked++;
    const sealed = this.#sealAnew(value, context, name);
    if (sealed !== value) this.#sealed.set(value, { sealed, owner });
    else if (this.#walked - start > WORTH_REMEMBERING) this.#sealed.set(value, { sealed });
    return sealed;
  }

  #sealAnew<T extends object>(value: T, context: Context, name = ""): T {
    const object = value as Keyed;
    const named = object.stats ? object.id : object.who;
    const inner = { owner: typeof named === "string" ? named : context.owner, salt: context.salt };
    const outer = { ...context, ...inner };
    // One who left early has a single declaration under the name of such a map.
    const isMap = BY_CREATURE.has(name) && typeof object.action !== "string";
    const keys = Array.isArray(value) || isMap ? [] : Object.keys(value);
    const hidden = keys.filter((key) => readerOf(object, key, outer) !== undefined);
    const rest = mapParts(value, (part, key) => {
      // The note of a loss is the reason that everybody is shown.
      if (hidden.includes(key) || key === "lost") return part;
      return this.#seal(part, isMap ? { ...inner, owner: key } : inner, key);
    });
    return hidden.length === 0 ? rest : (this.#sealFields(rest as Keyed, hidden, outer) as T);
  }

  #sealFields(object: Keyed, hidden: string[], outer: Context): Keyed {
    const stored = { ...object };
    for (const key of hidden) delete stored[key];
    // Whoever cannot open a secret still needs a name to show, and an event its reason.
    const isNameless =
      !isRoll(object) && hidden.some((key) => readerOf(object, key, { ...outer, revealed: true }) === undefined);
    if (isNameless) Object.assign(stored, { label: UNKNOWN_LABEL }, hidden.includes("why") && { why: {} });
    if (hidden.includes("action")) stored.action = standInFor(object.action as Action);
    const sealed = [...groupBy(hidden, (key) => readerOf(object, key, outer)!)].map(([reader, keys]) => {
      const fields: Keyed = Object.fromEntries(keys.map((key) => [key, object[key]]));
      if (isNameless && reader === outer.owner && object.label === undefined) fields.label = null;
      // The members of a squad are stored as one change only if they look alike, and a note is part of a plain step.
      const isBrief = keys.every((key) => key === "squad" || key === "note");
      const text = JSON.stringify(isBrief ? fields : { ...fields, salt: `${outer.salt} ${object.id ?? ""}` });
      return this.#cipher.seal(isBrief ? text : text.padEnd(Math.ceil(text.length / PADDING) * PADDING), reader);
    });
    return sealed.includes(undefined) ? object : { ...stored, sealed: sealed.join(" ") };
  }

  #sealRevealed<T extends object>(value: T, context: Context): T {
    if (this.#unopened.has(value)) return this.#seal(value, context);
    if (!this.#revealed.has(value)) this.#revealed.set(value, this.#sealAnew(value, { ...context, revealed: true }));
    return this.#revealed.get(value) as T;
  }

  /** Whether a secret or a note is open depends on the rest of its round, so only the other events are done once for a list. */
  #sealEvents(round: Round, fight: Fight, context: Context): Round["events"] {
    const { events } = round;
    const depends = (event: FightEvent): boolean => !!event.secret || event.note !== undefined;
    if (!this.#plainEvents.has(events)) {
      const sealed = mapParts(events, (event) => (depends(event as FightEvent) ? event : this.#seal(event, context)));
      this.#plainEvents.set(events, { sealed, more: events.some(depends) });
    }
    const { sealed, more } = this.#plainEvents.get(events)!;
    if (!more) return sealed;
    const players = this.#players();
    const sight = sightOf(fight, { gm: false, owns: players, players });
    return mapParts(sealed, (part, i) => {
      const event = events[Number(i)]!;
      if (!depends(event)) return part;
      const own = { ...context, openNote: event.note !== undefined && knowsNote(sight, round, event) };
      return isRevealed(round, event) ? this.#sealRevealed(event, own) : this.#seal(event, own);
    });
  }

  #sealRound(round: Round, fight: Fight): Round {
    const known = this.#sealed.get(round);
    if (known) return known.sealed as Round;
    const context = { owner: GMS_ALONE, salt: String(round.number) };
    const telling = (list: object, also: string[], tells: (item: never) => boolean): object =>
      this.#sealed.get(list)?.sealed ??
      this.#remember(
        list,
        mapParts(list, (item) => {
          if (this.#sealed.has(item) || !tells(item as never)) return this.#seal(item, context);
          const inner = (part: object): object => this.#sealAnew(part, { ...context, also });
          return this.#remember(item, "command" in item ? mapParts(item, inner) : inner(item));
        }),
      );
    const sealed = mapParts(round, (part, key) => {
      if (key === "events") return this.#sealEvents(round, fight, context);
      if (key === "rulings") return telling(part, TELLING, ({ command }: Ruling) => tellsSecret(command, round, fight));
      if (key === "retargeted") return telling(part, RETARGETED, (each: Keyed) => tellsSecret(each, round, fight));
      const revealed = key === "declared" ? revealedDeclarers(round) : undefined;
      const all = this.#seal(part, context, key);
      if (!revealed?.size) return all;
      return mapParts(all, (each, owner) =>
        revealed.has(owner) ? this.#sealRevealed(round.declared[owner]!, { ...context, owner }) : each,
      );
    });
    return this.#remember(round, sealed);
  }

  #remember<T extends object>(value: T, sealed: T): T {
    this.#sealed.set(value, { sealed });
    return sealed;
  }
}
