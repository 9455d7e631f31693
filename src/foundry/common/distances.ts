// Distances between tokens, from their documents, since the GM who writes may be looking at another scene.
import {
  declarationOf,
  FEET_IN_A_METRE,
  isIn,
  LIMITS,
  performAll,
  rulesetOf,
  traitsOf,
  type Command,
  type Fight,
} from "../../engine/index.ts";
import { deepEqual } from "../../util/index.ts";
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

/** In spaces. Foundry 13 has no `depth`, and 14 leaves it at 1 unless it is set, so a token is otherwise as tall as it is wide. */
function tallnessOf({ _source }: Pair[0]): number {
  const depth = "depth" in _source ? Number(_source.depth) : 1;
  return Math.max(1, depth === 1 ? Math.min(_source.width, _source.height) : depth);
}

/** In spaces: from the highest that one token fills, up to the lowest that the other does. */
function heightBetween(tokens: Pair, grid: Grid): number {
  const inSpaces = (spaces: number): number => (grid.isGridless ? spaces : Math.round(spaces));
  const bottoms = tokens.map((token) => inSpaces(placeOf(token).elevation / grid.distance));
  const tops = tokens.map((token, i) => bottoms[i]! + inSpaces(tallnessOf(token)) - 1);
  return Math.max(0, Math.max(...bottoms) - Math.min(...tops));
}

/** With no grid a token is a disc, and only what it has beyond one space brings it nearer. */
function betweenDiscs(tokens: Pair, grid: Grid): number {
  const [a, b] = [tokens[0].getCenterPoint(placeOf(tokens[0])), tokens[1].getCenterPoint(placeOf(tokens[1]))];
  const beyond = tokens
    .map(placeOf)
    .reduce((sum, { width, height }) => sum + Math.max(0, Math.min(width, height) - 1) / 2, 0);
  const across = Math.max(0, Math.hypot(a.x - b.x, a.y - b.y) / grid.size - beyond);
  return Math.hypot(across, heightBetween(tokens, grid)) * grid.distance;
}

/** By the grid's own count, with `up` spaces of height. */
function alongGrid(a: Canvas.Point, b: Canvas.Point, up: number, grid: Grid): number {
  const at = ({ x, y }: Canvas.Point, level: number) => ({ x, y, elevation: (level + 0.5) * grid.distance });
  const { distance } = grid.measurePath([at(a, 0), at(b, up)], {});
  if (Number.isFinite(distance)) return distance;
  // Where diagonal moves are illegal, the way is along one axis after another.
  const corner = grid.isHexagonal ? b : { x: a.x, y: b.y };
  return grid.measurePath([at(a, 0), at(corner, 0), at(b, 0), at(b, up)], {}).distance;
}

/** Between the nearest two of the squares or hexagons that they cover. */
function betweenSpaces(tokens: Pair, grid: Grid): number {
  const [ones = [], others = []] = tokens.map((token) => {
    // Foundry 14 gives each space once for each level.
    const flat = token.getOccupiedGridSpaceOffsets(placeOf(token)).map(({ i, j }) => [`${i} ${j}`, { i, j }] as const);
    return [...new Map(flat).values()].map((space) => grid.getCenterPoint(space));
  });
  const pairs = ones.flatMap((a) => others.map((b) => ({ a, b, pixels: Math.hypot(a.x - b.x, a.y - b.y) })));
  // Hexagons that are fewer steps away can be further in a straight line, by up to this much.
  const within = pairs.reduce((least, { pixels }) => Math.min(least, pixels), Infinity) * (grid.isHexagonal ? 1.16 : 1);
  const up = heightBetween(tokens, grid);
  return Math.min(...pairs.filter(({ pixels }) => pixels <= within).map(({ a, b }) => alongGrid(a, b, up, grid)));
}

/** Neighbours are one space apart, whatever their size. Undefined unless both have tokens on one scene. */
export function feetBetween(
  { token: one }: Combatant.Implementation,
  { token: other }: Combatant.Implementation,
): number | undefined {
  const grid = one?.parent?.grid;
  if (!one || !other || !grid || one.parent !== other.parent) return undefined;
  return inFeet((grid.isGridless ? betweenDiscs : betweenSpaces)([one, other], grid), grid);
}

/** The distance that a declaration at this target gets, if the table has it measured. */
export function measuredFeet(combat: Combat.Implementation, who: string, target: string): number | undefined {
  const [from, to] = [combat.combatants.get(who), combat.combatants.get(target)];
  const feet = from && to && setting("measureDistance") && !isSample(combat) ? feetBetween(from, to) : undefined;
  return feet !== undefined && feet <= LIMITS.number ? feet : undefined;
}

/**
 * The commands that bring measured distances up to date. Once the round is placed, they are needed only by rules that
 * close pulse by pulse. Those count the distance down themselves, so an aim is measured once: if it is new `since`.
 */
export function measurements(combat: Combat.Implementation, fight: Fight, since = fight): Command[] {
  const placed = fight.phase === "play";
  if (placed && (since === fight || !rulesetOf(fight.round.rules).scheduling.spendsBlows)) return [];
  const wasPlaced = since.phase === "play" && since.round.number === fight.round.number;
  const aimOf = (each: Fight, who: string): unknown[] => {
    const { action, target, distance, measured } = declarationOf(each, who);
    return [action, target, distance, measured];
  };
  return fight.roster.filter(isIn).flatMap(({ id: who }): Command | [] => {
    const { action, target, distance, measured } = declarationOf(fight, who);
    if (!target || distance !== undefined || (placed && (measured !== undefined || !traitsOf(action).closes)))
      return [];
    if (placed && wasPlaced && deepEqual(aimOf(since, who), aimOf(fight, who))) return [];
    const feet = measuredFeet(combat, who, target);
    return feet === undefined || feet === measured ? [] : { type: "distance", who, target, feet, measured: true };
  });
}

/** `after` a change, with the aims that the change has made measured. */
export const withMeasured = (combat: Combat.Implementation, before: Fight, after: Fight): Fight =>
  performAll(after, measurements(combat, after, before));
