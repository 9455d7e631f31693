// Who is in melee with whom, and what follows from that: parting blows, and shots that may go astray.
import { findIn, own } from "../../util/index.ts";
import { DEFAULT_ACTION, isIn, traitsOf } from "../model/index.ts";
import { isAwaited, type CreatureView, type EventView, type FightView } from "./types.ts";

/** The distance between two creatures, if the map gives it. */
export type FeetBetween = (from: string, to: string) => number | undefined;

/** Its enemies in melee with it: by the map, or where that does not say, by their declarations. */
function engagedWith({ page, creatures }: FightView, target: CreatureView, feetBetween: FeetBetween): CreatureView[] {
  const range = Number(page.rules.options.meleeRange ?? 5);
  return creatures.filter((each) => {
    if (!isIn(each) || each.side === target.side) return false;
    const { action, target: aim, distance = 0, move } = own(page.declared, each.id) ?? {};
    const feet = feetBetween(each.id, target.id);
    return feet === undefined
      ? action === DEFAULT_ACTION && aim === target.id && !move && distance <= range
      : feet <= range;
  });
}

/** Those who flee at this stop, under rules that give parting blows. */
export function fleeingNow({ page, now, creatures }: FightView): CreatureView[] {
  if (!page.rules.options.partingBlows) return [];
  const moves = now.filter(({ action, kind }) => kind === "move" && traitsOf(action).flees);
  const fleeing = now[0]?.parting ? [now[0].target] : moves.map(({ who }) => who);
  return fleeing.flatMap((id) => findIn(creatures, id) ?? []);
}

/** Those in reach of one who flees that have no parting blow yet. Nobody, once it has moved. */
export function owedPartingBlows(view: FightView, fleeing: CreatureView, feetBetween: FeetBetween): CreatureView[] {
  const { events } = view.page;
  if (events.some(({ who, kind, state }) => who === fleeing.id && kind === "move" && state === "played")) return [];
  const hasOne = ({ id }: CreatureView): boolean =>
    events.some(({ parting, who, target }) => parting && who === id && target === fleeing.id);
  return engagedWith(view, fleeing, feetBetween).filter((each) => !hasOne(each));
}

/** All whom a shot might hit. Nobody, unless a friend of the shooter's is in melee with its target. */
export function meleeShotAt(view: FightView, shot: EventView | undefined, feetBetween: FeetBetween): CreatureView[] {
  const { creatures } = view;
  const isOpen = shot?.kind === "blow" && traitsOf(shot.action).shoots && isAwaited(shot) && !shot.made;
  const [shooter, target] = isOpen ? [findIn(creatures, shot.who), findIn(creatures, shot.target)] : [];
  if (!shooter || !target || !isIn(target) || shooter.side === target.side) return [];
  const others = engagedWith(view, target, feetBetween).filter((each) => each !== shooter);
  return others.some(({ side }) => side === shooter.side) ? [target, ...others] : [];
}
