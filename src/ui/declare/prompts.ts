// Opens a player's panel unasked: when the GM reminds them, and when a round's declarations open.
import { isIn } from "../../engine/index.ts";
import {
  broadcast,
  MODULE_ID,
  notify,
  onBroadcast,
  say,
  timelineChanged,
  timelineOf,
  type Timeline,
} from "../../foundry/index.ts";
import { openDeclare } from "./open.ts";

export function remind(combat: Combat.Implementation, who: string): void {
  const combatant = combat.combatants.get(who);
  const online = combatant?.players.some((user) => user.active);
  broadcast("remind", { combat: combat.id, who });
  notify("info", say(online ? "BLOW.declare.reminded" : "BLOW.declare.nobodyThere", { name: combatant?.name ?? "" }));
}

const openRounds = new WeakMap<Combat.Implementation, number | undefined>();

/** Whether declarations have opened since this was last asked. */
function justOpened({ combat, view }: Timeline): boolean {
  const [was, is] = [openRounds.get(combat), view.phase === "declare" ? view.page.number : undefined];
  openRounds.set(combat, is);
  return is !== undefined && is !== was;
}

export function registerPrompts(): void {
  onBroadcast("remind", async (data, sender) => {
    const combat = game.combats.get(String(data.combat));
    const creature = timelineOf(combat)?.view.creatures.find(({ id, mine }) => mine && id === data.who);
    if (!sender.isGM || !creature) return;
    notify("info", say("BLOW.declare.reminder", { name: creature.name }));
    await openDeclare(combat, [creature.id], true);
  });
  Hooks.once("ready", () => {
    for (const timeline of game.combats.map((combat) => timelineOf(combat))) if (timeline) justOpened(timeline);
  });
  timelineChanged.listen(async (combat, what) => {
    const timeline = what === "fight" && !game.user.isGM && timelineOf(combat);
    if (!timeline || !justOpened(timeline) || combat !== game.combat) return;
    const waiting = timeline.view.creatures.some((each) => each.mine && isIn(each) && !each.ready);
    if (waiting && game.settings.get(MODULE_ID, "openDeclare")) await openDeclare(combat, undefined, true);
  });
}
