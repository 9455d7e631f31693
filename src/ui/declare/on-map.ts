// The creatures whose tokens this user has selected or targeted.
import type { CreatureView } from "../../engine/index.ts";
import { setting, type Timeline } from "../../foundry/index.ts";
import { creaturesOf, targetedInPlay } from "../shared/index.ts";

export function creaturesAt({ combat, view }: Timeline, tokens: Iterable<Token.Implementation>): CreatureView[] {
  const ids = new Set(creaturesOf(combat, tokens));
  return view.creatures.filter(({ id, left }) => !left && ids.has(id));
}

export const selectedIn = (timeline: Timeline): string[] =>
  creaturesAt(timeline, canvas?.tokens?.controlled ?? [])
    .filter(({ out, mine }) => out === undefined && (timeline.view.gm || mine))
    .map(({ id }) => id);

/** The GM shares all that are targeted out among a group. Any other declaration has one target. */
export function aimsOnMap(timeline: Timeline, count: number): CreatureView[] {
  const targeted = creaturesAt(timeline, game.user.targets);
  return timeline.view.gm && count > 1 ? targeted : targeted.slice(-1);
}

let usedTargets = new WeakSet<Token.Implementation>();

/** Call as a declaration is sent. */
export function noteTargetsUsed(): void {
  usedTargets = new WeakSet(game.user.targets);
}

/** Clears targets left from an earlier declaration or round. Foundry's T toggles, so on such a token it would pick nothing. */
export function releaseTargets({ view }: Timeline): void {
  if (view.phase === "play" || !setting("followTargets")) return;
  const old = [...game.user.targets].filter((token) => targetedInPlay() || usedTargets.has(token));
  for (const token of old) token.setTarget(false, { releaseOthers: false });
}
