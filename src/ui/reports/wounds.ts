// Lost hit points record a hit and its damage, and at 0 offer Dead.
import type { EventView } from "../../engine/index.ts";
import { activeAdapter, isDefeated, say, timelineOf, type Timeline } from "../../foundry/index.ts";
import { creatureFigures } from "../../systems/index.ts";
import { defined, findIn, memoize } from "../../util/index.ts";
import { currentOffer, offer } from "../shared/index.ts";
import { inOrder, labelOf, namesOf, recentEvent, recentOf, record, recording } from "./recording.ts";
import { blowForWound, rollsFor } from "./which-blow.ts";

/** By the key of an offer: who has lost how much while it has stood. An area spell wounds many, and is asked about once. */
const gatheredIn = memoize((_combat: Combat.Implementation) => new Map<string, Map<string, number>>());

function gather(timeline: Timeline, key: string, who: string, lost: number): Map<string, number> {
  const gathered = gatheredIn(timeline.combat);
  for (const each of gathered.keys()) if (!currentOffer(timeline, each)) gathered.delete(each);
  const wounds = gathered.get(key) ?? new Map<string, number>();
  gathered.set(key, wounds.set(who, (wounds.get(who) ?? 0) + lost));
  return wounds;
}

function commandsFor(
  { view }: Timeline,
  event: EventView,
  target: string,
  damage: number,
): ReturnType<typeof recording> {
  return recording(view, event, defined({ target, damage }), event.kind === "blow" && rollsFor(event) === 1);
}

function askWhichBlow(asked: Timeline, events: EventView[], who: string, lost: number): void {
  const key = `wound ${events.map(({ id }) => id).join()}`;
  const wounds = gather(asked, key, who, lost);
  const damage = [...wounds.values()].reduce((sum, each) => sum + each);
  const [first] = wounds.keys();
  offer(asked.combat, key, (timeline) => {
    const still = events.flatMap(({ id }) => recentEvent(timeline, id) ?? []);
    // Another GM may have answered.
    if (still.length === 0 || still.some((event) => event.damage !== findIn(events, event.id)!.damage))
      return undefined;
    return {
      text: say("BLOW.reports.wounded", { who: namesOf(timeline.view, [...wounds.keys()]), damage }),
      choices: still.map((event) => ({
        label: labelOf(timeline.view, event),
        commands: commandsFor(timeline, event, first!, damage),
      })),
    };
  });
}

function isDown({ combat, view }: Timeline, id: string): boolean {
  const combatant = combat.combatants.get(id);
  if (!combatant?.actor || !findIn(view.creatures, id) || isDefeated(combatant)) return false;
  return (creatureFigures(combatant.actor, activeAdapter()).hitPoints ?? 1) <= 0;
}

function offerDead(asked: Timeline, id: string): void {
  // One question serves all the monsters that fall. A player's creature at 0 is seldom simply dead.
  const key = findIn(asked.view.creatures, id)?.played ? `dead ${id}` : "dead";
  const fallen = [...gather(asked, key, id, 0).keys()];
  offer(asked.combat, key, (timeline) => {
    const who = fallen.filter((each) => isDown(timeline, each));
    const commands = [{ type: "out", who, reason: say("BLOW.ruling.reason.dead") } as const];
    return (
      who.length > 0 && {
        text: say("BLOW.reports.down", { who: namesOf(timeline.view, who) }),
        choices: [{ label: say("BLOW.reports.dead"), commands }],
      }
    );
  });
}

/** Resolves to whether a blow accounts for the wound. */
export function reportWound({ id, parent }: Combatant.Implementation, points: number): Promise<boolean> {
  return inOrder.add(async () => {
    const timeline = timelineOf(parent);
    if (!timeline || !id || timeline.view.phase === "setup") return false;
    const lost = Math.ceil(points);
    const { sure, unsure } = blowForWound(recentOf(timeline), id);
    if (sure) await record(timeline, sure, commandsFor(timeline, sure, id, lost));
    else if (unsure.length > 0) askWhichBlow(timeline, unsure, id, lost);
    if (isDown(timeline, id)) offerDead(timeline, id);
    return !!sure;
  });
}
