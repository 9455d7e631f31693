import { applyDiff } from "../common/diff.ts";
import { type Data, deepClone, getProperty } from "../common/objects.ts";
import type { Change, Operation } from "../common/protocol.ts";
import { EMBEDDED, validate } from "../common/schema.ts";
import { type Asker, checkPermission } from "./permissions.ts";
import { type Store, type Stored, toData } from "./store.ts";

/** Checks a whole batch, stores it, and returns what to broadcast, in order. The batch's own change comes last. */
export function write(asker: Asker, operation: Operation): Change[] {
  const { store, user, switches } = asker;
  const { action, type, options } = operation;
  const parent = store.resolve(operation.parentUuid);
  const documents = operation.entries.map((entry) => check(asker, operation, entry, parent));
  const entries = action === "create" ? documents.map(toData) : operation.entries;

  documents.forEach((document, index) => {
    if (action === "create") store.add(document);
    else if (action === "update") update(store, document, entries[index] as Data);
    else store.shelf(type, parent).delete(document.source._id as string);
  });
  if (type === "Combatant" && parent && typeof options.combatTurn === "number" && switches.combatTurnPersists) {
    parent.source.turn = options.combatTurn;
  }

  const userId = user.source._id as string;
  const actorDelta = documents
    .map((document, index) => recordInToken(operation, document, entries[index] as Data))
    .at(-1);
  const change: Change = {
    ...operation,
    entries,
    options: { ...options, modifiedTime: Date.now() },
    userId,
    actorDelta,
  };
  const seconds = type === "Combat" && action === "update" ? getProperty(options, "worldTime.delta") : 0;
  return typeof seconds === "number" && seconds ? [advanceTime(store, seconds, userId), change] : [change];
}

function check(asker: Asker, { action, type, options }: Operation, entry: Data, parent: Stored | null): Stored {
  const { store } = asker;
  if (action === "create") {
    const id = options.keepId ? entry._id : null;
    if (store.find(type, id, parent))
      throw new Error(`The _id [${String(id)}] already exists among the ${type} documents.`);
    // Two clients may each take a setting for new; the later value wins.
    const twin =
      type === "Setting" &&
      store.all(type).find(({ source }) => source.key === entry.key && source.user === entry.user);
    const created = store.build(type, { ...entry, _id: twin ? twin.source._id : id }, parent);
    checkPermission(asker, action, created);
    return created;
  }
  const document = store.get(type, entry._id, parent);
  if (action === "update") checkDiff(store, document, entry);
  checkPermission(asker, action, document, entry);
  return document;
}

function embeddedDiffs(store: Store, document: Stored, diff: Data): [Stored, Data][] {
  return Object.entries(EMBEDDED[document.type] ?? {}).flatMap(([field, type]) =>
    ((diff[field] ?? []) as Data[]).map((entry): [Stored, Data] => [store.get(type, entry._id, document), entry]),
  );
}

const ownFields = ({ type }: Stored, diff: Data): Data =>
  Object.fromEntries(Object.entries(diff).filter(([key]) => !EMBEDDED[type]?.[key]));

function checkDiff(store: Store, document: Stored, diff: Data): void {
  validate(document.type, diff, store.generation);
  for (const [child, entry] of embeddedDiffs(store, document, diff)) checkDiff(store, child, entry);
}

function update(store: Store, document: Stored, diff: Data): void {
  applyDiff(document.source, ownFields(document, diff));
  for (const [child, entry] of embeddedDiffs(store, document, diff)) update(store, child, entry);
}

/** Keeps a write to an unlinked token's actor, or to anything in it, in the token's delta, and returns that delta. */
function recordInToken({ action }: Operation, document: Stored, entry: Data): Data | undefined {
  const path: Stored[] = [];
  for (let step: Stored | null = document; step; step = step.parent) path.unshift(step);
  const [, token, actor, child] = path;
  if (token?.type !== "Token" || !actor) return undefined;
  const delta = token.source.delta as Data;
  const keep = ({ type, source }: Stored, data: Data): void => {
    const field = type === "Item" ? "items" : "effects";
    delta[field] = [...((delta[field] ?? []) as Data[]).filter(({ _id }) => _id !== source._id), deepClone(data)];
  };
  if (child)
    keep(child, action === "delete" && child === document ? { _id: entry._id, _tombstone: true } : toData(child));
  else {
    const { _id, items, effects, ...fields } = entry;
    applyDiff(delta, fields);
    for (const [type, diffs] of [
      ["Item", items],
      ["ActiveEffect", effects],
    ] as const) {
      const changed = ((diffs ?? []) as Data[]).flatMap((diff) => actor.children[type]?.get(diff._id as string) ?? []);
      for (const one of changed) keep(one, toData(one));
    }
  }
  return delta;
}

function advanceTime(store: Store, seconds: number, userId: string): Change {
  const clock = store.all("Setting").find(({ source }) => source.key === "core.time") as Stored;
  const value = (clock.source.value = JSON.stringify(Number(clock.source.value) + seconds));
  return {
    action: "update",
    type: "Setting",
    parentUuid: null,
    entries: [{ _id: clock.source._id, value }],
    options: {},
    userId,
  };
}
