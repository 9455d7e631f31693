// Listens to Foundry, and after each change redraws the views and syncs the fight.
import { roundNumber } from "../../engine/index.ts";
import { deepEqual } from "../../util/index.ts";
import {
  isInOtherRound,
  nearerEnemies,
  needsCorrecting,
  newcomersTo,
  noteMarks,
  noteOpened,
  noteWrite,
  owedMarks,
  relay,
  send,
  stepArrived,
  writerLock,
  written,
} from "../authority/index.ts";
import { isAtOtherTurn, pointAsSeen, pointerIsTrue } from "../common/pointer.ts";
import { MODULE_ID, notify, say, words } from "../common/module.ts";
import { settingsChanged } from "../common/settings.ts";
import { fightOf, flagsOf, journalOf, touchesStored } from "../common/stored.ts";
import { problemOf, timelineChanged } from "../common/timeline.ts";
import { invalidateViewers } from "../common/viewer.ts";
import { measurements } from "../common/distances.ts";
import { watchAttacks } from "./attacks.ts";
import { watchConcentration } from "./concentration.ts";
import { watchInitiative } from "./initiative.ts";
import { watchAdapter } from "./out-of-date.ts";
import { watchRolls } from "./rolls.ts";
import { watchSight } from "./sight.ts";
import { watchUnrecorded } from "./sightings.ts";
import { watchWoundSources } from "./wound-sources.ts";
import { watchWounds } from "./wounds.ts";

const syncRequested = new WeakSet<Combat.Implementation>();

function isInSync(combat: Combat.Implementation): boolean {
  const { value } = journalOf(combat)!.head;
  const owesMarks = Object.keys(owedMarks(combat)).length > 0;
  return !owesMarks && pointerIsTrue(combat, value.fight) && !needsCorrecting(combat, value);
}

/** Has the fight corrected from Foundry's documents. A burst of changes asks once. */
function requestSync(combat: Combat.Implementation): void {
  if (!game.user.isActiveGM || syncRequested.has(combat) || !fightOf(combat)) return;
  syncRequested.add(combat);
  queueMicrotask(() => {
    syncRequested.delete(combat);
    // A write of ours that is on its way may have been worked out before this change, so a sync is queued behind it.
    if (!fightOf(combat) || (!relay.isBusy && isInSync(combat))) return;
    void send(combat, { type: "follow" }, { quiet: true }).then((sent) => {
      if (!sent.ok && sent.refusal.code.startsWith("write")) notify("warn", words.refusal(sent.refusal));
    });
  });
}

/** Any command settles them first. */
function settleStaleWrites(combat: Combat.Implementation): void {
  if (game.user.isActiveGM && journalOf(combat)?.staleWrites.size)
    void send(combat, { type: "follow" }, { quiet: true });
}

function remeasure(combat: Combat.Implementation): void {
  const fight = game.user.isActiveGM && fightOf(combat);
  if (fight && [...measurements(combat, fight), ...nearerEnemies(combat, fight)].length > 0) requestSync(combat);
}

/** The last of a document hook's arguments is the id of the user who made the change. */
function refresh(combat: Combat.Implementation | null | undefined, ...hook: unknown[]): void {
  if (!combat) return;
  invalidateViewers(combat);
  if (!flagsOf(combat)) return;
  if (game.user.isGM) noteMarks(combat, String(hook.at(-1)));
  pointAsSeen(combat);
  timelineChanged.emit(combat, "looks");
  requestSync(combat);
}

/** For changes, such as an actor's, that any encounter might feel. */
export function refreshAll(...hook: unknown[]): void {
  for (const combat of game.combats) refresh(combat, ...hook);
}

const warned = new WeakSet<Combat.Implementation>();

function warnOfProblem(combat: Combat.Implementation): void {
  const problem = game.user.isGM && problemOf(combat);
  if (!problem || warned.has(combat)) return;
  warned.add(combat);
  notify("error", `${say("BLOW.title")}: ${words.refusal(problem)}`);
}

function open(combat: Combat.Implementation): void {
  const fight = game.user.isActiveGM && fightOf(combat);
  if (journalOf(combat)?.staleWrites.size) settleStaleWrites(combat);
  else if (fight && isInOtherRound(combat, fight))
    notify("warn", say("BLOW.sync.roundWaits", { was: roundNumber(fight), round: combat.round }));
  else if (fight && isAtOtherTurn(combat, fight)) notify("warn", say("BLOW.sync.otherTurn"));
  refresh(combat);
  warnOfProblem(combat);
}

function watchEncounters(): void {
  Hooks.on("updateCombat", (combat, changed, options) => {
    if (!flagsOf(combat) && !touchesStored(changed)) return;
    if (noteWrite(combat, touchesStored(changed))) return settleStaleWrites(combat);
    if ("combatants" in changed) invalidateViewers(combat);
    timelineChanged.emit(combat, "fight");
    warnOfProblem(combat);
    const head = game.user.isGM && fightOf(combat) && journalOf(combat)!.head;
    if (head && head.command.type === "import" && head.rewound === head.revision) noteOpened(combat);
    if (options.blowByBlow) stepArrived.emit(combat, options.blowByBlow);
    // A step of ours needs no sync. Our other updates may: a stale tab can set the pointer, and a migration writes the whole fight.
    const isStep = touchesStored(changed) ? !changed.flags?.[MODULE_ID]?.format : relay.isBusy;
    if (!options.blowByBlow || !isStep) requestSync(combat);
  });
  Hooks.on("createCombat", open);
  Hooks.on("deleteCombat", (combat) => void (flagsOf(combat) && timelineChanged.emit(combat, "fight")));
}

/** All that a creature is made from: its token, Combatant, actor, items and effects, and who owns it. */
function watchCreatures(): void {
  Hooks.on("updateToken", (_token, changed, _options, userId) => {
    const moves = ["_id", "x", "y", "elevation", "rotation", "_regions", "_movementHistory"];
    if (Object.keys(changed).some((key) => !moves.includes(key))) refreshAll(userId);
    else game.combats.forEach(remeasure);
  });
  for (const hook of ["deleteToken", "updateActor", "deleteActor", "updateUser"] as const) Hooks.on(hook, refreshAll);
  for (const change of ["create", "update", "delete"] as const) {
    Hooks.on(`${change}Combatant`, (combatant: Combatant.Implementation, ...hook: unknown[]) =>
      refresh(combatant.parent, ...hook),
    );
    Hooks.on(`${change}Item`, refreshAll);
    Hooks.on(`${change}ActiveEffect`, refreshAll);
  }

  // A game system's setting may decide whose names players see.
  for (const hook of ["createSetting", "updateSetting"] as const)
    Hooks.on(hook, ({ key }: Setting.Implementation) => void (key.startsWith(`${game.system.id}.`) && refreshAll()));
}

export function watchFoundry(): void {
  watchEncounters();
  watchWounds();
  watchCreatures();
  watchInitiative();
  watchRolls();
  watchAttacks();
  watchUnrecorded();
  watchWoundSources();
  watchConcentration();
  watchAdapter();
  watchSight(refreshAll);
  settingsChanged.listen(refreshAll);
  written.listen(remeasure);
  writerLock.changed.listen(() => game.combats.forEach(requestSync));
  // A sheet's stats depend on the rules, and new ones take over as a round opens.
  written.listen((combat, { fight: { round, history }, notifications }) => {
    const opened = notifications.some(({ type }) => type === "endRound");
    if (opened && !deepEqual(round.rules, history.at(-1)?.rules)) requestSync(combat);
  });
  // One who has waited for its round joins as that opens.
  written.listen((combat) => {
    const { value } = journalOf(combat)!.head;
    if (newcomersTo(combat, value).length > 0 && needsCorrecting(combat, value)) requestSync(combat);
  });
  for (const combat of game.combats) {
    if (game.user.isGM && fightOf(combat)) noteOpened(combat);
    open(combat);
  }
}
