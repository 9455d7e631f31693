import { type Data, randomID } from "../../common/objects.ts";
import type { Activity } from "../../common/protocol.ts";
import type { Totals } from "../grid.ts";
import { Hooks } from "../hooks.ts";
import { game, runtime } from "../runtime.ts";
import { strict } from "../strict.ts";
import type { Options } from "./document.ts";
import { fromUuidSync } from "./lookup.ts";
import type { TokenDocument } from "./token.ts";
import type { User } from "./user.ts";

/** `x` and `y` are the top-left corner, in pixels. */
export interface Position {
  x: number;
  y: number;
  elevation: number;
  width: number;
  height: number;
}

export interface Waypoint extends Position {
  checkpoint: boolean;
  cost: number;
  movementId: string | null;
}

interface Section extends Omit<Totals, "euclidean"> {
  waypoints: Waypoint[];
}

export interface Movement extends Data {
  id: string;
  chain: string[];
  method: string;
  passed: Section;
  pending: Section;
  state: "completed" | "pending" | "paused" | "stopped";
  user: User;
}

/** What travels with the update. Each client measures for itself, since JSON has no infinite cost. */
interface Route {
  id: string;
  chain: string[];
  method: string;
  origin: Position;
  passed: Waypoint[];
  pending: Waypoint[];
  history: Waypoint[];
  recorded: boolean;
}

type Plan = Pick<Route, "chain" | "passed" | "pending">;

const METHODS = ["api", "config", "dragging", "keyboard", "paste", "undo"];
const movements = new WeakMap<TokenDocument, Movement>();

function positionOf(source: object): Position {
  const keys = [
    "x",
    "y",
    "elevation",
    "width",
    "height",
    "shape",
    ...(runtime.generation >= 14 ? ["depth", "level"] : []),
  ];
  return Object.fromEntries(keys.map((key) => [key, Reflect.get(source, key)])) as unknown as Position;
}

function waypointAt(position: Position, given: Partial<Waypoint> = {}): Waypoint {
  const how = {
    action: "walk",
    terrain: null,
    snapped: false,
    explicit: false,
    intermediate: false,
    checkpoint: false,
  };
  const subpath = runtime.generation >= 14 ? { subpathId: null } : {};
  return { ...position, ...how, ...subpath, ...{ cost: 0, movementId: null, userId: game.userId }, ...given };
}

function section(token: TokenDocument, from: Position[], waypoints: Waypoint[]): Section {
  const { distance, cost, spaces, diagonals, segments } = token.measureMovementPath([...from, ...waypoints]);
  const priced = waypoints.map((point, index) => ({ ...point, cost: segments[index + from.length - 1]?.cost ?? 0 }));
  return { waypoints: priced, distance, cost, spaces, diagonals };
}

function describe(token: TokenDocument, route: Route, user: User): Movement {
  const { id, chain, method, origin, recorded } = route;
  const destination = positionOf(route.passed.at(-1) ?? origin);
  const counted = runtime.switches.historyIncludesMovement && recorded ? historyAfter(route) : route.history;
  const { waypoints, ...sums } = section(token, [], counted);
  return strict<Movement>("The movement", {
    ...{ id, chain, method, origin, destination, recorded, user },
    passed: section(token, method === "undo" && runtime.switches.undoMeasuresNothing ? [] : [origin], route.passed),
    pending: section(token, [destination], route.pending),
    history: { recorded: { waypoints, ...sums }, unrecorded: section(token, [], []), ...sums },
    state: route.pending.length ? "pending" : "completed",
    ...{ constrained: false, autoRotate: false, showRuler: method === "dragging" },
  });
}

function historyAfter({ id, history, origin, passed }: Route): Waypoint[] {
  return [...(history.length ? history : [waypointAt(origin, { movementId: id })]), ...passed];
}

/** The token's last movement on this client. */
export function movementOf(token: TokenDocument): Movement {
  const none = { id: "", chain: [], method: "api", passed: [], pending: [], history: [], recorded: false };
  return movements.get(token) ?? describe(token, { ...none, origin: positionOf(token._source) }, game.user);
}

/** Sends one update for each checkpoint, and resolves to whether the token arrived. */
export async function move(token: TokenDocument, given: Partial<Waypoint>[], options: Options): Promise<boolean> {
  let position = positionOf(token._source);
  let pending = given.map((point) => waypointAt((position = positionOf({ ...position, ...point })), point));
  const resumed = token.movement.state === "paused";
  let chain = resumed ? [...token.movement.chain, token.movement.id] : [];
  while (pending.length) {
    const passed = pending.slice(0, pending.findIndex(({ checkpoint }) => checkpoint) + 1 || undefined);
    pending = pending.slice(passed.length);
    const { x, y, elevation, width, height } = passed.at(-1) as Waypoint;
    const _plan: Plan = { chain, passed, pending };
    if (!(await token.update({ x, y, elevation, width, height }, { ...options, _plan }))) return false;
    if (["paused", "stopped"].includes(token.movement.state)) return false;
    chain = [...chain, token.movement.id];
  }
  return true;
}

/** The mover's half of an update that changes a token's place. Returns false if a hook cancels it. */
export function startMovement(token: TokenDocument, changes: Data, options: Options): boolean {
  const { _plan, method = "api" } = options as { _plan?: Plan; method?: string };
  if (!METHODS.includes(method)) throw new Error(`"${method}" is not a method of movement.`);
  delete options._plan;
  const [origin, destination] = [positionOf(token._source), positionOf({ ...token._source, ...changes })];
  if ((["x", "y", "elevation"] as const).every((key) => origin[key] === destination[key])) return true;

  const id = randomID();
  const { chain, passed, pending } = _plan ?? { chain: [], passed: [waypointAt(destination)], pending: [] };
  const combat = game.combats.active;
  const recorded = method !== "undo" && Boolean(combat?.started && combat.getCombatantsByToken(token).length);
  const route: Route = {
    ...{ id, chain, method, origin, pending, recorded, history: token.movementHistory },
    passed: section(token, [origin], passed).waypoints.map((waypoint) => ({ ...waypoint, movementId: id })),
  };
  if (!Hooks.call("preMoveToken", token, describe(token, route, game.user), options)) return false;
  options._movement = { ...(options._movement as Data), [token.id]: route };
  if (recorded) changes._movementHistory = historyAfter(route);
  return true;
}

/** Every client's half of a token's update. */
export function finishMovement(token: TokenDocument, changed: Data, options: Options, user: User): void {
  const route = (options._movement as Record<string, Route> | undefined)?.[token.id];
  if (route) movements.set(token, describe(token, route, user));
  if ("x" in changed || "y" in changed) runtime.bridge.tokenMoved(token);
  if (route) Hooks.callAll("moveToken", token, token.movement, options, user);
  if ("_movementHistory" in changed) Hooks.callAll("recordToken", token);
}

/** Stops or pauses a movement between two checkpoints, on every client. */
export function halt(token: TokenDocument, state: "stopped" | "paused"): boolean {
  const { movement } = token;
  if (!movement.user.isSelf) throw new Error("Only the user who started a movement can stop or pause it.");
  if (movement.state === state) return true;
  if (movement.state === "completed" || movement.state === "stopped") return false;
  const notice = { tokenUuid: token.uuid, state };
  runtime.connection.send({ kind: "activity", activity: { halt: notice } });
  receiveHalt(notice);
  return true;
}

export function receiveHalt({ tokenUuid, state }: NonNullable<Activity["halt"]>): void {
  const token = fromUuidSync(tokenUuid) as TokenDocument | null;
  if (!token) return;
  token.movement.state = state;
  Hooks.callAll(state === "stopped" ? "stopToken" : "pauseToken", token);
}
