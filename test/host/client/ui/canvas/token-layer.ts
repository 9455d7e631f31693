import type { Scene } from "../../documents/scene.ts";
import { lastTargets, type User } from "../../documents/user.ts";
import { Hooks } from "../../hooks.ts";
import { game, runtime } from "../../runtime.ts";
import { strictClass } from "../../strict.ts";
import { TokenHUD } from "./token-hud.ts";
import { Token } from "./token.ts";
import { refreshSight } from "./visibility.ts";

export type TargetMode = "replace" | "acquire" | "release";

const tokens = new Map<string, Token>();

/** Makes a user's targets exactly these, on this client. Ids of another scene's tokens name nothing here. */
export function showTargets(user: User, ids: string[]): void {
  lastTargets.set(user, ids);
  const targeted = (token: Token): boolean => ids.includes(token.id);
  const changed = [...tokens.values()].filter((token) => targeted(token) !== token.targeted.has(user));
  for (const token of [...changed.filter((token) => !targeted(token)), ...changed.filter(targeted)]) {
    const verb = targeted(token) ? "add" : "delete";
    token.targeted[verb](user);
    user.targets[verb](token);
    token._refresh({ refreshTarget: true });
    if (user.isSelf || runtime.switches.targetHookForOthers) Hooks.callAll("targetToken", user, token, targeted(token));
  }
}

export function recallTargets(): void {
  if (!runtime.switches.lateViewerLearnsTargets) return;
  for (const user of game.users) if (!user.isSelf && user.active) showTargets(user, lastTargets.get(user) ?? []);
}

export function setTargets(ids: Iterable<string>, mode: TargetMode): void {
  const [given, held] = [[...ids], game.user.targets.ids];
  const targets = { replace: given, acquire: [...held, ...given], release: held.filter((id) => !given.includes(id)) };
  showTargets(game.user, targets[mode]);
  game.user.broadcastActivity({ targets: game.user.targets.ids });
}

/** Brings the tokens on the map into line with a scene's documents. */
export function drawTokens(scene: Scene | null): void {
  for (const [id, token] of tokens) {
    if (scene?.tokens.get(id) === token.document) continue;
    token.release();
    token._onHoverOut(new Event("pointerleave"));
    for (const user of token.targeted) user.targets.delete(token);
    tokens.delete(id);
    token.destroy();
  }
  const added = (scene?.tokens.filter(({ id }) => !tokens.has(id)) ?? []).map((document) => new Token(document));
  for (const token of added) tokens.set(token.id, token);
  for (const token of added) Hooks.callAll("drawToken", token);
  for (const token of tokens.values()) token._followDocument();
  refreshSight();
}

export class TokenLayer {
  hover: Token | null = null;
  #hud: TokenHUD | undefined;

  get hud(): TokenHUD {
    return (this.#hud ??= new TokenHUD());
  }
  get placeables(): Token[] {
    return [...tokens.values()];
  }
  get controlled(): Token[] {
    return this.placeables.filter((token) => token.controlled);
  }
  get ownedTokens(): Token[] {
    return this.placeables.filter((token) => token.actor?.isOwner);
  }

  get(id: string | null | undefined): Token | undefined {
    return tokens.get(id ?? "");
  }

  releaseAll(): number {
    return this.controlled.filter((token) => token.release()).length;
  }

  setTargets(ids: Iterable<string>, { mode = "replace" }: { mode?: TargetMode } = {}): void {
    setTargets(ids, mode);
  }
}
strictClass(TokenLayer);
