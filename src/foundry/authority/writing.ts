// Stores a change as one update of the Combat.
import { refuse, secondsElapsed, type Fight, type Variant } from "../../engine/index.ts";
import { firstFlags, nextVersion, type Journal, type StoredFlags } from "../../history/index.ts";
import { defined } from "../../util/index.ts";
import { notificationsFor, pointerIsTrue, pointerOf, type StepOptions } from "../documents/index.ts";
import { guarded, messageOf } from "../errors.ts";
import { MODULE_ID } from "../module.ts";
import { isSample } from "../sample.ts";
import { setting } from "../settings.ts";
import { flagsOf } from "../stored.ts";
import { markDefeated } from "../sync/index.ts";
import type { TableChange } from "./changes.ts";
import { firstSnapshot } from "./new-fight.ts";
import { written } from "./written.ts";

type Options = Partial<Combat.Database.UpdateOperation> & { blowByBlow?: StepOptions };

async function update(combat: Combat.Implementation, data: Combat.UpdateData, options: Options = {}): Promise<void> {
  let stored;
  try {
    stored = await combat.update(data, { turnEvents: false, blowByBlow: {}, ...options });
  } catch (error) {
    refuse("writeFailed", { cause: messageOf(error) });
  }
  if (!stored) refuse("writeStopped");
}

const withFlags = (flags: Partial<StoredFlags>): Combat.UpdateData => ({ flags: { [MODULE_ID]: flags } });

export async function writeChange(
  combat: Combat.Implementation,
  journal: Journal,
  change: TableChange,
  request: string,
  on?: true,
): Promise<void> {
  const { head } = journal;
  const { fight } = change;
  const before = head.value.fight;
  const origin = change.imported ? foundry.utils.randomID(8) : change.from.value.origin;
  const sameFight = origin === head.value.origin;
  // Nobody is notified of an imported fight's past, only of its present round and turn.
  const { notifications, notified } = sameFight
    ? notificationsFor(before, fight, head.value.notified)
    : notificationsFor(fight, fight, change.imported ? { round: 0, keys: [] } : change.from.value.notified);
  const version = nextVersion(journal, change, { fight, notified, origin }, request);
  const flags = journal.changesFor(version, flagsOf(combat) ?? {});
  const pointer = pointerOf(combat, fight);
  const delta =
    sameFight && setting("worldTime") && !isSample(combat) ? secondsElapsed(fight) - secondsElapsed(before) : 0;
  // Other clients have no use for the end of a turn.
  const shared = notifications.filter(({ type }) => type !== "endTurn");
  await update(
    combat,
    { ...pointer, ...withFlags({ ...flags, ...(on && { on }) }) },
    {
      direction: version.rewound === version.revision ? -1 : 1,
      // The timeline redraws itself. Foundry's tracker needs a render only when its heading changes.
      render: pointer.round !== combat.round || !!on,
      ...(delta !== 0 && { worldTime: { delta } }),
      blowByBlow: defined({
        notifications: shared.length > 0 ? shared : undefined,
        moved: version.moved === version.revision || undefined,
      }),
    },
  );
  written.emit(combat, { fight, notifications, rolled: change.rolled ?? [] });
  for (const [id, defeated] of change.marks ?? []) {
    const combatant = combat.combatants.get(id);
    if (combatant) await guarded("the defeated mark was not set", () => markDefeated(combatant, defeated));
  }
}

export async function repairPointer(combat: Combat.Implementation, fight: Fight): Promise<void> {
  if (pointerIsTrue(combat, fight)) return;
  const pointer = pointerOf(combat, fight);
  await update(combat, pointer, { diff: false, render: pointer.round !== combat.round });
}

export async function writeNewFight(combat: Combat.Implementation, rules: Variant, earlier?: Fight): Promise<void> {
  const first = firstSnapshot(combat, rules, earlier);
  const { fight } = first;
  const { notifications, notified } = notificationsFor(fight, fight, first.notified);
  await update(combat, {
    ...pointerOf(combat, fight),
    ...withFlags(firstFlags({ ...first, notified }, flagsOf(combat))),
  });
  written.emit(combat, { fight, notifications, rolled: [] });
}

/** The fight stays stored. The ordinary tracker needs somebody's turn to go on from. */
export async function writeOff(combat: Combat.Implementation): Promise<void> {
  const turn = combat.turn ?? (combat.started && combat.turns.length > 0 ? 0 : null);
  await update(combat, { turn, ...withFlags({ on: false }) });
}
