// The keys that this client holds. The GMs' is made when the first secret is stored. It is kept in a compendium that is
// closed to players, because Foundry sends them every other document unasked, and each browser keeps a copy of what it has had.
import { Queue } from "../../util/index.ts";
import { cipherOf, newKey, type Keys } from "./cipher.ts";
import { guarded, messageOf } from "./errors.ts";
import { MODULE_ID, notify, say } from "./module.ts";
import { setting } from "./settings.ts";
import { Signal } from "./signal.ts";

declare module "fvtt-types/configuration" {
  interface FlagConfig {
    JournalEntry: { "blow-by-blow": { name?: string; key?: string } };
  }
}

const PACK = `${MODULE_ID}-keys`;
const CLOSED = { PLAYER: "NONE", TRUSTED: "NONE", ASSISTANT: "OWNER", GAMEMASTER: "OWNER" } as const;

/** Emitted when this client has been given a key that it did not have. */
export const keysChanged = new Signal<[]>();

let held: Keys | undefined;
/** The name of the key that seals. It is set only once the compendium is known to hold that key. */
let sealWith: string | undefined;
let storesOpenly = false;
let toldOfFailure = false;
const sought = new Set<string>();
const lookups = new Queue();

/** A browser's settings are shared by all the worlds and users of one address. */
const holder = (): string => `${game.world.id} ${game.userId}`;

function inBrowser(): Record<string, Keys> {
  try {
    return Object(JSON.parse(setting("keys")));
  } catch {
    return {};
  }
}

export const heldKeys = (): Keys => (held ??= { ...inBrowser()[holder()] });

export function addKeys(keys: Keys): void {
  if (Object.entries(keys).every(([name, key]) => heldKeys()[name] === key)) return;
  held = { ...held, ...keys };
  const all = inBrowser();
  const text = JSON.stringify({ ...all, [holder()]: { ...all[holder()], ...held } });
  void guarded("a key was not kept in the browser", () => game.settings.set(MODULE_ID, "keys", text));
  keysChanged.emit();
}

const packOf = (): CompendiumCollection.Any | undefined => game.packs.get(`world.${PACK}`);

async function readPack(): Promise<Keys> {
  // The types do not know which kind of document a pack of this name holds.
  const entries = ((await packOf()?.getDocuments()) ?? []) as JournalEntry.Implementation[];
  const keys: Keys = {};
  for (const { name, key } of entries.map(({ flags }) => ({ ...flags[MODULE_ID] }))) if (name && key) keys[name] = key;
  addKeys(keys);
  return keys;
}

/** Makes a key if there is none, and gives the compendium any that only this browser has. */
async function fillPack(): Promise<void> {
  const stored = await readPack();
  const known = Object.entries(heldKeys()).filter(([name]) => name.endsWith("."));
  const keys = known.length > 0 ? known : Object.entries(newKey());
  for (const [name, key] of keys.filter(([each]) => !stored[each])) {
    const label = say("BLOW.sealed.pack");
    const { CompendiumCollection } = foundry.documents.collections;
    const pack = packOf() ?? (await CompendiumCollection.createCompendium({ type: "JournalEntry", name: PACK, label }));
    await pack.configure({ ownership: CLOSED });
    const entry = { name: say("BLOW.sealed.entry"), flags: { [MODULE_ID]: { name, key } } };
    if (!(await JournalEntry.create(entry, { pack: pack.collection }))) throw new Error(say("BLOW.sealed.stopped"));
    addKeys({ [name]: key });
  }
  sealWith = keys[0]![0];
}

/** Another GM may have made it, or this browser may be new. */
function seek(name: string): void {
  const id = name.split(".")[0]!;
  if (sought.has(id)) return;
  sought.add(id);
  void lookups.add(async () => {
    if (!game.ready) await new Promise<void>((resolve) => Hooks.once("ready", resolve));
    if (game.user.isGM) await guarded("the keys could not be read", readPack);
  });
}

/** Resolves once every key that was missed has been found, or is known to be lost. */
export const keysSought = (): Promise<unknown> => lookups.idle();

class KeyNeeded extends Error {}

function keyToSealWith(): string | undefined {
  if (sealWith === undefined && !storesOpenly) throw new KeyNeeded();
  return sealWith;
}

/** Seal only inside `withKey`. */
export const cipher = cipherOf(heldKeys, keyToSealWith, seek);

/** Runs `work`, and again once there is a key if it turns out to need one. If none can be made, nothing is sealed. */
export async function withKey<T>(work: () => T): Promise<T> {
  try {
    return work();
  } catch (error) {
    if (!(error instanceof KeyNeeded)) throw error;
  }
  try {
    await lookups.add(async () => void (sealWith ?? (await fillPack())));
  } catch (error) {
    if (!toldOfFailure) notify("warn", say("BLOW.sealed.notMade", { cause: messageOf(error) }));
    toldOfFailure = true;
  }
  storesOpenly = true;
  try {
    return work();
  } finally {
    storesOpenly = false;
  }
}
