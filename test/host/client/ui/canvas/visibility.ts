import type { Point } from "../../grid.ts";
import { Hooks } from "../../hooks.ts";
import { game } from "../../runtime.ts";
import { strict } from "../../strict.ts";
import { canvas } from "./canvas.ts";
import type { Token } from "./token.ts";

/** The tokens that this user sees through: those selected or, for a player with none, all that they may observe. */
function visionSources(): Token[] {
  const sighted = canvas.tokens.placeables.filter(({ document }) => document.sight.enabled);
  const selected = sighted.filter((token) => token.controlled);
  if (selected.length || game.user.isGM) return selected;
  return sighted.filter(({ document }) => !document.hidden && document.testUserPermission(game.user, "OBSERVER"));
}

/** The map has no walls or light, so sight is a circle of the token's `sight.range`. */
function testVisibility({ x, y }: Point): boolean {
  const { scene } = canvas;
  if (!scene?.tokenVision) return true;
  const sources = visionSources();
  if (!sources.length) return game.user.isGM;
  const { size, distance } = scene.grid;
  return sources.some(
    ({ center, document }) =>
      (Math.hypot(x - center.x, y - center.y) / size) * distance <= (document.sight.range ?? Infinity),
  );
}

export const visibility = strict("canvas.visibility", { testVisibility });

export function isInSight(token: Token): boolean {
  if (token.document.hidden && !game.user.isGM) return false;
  return token.controlled || testVisibility(token.center);
}

/** Shows and hides tokens after a change to what can be seen. */
export function refreshSight(): void {
  for (const token of canvas.tokens.placeables) {
    if (token.controlled && !token.isVisible) token.release();
    if (token.visible !== token.isVisible) token._refresh({ refreshVisibility: true });
  }
  if (canvas.ready && canvas.scene?.tokenVision) Hooks.callAll("sightRefresh", visibility);
}
