import { classFor } from "../../documents/document.ts";
import type { TokenDocument } from "../../documents/token.ts";
import { Hooks } from "../../hooks.ts";
import { runtime } from "../../runtime.ts";
import { followPointer } from "../dom.ts";
import { canvas } from "./canvas.ts";
import { Token } from "./token.ts";

/** A copy that follows the pointer. It has the id of the token that it copies. */
function previewOf(token: Token): Token {
  const document = new (classFor("Token"))(token.document.toObject(), { parent: token.scene }) as TokenDocument;
  const preview = new Token(document, token);
  if (runtime.switches.previewsFireHooks) Hooks.callAll("drawToken", preview);
  return preview;
}

/** Drags a token, and with it the others that are selected if it is. */
export function dragToken(token: Token, start: PointerEvent): void {
  const { grid } = canvas;
  if (start.button !== 0 || !token.isOwner || !grid) return;
  const space = grid.isGridless ? 1 : grid.size;
  const snap = (pixels: number): number => Math.round(pixels / space) * space;
  const dragged = token.controlled ? token.layer.controlled : [token];
  const previews = new Map<Token, Token>();
  let [dx, dy] = [0, 0];

  const follow = (byX: number, byY: number): void => {
    [dx, dy] = [snap(byX / canvas.stage.scale.x), snap(byY / canvas.stage.scale.x)];
    if (!dx && !dy && !previews.size) return;
    for (const each of dragged) {
      const preview = previews.get(each) ?? previewOf(each);
      previews.set(each, preview);
      const place = { x: each.x + dx, y: each.y + dy };
      preview.document.updateSource(place);
      Object.assign(preview, place).refresh();
    }
  };
  const drop = (): void => {
    for (const preview of previews.values()) preview.destroy();
    if (!dx && !dy) return;
    for (const { document } of dragged) {
      const { x, y } = document;
      const half = { x: x + snap(dx / 2), y: y + snap(dy / 2), checkpoint: true };
      const splits = runtime.switches.dragArrivesInParts && Math.max(Math.abs(dx), Math.abs(dy)) > space;
      void document.move([...(splits ? [half] : []), { x: x + dx, y: y + dy }], { method: "dragging" });
    }
  };
  followPointer(start, follow, drop);
}
