// Listens to Foundry, and tells the desk, the views and other modules what follows from each change.
import { deepEqual, findIn } from "../util/index.ts";
import { corrections } from "./desk/follow.ts";
import type { StepNews } from "./desk/news.ts";
import { penMoved } from "./desk/pen.ts";
import { pointerIsTrue } from "./desk/pointer.ts";
import { isBusy } from "./desk/relay.ts";
import { written } from "./desk/written.ts";
import { notify, say, words } from "./module.ts";
import { send } from "./send.ts";
import { settingsChanged } from "./settings.ts";
import { fightOf, flagsOf, touchesStored } from "./stored.ts";
import { problemOf, timelineChanged, timelineOf, type Timeline } from "./timeline.ts";
import { announceTurn, dispatchTurnEvents, noteTurnChange } from "./turn-events.ts";
import { doubtViewers } from "./viewer.ts";

const following = new WeakSet<Combat.Implementation>();

/** Has the desk bring the fight into line with Foundry. A burst of changes asks once. */
function follow(combat: Combat.Implementation): void {
  if (!game.user.isActiveGM || following.has(combat) || !fightOf(combat)) return;
  following.add(combat);
  queueMicrotask(() => {
    following.delete(combat);
    const fight = fightOf(combat);
    // A write of ours that is on its way may have been worked out before this change, so the desk looks again after it.
    if (!fight || (!isBusy() && pointerIsTrue(combat, fight) && corrections(combat, fight).length === 0)) return;
    void send(combat, { type: "follow" }, { quiet: true }).then((sent) => {
      if (!sent.ok && sent.refusal.code.startsWith("write")) notify("warn", words.refusal(sent.refusal));
    });
  });
}

function touched(combat: Combat.Implementation | null | undefined): void {
  if (!combat) return;
  doubtViewers(combat);
  if (!flagsOf(combat)) return;
  timelineChanged.emit(combat, "looks");
  follow(combat);
}

/** For changes, such as an actor's, that any encounter might feel. */
export function touchAll(): void {
  for (const combat of game.combats) touched(combat);
}

const warned = new WeakSet<Combat.Implementation>();

function warnOfProblem(combat: Combat.Implementation): void {
  const problem = game.user.isGM && problemOf(combat);
  if (!problem || warned.has(combat)) return;
  warned.add(combat);
  notify("error", `${say("BLOW.title")}: ${words.refusal(problem)}`);
}

const lastStop = new WeakMap<Combat.Implementation, string>();

/** A step is told when this user's own stop changes, so a hidden creature's turn is none. */
function isNewStop({ combat, view }: Timeline): boolean {
  const stop = [view.phase, view.page.number, view.now[0]?.id].join();
  const isNew = lastStop.get(combat) !== stop;
  lastStop.set(combat, stop);
  return isNew;
}

function announce(combat: Combat.Implementation, { news = [], moved }: StepNews): void {
  const timeline = timelineOf(combat);
  if (!timeline) return;
  for (const each of news) {
    if (each.type === "startTurn" && !each.skipped) announceTurn(combat, each);
    if (each.type === "startRound") Hooks.callAll("blowByBlow.round", combat, each.round);
    const landed = each.type === "landing" && findIn(timeline.page(each.page)?.events ?? [], each.event);
    if (landed) Hooks.callAll("blowByBlow.landing", combat, landed);
  }
  if (moved && isNewStop(timeline)) Hooks.callAll("blowByBlow.step", combat, timeline.view);
}

export function watchFoundry(): void {
  Hooks.on("updateCombat", (combat, changed, options) => {
    if (!flagsOf(combat) && !touchesStored(changed)) return;
    if ("combatants" in changed) doubtViewers(combat);
    timelineChanged.emit(combat, "fight");
    warnOfProblem(combat);
    if (options.blowByBlow) announce(combat, options.blowByBlow);
    else follow(combat);
  });
  Hooks.on("createCombat", (combat) => {
    touched(combat);
    warnOfProblem(combat);
  });
  Hooks.on("deleteCombat", (combat) => void (flagsOf(combat) && timelineChanged.emit(combat, "fight")));
  Hooks.on("combatTurnChange", (combat, _prior, current) => noteTurnChange(combat, current));
  for (const hook of ["createCombatant", "updateCombatant", "deleteCombatant"] as const) {
    Hooks.on(hook, (combatant: Combatant.Implementation) => touched(combatant.parent));
  }
  Hooks.on("updateToken", (_token, changed) => {
    const moves = ["_id", "x", "y", "elevation", "rotation", "_regions", "_movementHistory"];
    if (Object.keys(changed).some((key) => !moves.includes(key))) touchAll();
  });
  const others = [
    "deleteToken",
    "updateActor",
    "deleteActor",
    "updateUser",
    "createItem",
    "updateItem",
    "deleteItem",
  ] as const;
  for (const hook of [...others, "createActiveEffect", "updateActiveEffect", "deleteActiveEffect"] as const)
    Hooks.on(hook, touchAll);

  settingsChanged.listen(touchAll);
  penMoved.listen(() => game.combats.forEach(follow));
  // What a sheet comes to depends on the rules, and new ones take over as a round opens.
  written.listen((combat, { fight: { round, history }, news }) => {
    const opened = news.some(({ type }) => type === "endRound");
    if (opened && !deepEqual(round.rules, history.at(-1)?.rules)) follow(combat);
  });
  written.listen((combat, { news }) => dispatchTurnEvents(combat, news));
  for (const combat of game.combats) {
    touched(combat);
    warnOfProblem(combat);
  }
}
