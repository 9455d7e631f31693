// Keeps spells in step with the record: a hit spoils one, and a hit that is taken back gives it back.
import { findIn } from "../../util/index.ts";
import {
  eventIn,
  isIn,
  recentRounds,
  restOf,
  roundWith,
  sameMoment,
  type Fight,
  type FightEvent,
} from "../model/index.ts";
import { rollsAt, victimsOf } from "../record/index.ts";
import { loseSpells, spoiledByHit } from "../scheduling/index.ts";
import { restore } from "./manual.ts";

function victimsIn(fight: Fight, id: string): string[] {
  const round = roundWith(fight, id);
  return round ? victimsOf(round, findIn(round.events, id)!) : [];
}

function spoil(fight: Fight, id: string, victims: readonly string[]): Fight {
  const [round, event] = [roundWith(fight, id)!, eventIn(fight, id)!];
  // A blow is rolled before it is played, and is still no earlier than a landing in its own moment.
  const isInTime = (spell: FightEvent): boolean => !sameMoment(spell, event) || rollsAt(round, event).length === 0;
  return loseSpells(fight, spoiledByHit(fight, victims, { event, round }).filter(isInTime), {
    cause: "spoiled",
    by: id,
  });
}

/** Gives back the spells that a blow or a wound spoiled, unless their caster is among `still`, or another roll has hit them. */
export function unspoil(before: Fight, by: string, still: readonly string[] = []): Fight {
  let fight = before;
  for (const { id, who, lost } of restOf(before.round)) {
    if (lost?.by !== by || still.includes(who!) || !isIn(findIn(fight.roster, who)!)) continue;
    fight = restore(fight, id);
    for (const round of recentRounds(fight))
      for (const event of round.events)
        if (rollsAt(round, event).length > 0 && victimsOf(round, event).includes(who!))
          fight = spoil(fight, event.id, [who!]);
  }
  return fight;
}

/** Follows a change to an event's outcomes. */
export function withSpellsFollowing(before: Fight, after: Fight, event: string, spoils = true): Fight {
  const [was, is] = [victimsIn(before, event), victimsIn(after, event)];
  const fight = unspoil(after, event, is);
  const struck = is.filter((who) => !was.includes(who));
  return spoils && struck.length > 0 ? spoil(fight, event, struck) : fight;
}
