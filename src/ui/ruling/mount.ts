import type { Timeline } from "../../foundry/index.ts";
import { patch } from "../shared/index.ts";
import { rulingBar } from "./bar.ts";
import { listenForRulings } from "./bar-actions.ts";

export interface Bar {
  draw(): void;
  unmount(): void;
}

let made = 0;

/** Draws the bar, and the questions above it, into an empty element. While there is no timeline it stays empty. */
export function mountBar(element: HTMLElement, timelineNow: () => Timeline | undefined): Bar {
  const scope = `blow-bar-${++made}`;
  const root = element.appendChild(element.ownerDocument.createElement("div"));
  listenForRulings(root, timelineNow);
  return {
    draw() {
      const timeline = timelineNow();
      patch(root, timeline ? rulingBar(timeline, scope, root.closest(".blow-tracker") ? "narrow" : "wide") : "");
    },
    unmount: () => root.remove(),
  };
}
