// Distances between tokens, from their documents, since the GM who writes may be looking at another scene.
import {
  declarationOf,
  FEET_IN_A_METRE,
  isIn,
  LIMITS,
  rulesetOf,
  traitsOf,
  type Command,
  type Fight,
} from "../../engine/index.ts";
import { isSample } from "../sample.ts";
import { setting } from "../settings.ts";

/** A scene's units are free text. Any that is not listed here is taken for feet. */
const FEET_IN: [unit: RegExp, feet: number][] = [
  [/^(m|met(re|er)s?|mètres?|metr[oi]s?|м)\.?$/i, FEET_IN_A_METRE],
  [/^(y|yds?|yards?)\.?$/i, 3],
  [/^("|in|inch(es)?)\.?$/i, 10],
  [/^(sq|squares?|hex(es)?|spaces?)\.?$/i, 5],
  [/^(km|kilomet(re|er)s?)\.?$/i, 10_000 / 3],
  [/^(mi|miles?)\.?$/i, 5280],
];

export function inFeet(length: number, { units }: { units: string }): number {
  const [, feet = 1] = FEET_IN.find(([unit]) => unit.test(units.trim())) ?? [];
  return Math.round(length * feet);
}

/** Along one axis: the centres of the two tokens' grid spaces that are nearest to each other. */
function nearest(a: number, aSize: number, b: number, bSize: number, space: number): [number, number] {
  const within = (value: number, middle: number, size: number): number => {
    const reach = Math.max(0, size - space) / 2;
    return Math.max(middle - reach, Math.min(middle + reach, value));
  };
  const from = within(b, a, aSize);
  return [from, within(from, b, bSize)];
}

/** Neighbours are one space apart, whatever their size. Undefined unless both have tokens on one scene. */
export function feetBetween(
  { token: one }: Combatant.Implementation,
  { token: other }: Combatant.Implementation,
): number | undefined {
  const grid = one?.parent?.grid;
  if (!one || !other || !grid || one.parent !== other.parent) return undefined;
  const [a, b, aSize, bSize] = [one.getCenterPoint(), other.getCenterPoint(), one.getSize(), other.getSize()];
  const [x1, x2] = nearest(a.x, aSize.width, b.x, bSize.width, grid.size);
  const [y1, y2] = nearest(a.y, aSize.height, b.y, bSize.height, grid.size);
  const { distance } = grid.measurePath(
    [
      { x: x1, y: y1 },
      { x: x2, y: y2 },
    ],
    {},
  );
  // Where diagonal moves are illegal, the grid's own answer is infinite.
  const across = Number.isFinite(distance) ? distance : (Math.hypot(x2 - x1, y2 - y1) / grid.size) * grid.distance;
  return inFeet(Math.hypot(across, a.elevation - b.elevation), grid);
}

/** The distance that a declaration at this target gets, if the table has it measured. */
export function measuredFeet(combat: Combat.Implementation, who: string, target: string): number | undefined {
  const [from, to] = [combat.combatants.get(who), combat.combatants.get(target)];
  const feet = from && to && setting("measureDistance") && !isSample(combat) ? feetBetween(from, to) : undefined;
  return feet !== undefined && feet <= LIMITS.number ? feet : undefined;
}

/**
 * The commands that bring measured distances up to date. Once the round is placed, they are needed only by rules that
 * close pulse by pulse, and only once for each declaration, since those rules count the distance down themselves.
 */
export function measurements(combat: Combat.Implementation, fight: Fight): Command[] {
  const placed = fight.phase === "play";
  if (placed && !rulesetOf(fight.round.rules).scheduling.spendsBlows) return [];
  return fight.roster.filter(isIn).flatMap(({ id: who }): Command | [] => {
    const { action, target, distance, measured } = declarationOf(fight, who);
    if (!target || distance !== undefined || (placed && (measured !== undefined || !traitsOf(action).closes)))
      return [];
    const feet = measuredFeet(combat, who, target);
    return feet === undefined || feet === measured ? [] : { type: "distance", who, target, feet, measured: true };
  });
}
