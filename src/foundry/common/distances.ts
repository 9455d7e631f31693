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
import { isSample } from "./sample.ts";
import { setting } from "./settings.ts";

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

type Grid = Scene.Implementation["grid"];
type Pair = [TokenDocument.Implementation, TokenDocument.Implementation];

/** Where a token is going. Its prepared place and size slide there with the animation. */
function placeOf({ _source }: Pair[0]): Record<"x" | "y" | "elevation" | "width" | "height", number> {
  const { x, y, elevation, width, height } = _source;
  return { x, y, elevation, width, height };
}

/** With no grid a token is a disc, and only what it has beyond one space brings it nearer. */
function betweenDiscs(tokens: Pair, grid: Grid): number {
  const [a, b] = [tokens[0].getCenterPoint(placeOf(tokens[0])), tokens[1].getCenterPoint(placeOf(tokens[1]))];
  const beyond = tokens
    .map(placeOf)
    .reduce((sum, { width, height }) => sum + Math.max(0, Math.min(width, height) - 1) / 2, 0);
  return Math.max(0, Math.hypot(a.x - b.x, a.y - b.y) / grid.size - beyond) * grid.distance;
}

/** Between the nearest two of the squares or hexagons that they cover. */
function betweenSpaces(tokens: Pair, grid: Grid): number {
  const [ones = [], others = []] = tokens.map((token) =>
    token.getOccupiedGridSpaceOffsets(placeOf(token)).map(({ i, j }) => grid.getCenterPoint({ i, j })),
  );
  const pairs = ones.flatMap((a) => others.map((b) => ({ path: [a, b], pixels: Math.hypot(a.x - b.x, a.y - b.y) })));
  const { path, pixels } = pairs.reduce((best, each) => (each.pixels < best.pixels ? each : best));
  const { distance } = grid.measurePath(path, {});
  // Where diagonal moves are illegal, the grid's own answer is infinite.
  return Number.isFinite(distance) ? distance : (pixels / grid.size) * grid.distance;
}

/** Neighbours are one space apart, whatever their size. Undefined unless both have tokens on one scene. */
export function feetBetween(
  { token: one }: Combatant.Implementation,
  { token: other }: Combatant.Implementation,
): number | undefined {
  const grid = one?.parent?.grid;
  if (!one || !other || !grid || one.parent !== other.parent) return undefined;
  const across = (grid.isGridless ? betweenDiscs : betweenSpaces)([one, other], grid);
  return inFeet(Math.hypot(across, placeOf(one).elevation - placeOf(other).elevation), grid);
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
