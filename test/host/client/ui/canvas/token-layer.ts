import type { Scene } from "../../documents/scene.ts";
import type { User } from "../../documents/user.ts";
import { Hooks } from "../../hooks.ts";
import { game } from "../../runtime.ts";
import { strictClass } from "../../strict.ts";
import { TokenHUD } from "./token-hud.ts";
import { drawingOf, Token } from "./token.ts";

const tokens = new Map<string, Token>();

/** Makes a user's targets exactly these, on this client. */
export function showTargets(user: User, ids: string[]): void {
  for (const token of tokens.values()) {
    const targeted = ids.includes(token.id);
    if (targeted === token.targeted.has(user)) continue;
    token.targeted[targeted ? "add" : "delete"](user);
    user.targets[targeted ? "add" : "delete"](token);
    Hooks.callAll("targetToken", user, token.refresh(), targeted);
  }
}

/** Brings the tokens on the map into line with a scene's documents. */
export function drawTokens(scene: Scene | null): void {
  for (const [id, token] of tokens) {
    if (scene?.tokens.get(id) === token.document) continue;
    token.release();
    token._onHoverOut(new Event("pointerleave"));
    for (const user of token.targeted) user.targets.delete(token);
    drawingOf(token).remove();
    tokens.delete(id);
  }
  for (const document of scene?.tokens ?? []) {
    const token = tokens.get(document.id) ?? new Token(document);
    tokens.set(document.id, token);
    if (!token.refresh().isVisible) token.release();
  }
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

  setTargets(ids: Iterable<string>, { mode = "replace" }: { mode?: "replace" | "acquire" | "release" } = {}): void {
    const given = [...ids];
    const held = this.placeables.filter((token) => token.isTargeted).map((token) => token.id);
    const targets = { replace: given, acquire: [...held, ...given], release: held.filter((id) => !given.includes(id)) };
    showTargets(game.user, targets[mode]);
    game.user.broadcastActivity({ targets: targets[mode] });
  }
}
strictClass(TokenLayer);
