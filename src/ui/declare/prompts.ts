// Opens the panel unasked: a player's when they are reminded or declarations open, and the GM's for the selected tokens.
import { lateIn, willAct, type CreatureView } from "../../engine/index.ts";
import {
  broadcast,
  guarded,
  MODULE_ID,
  notify,
  onBroadcast,
  say,
  timelineChanged,
  timelineOf,
  type Timeline,
} from "../../foundry/index.ts";
import { groupBy } from "../../util/index.ts";
import { selectedIn } from "./on-map.ts";
import { isDeclaring, openDeclare } from "./declare-window.ts";

/** Opens the panel of everybody who is late. */
export function remind({ combat, view }: Timeline): void {
  const late = lateIn(view);
  broadcast("remind", { combat: combat.id });
  const isThere = ({ id }: CreatureView): boolean => !!combat.combatants.get(id)?.players.some((user) => user.active);
  for (const [there, those] of groupBy(late, isThere)) {
    const name = those.map((each) => each.name).join(", ");
    notify("info", say(there ? "BLOW.declare.reminded" : "BLOW.declare.nobodyThere", { name }));
  }
}

const openRounds = new WeakMap<Combat.Implementation, number | undefined>();

/** Whether declarations have opened since this was last asked. */
function justOpened({ combat, view }: Timeline): boolean {
  const [was, is] = [
    openRounds.get(combat),
    view.phase === "declare" || view.page.number === 0 ? view.page.number : undefined,
  ];
  openRounds.set(combat, is);
  return is !== undefined && is !== was;
}

async function followSelection(): Promise<void> {
  const timeline = timelineOf(game.combat);
  if (!timeline) return;
  const { gm, phase } = timeline.view;
  const opens = gm && phase === "declare" && game.settings.get(MODULE_ID, "openDeclare");
  const who = opens || isDeclaring(timeline.combat) ? selectedIn(timeline) : [];
  // A player's panel, once open, turns to the one creature that they select.
  if (gm ? who.length > 0 : who.length === 1) await openDeclare(timeline.combat, who, "selected");
}

async function prompt(combat: Combat.Implementation): Promise<void> {
  const timeline = !game.user.isGM && timelineOf(combat);
  if (!timeline || !justOpened(timeline) || combat !== game.combat) return;
  const { creatures, page, you } = timeline.view;
  // In surprise, only those with a free segment have anything to declare.
  const waiting = page.number === 0 ? !!you : creatures.some((each) => each.mine && willAct(each) && !each.ready);
  if (waiting && game.settings.get(MODULE_ID, "openDeclare")) await openDeclare(combat, undefined, "newRound");
}

export function registerPrompts(reloaded: boolean): void {
  // Dragging over several tokens fires the hook for each.
  const selected = foundry.utils.debounce(() => void guarded("the panel failed", followSelection), 0);
  Hooks.on("controlToken", () => selected());
  onBroadcast("remind", async (data, sender) => {
    const combat = game.combats.get(String(data.combat));
    const view = timelineOf(combat)?.view;
    const creature = view && lateIn(view).find(({ mine }) => mine);
    if (!sender.isGM || !creature) return;
    await openDeclare(combat, [creature.id], "reminded");
  });
  timelineChanged.listen((combat, what) => what === "fight" && prompt(combat));
  for (const combat of game.combats) {
    const timeline = timelineOf(combat);
    if (timeline && reloaded) justOpened(timeline);
    else void guarded("the panel failed", () => prompt(combat));
  }
}
