// Stores a change as one update of the Combat.
import { refuse, type Fight, type Variant } from "../../engine/index.ts";
import {
  amendment,
  firstFlags,
  nextVersion,
  type FlagChanges,
  type Journal,
  type Snapshot,
  type WriteMarks,
} from "../../history/index.ts";
import { defined } from "../../util/index.ts";
import { pointerIsTrue, pointerOf } from "../common/pointer.ts";
import { messageOf } from "../common/errors.ts";
import { withDeletions } from "../common/generation.ts";
import { lastMovedFor } from "../common/in-play.ts";
import { withKey } from "../common/keys.ts";
import { MODULE_ID, notify, say } from "../common/module.ts";
import { setting } from "../common/settings.ts";
import { flagsOf, journalOf } from "../common/stored.ts";
import { clockAfter } from "../common/world-clock.ts";
import { knownCombatants } from "./corrections.ts";
import { notificationsFor, type StepOptions } from "./notifications.ts";
import { pointsOwed } from "./ongoing.ts";
import { owedMarks, setOwedMarks } from "./owed-marks.ts";
import type { TableChange } from "./changes.ts";
import { firstSnapshot } from "./new-fight.ts";
import { Overtaken } from "./request.ts";
import { handOutKeys } from "./sharing-keys.ts";
import { ordinaryTracker } from "./stale-writes.ts";
import { withSuccessors } from "./successors.ts";
import { writerLock } from "./writer-lock.ts";
import { written } from "./written.ts";

type Options = Partial<Combat.Database.UpdateOperation> & { blowByBlow?: StepOptions };

const NOTHING_YET = { round: 0, keys: [] };

async function update(combat: Combat.Implementation, data: Combat.UpdateData, options: Options = {}): Promise<void> {
  let stored;
  try {
    stored = await combat.update(data, { turnEvents: false, blowByBlow: {}, ...options });
  } catch (error) {
    refuse("writeFailed", { cause: messageOf(error) });
  }
  if (!stored) refuse("writeStopped");
}

/** Foundry answers only after sending every write that this tab had missed, so by then the journal knows if this one was stale. */
async function store(
  combat: Combat.Implementation,
  data: Combat.UpdateData,
  changesOf: () => FlagChanges,
  options?: Options,
): Promise<void> {
  const revision = journalOf(combat)?.head.revision;
  const changes = await withKey(() => {
    // Making a key takes a moment.
    if (journalOf(combat)?.head.revision !== revision) throw new Overtaken();
    return changesOf();
  });
  handOutKeys(combat);
  await update(combat, { ...data, flags: { [MODULE_ID]: withDeletions(changes) } }, options);
  if (journalOf(combat)?.counts(changes.head) === false) throw new Overtaken();
}

/** The defeated marks that are owed already, and those that the change asks for in this revision. */
function marksOwedAfter(combat: Combat.Implementation, { marks }: TableChange, revision: number): Snapshot["marks"] {
  const owed = { ...owedMarks(combat) };
  for (const id of marks?.keys() ?? []) owed[id] = revision;
  return Object.keys(owed).length > 0 ? owed : undefined;
}

export async function writeChange(
  combat: Combat.Implementation,
  journal: Journal,
  change: TableChange,
  request?: string,
): Promise<void> {
  const { head } = journal;
  const { fight, on } = change;
  const before = head.value.fight;
  const origin = change.imported ? foundry.utils.randomID(8) : change.from.value.origin;
  const sameFight = origin === head.value.origin;
  // Nobody is notified of an imported fight's past, only of its present round and turn.
  const { notifications, notified } = sameFight
    ? notificationsFor(before, fight, withSuccessors(head.value.notified, change.successors), change.back)
    : notificationsFor(fight, fight, change.imported ? (change.notified ?? NOTHING_YET) : change.from.value.notified);
  const combatants = change.combatants ?? change.from.value.combatants ?? knownCombatants(combat);
  const marks = marksOwedAfter(combat, change, head.revision + 1);
  const waiting = change.imported ? [] : (change.unrecorded ?? head.value.unrecorded);
  const unrecorded = waiting?.length ? waiting : undefined;
  const lastMoved = change.command?.step ? lastMovedFor(combat) : head.value.lastMoved;
  const { clock, delta } = clockAfter(combat, { from: change.from.value, fight, jumps: !sameFight, paid: change.paid });
  const takenUp = change.command?.type === "import" ? undefined : (change.takenUp ?? change.from.value.takenUp);
  const { applied, settle } = pointsOwed(combat, head.value, change);
  const value = defined({ applied, fight, notified, origin, combatants, marks, unrecorded, lastMoved, clock, takenUp });
  const version = nextVersion(journal, change, value, request);
  const pointer = pointerOf(combat, fight);
  // Other clients have no use for the end of a turn.
  const shared = notifications.filter(({ type }) => type !== "endTurn");
  await store(
    combat,
    pointer,
    () => journal.changesFor(version, flagsOf(combat) ?? {}, writerLock.name, { seconds: delta || undefined }),
    {
      direction: version.rewound === version.revision ? -1 : 1,
      // The timeline redraws itself. Foundry's tracker needs a render only when its heading changes.
      render: pointer.round !== combat.round || !!on || setting("renderTracker"),
      ...(delta !== 0 && { worldTime: { delta } }),
      blowByBlow: defined({
        notifications: shared.length > 0 ? shared : undefined,
      }),
    },
  );
  written.emit(combat, { fight, before: sameFight ? before : undefined, notifications, rolled: change.rolled ?? [] });
  await settle();
  if (change.marks?.size) await setOwedMarks(combat);
}

/** Only `turn`. The round is written with the fight alone, so that a stale write of it is recognised. */
export async function repairPointer(combat: Combat.Implementation, fight: Fight): Promise<void> {
  if (!pointerIsTrue(combat, fight))
    await update(combat, { turn: pointerOf(combat, fight).turn }, { diff: false, render: false });
}

export async function writeNewFight(combat: Combat.Implementation, rules: Variant, earlier?: Fight): Promise<void> {
  const first = firstSnapshot(combat, rules, earlier);
  const { fight } = first;
  const { notifications, notified } = notificationsFor(fight, fight, first.notified);
  const value = { ...first, notified };
  const changes = (): FlagChanges =>
    journalOf(combat)?.changesForNew(value, writerLock.name) ?? firstFlags(value, writerLock.name);
  await store(combat, pointerOf(combat, fight), changes);
  written.emit(combat, { fight, notifications, rolled: [] });
}

/** The flags for a revision in which the fight is as it was. */
function unchanged(
  combat: Combat.Implementation,
  journal: Journal,
  marks: WriteMarks,
  request?: string,
): () => FlagChanges {
  const { value } = journal.head;
  const version = nextVersion(journal, amendment(journal, value.fight), value, request);
  return () => journal.changesFor(version, flagsOf(combat) ?? {}, writerLock.name, marks);
}

/** The fight stays stored. The ordinary tracker needs somebody's turn to go on from. */
export async function writeOff(combat: Combat.Implementation, journal: Journal, request: string): Promise<void> {
  const turn = combat.turn ?? (combat.started && combat.turns.length > 0 ? 0 : null);
  await store(combat, { turn }, unchanged(combat, journal, { off: true }, request));
}

/** Takes back what stale writes did to Foundry's round, turn and clock. */
export async function settleStaleWrites(combat: Combat.Implementation): Promise<void> {
  const journal = journalOf(combat);
  if (!journal?.staleWrites.size) return;
  const { on, head, staleWrites } = journal;
  const seconds = -[...staleWrites.values()].reduce((sum, each) => sum + each) || undefined;
  const pointer = on ? pointerOf(combat, head.value.fight) : { ...ordinaryTracker(combat).pointer };
  const changes = unchanged(combat, journal, { seconds, settles: [...staleWrites.keys()], ...(!on && { off: true }) });
  await store(combat, pointer, changes, { diff: false, ...(seconds && { worldTime: { delta: seconds } }) });
  notify("info", say("BLOW.sync.stalePassedOver"));
}
