// Keeps the strip on the page, in step with the encounter in view.
import { say, timelineOf, type Timeline } from "../../foundry/index.ts";
import { listenForItemDrops } from "../declare/index.ts";
import { mountBar } from "../ruling/index.ts";
import { eachFrame, listenForTokens, patch, patchList, template, watchFreeSpace } from "../shared/index.ts";
import { listenForControls } from "./actions.ts";
import { stripContext, type LaidCard, type StripContext } from "./context.ts";
import { listenForResizing } from "./resizing.ts";
import { dock, isCollapsed, WIDTH } from "./settings.ts";

type Frame = Record<"isOwn" | "bottom" | "collapsed", boolean> & Record<"left" | "width" | "least" | "most", number>;

const STRIP = template<StripContext & Frame>("strip/strip");
const CARD = template<Omit<LaidCard, "left" | "width">>("strip/card");

/** At a step most cards only move, and those are not rendered again. */
function drawCards(list: Element, cards: readonly LaidCard[]): void {
  const items = cards.map(({ left: _left, width: _width, ...card }) => ({
    key: card.id,
    from: [JSON.stringify(card)],
    html: () => CARD(card),
  }));
  patchList(list, items);
  cards.forEach(({ left, width }, i) =>
    list.children[i]!.setAttribute("style", `translate: ${left}px; width: ${width}px`),
  );
}

export interface Strip {
  redraw(): void;
}

export function makeStrip(): Strip {
  const root = Object.assign(document.createElement("section"), { id: "blow-strip", className: "blow", tabIndex: -1 });
  root.setAttribute("aria-label", say("BLOW.strip.title"));
  const body = root.appendChild(document.createElement("div"));
  const under = root.appendChild(Object.assign(document.createElement("div"), { className: "blow-strip-bar" }));
  const announcer = root.appendChild(Object.assign(document.createElement("p"), { className: "blow-unseen" }));
  announcer.setAttribute("aria-live", "polite");
  announcer.setAttribute("aria-atomic", "true");

  let drawn: Timeline | undefined;
  let width = WIDTH.usual;
  const redraw = eachFrame(() => root, draw);
  const { freeSpace, remeasure } = watchFreeSpace(root, redraw);
  const wantedWidth = listenForResizing(root, () => width, redraw);
  const typedCost = listenForControls(root, () => drawn, redraw);
  listenForTokens(root, () => drawn?.combat);
  const bar = mountBar(under, () => drawn);
  listenForItemDrops(root);

  function mount(bottom: boolean): void {
    const anchor = document.getElementById(bottom ? "ui-bottom" : "ui-top");
    if (!anchor || root.parentElement === anchor) return;
    if (bottom) anchor.prepend(root);
    else anchor.append(root);
    remeasure();
  }

  function draw(): void {
    const timeline = timelineOf(game.combat);
    drawn = timeline?.view.phase === "setup" || dock() === "off" ? undefined : timeline;
    if (!drawn) return root.remove();

    const focused = root.contains(document.activeElement) ? (document.activeElement as HTMLElement) : undefined;
    const [bottom, collapsed] = [dock() === "bottom", isCollapsed()];
    mount(bottom);
    root.classList.toggle("is-bottom", bottom);
    root.classList.toggle("is-collapsed", collapsed);
    const free = freeSpace() ?? { left: 0, width: wantedWidth() };
    width = Math.min(wantedWidth(), free.width);
    const left = Math.round(free.left + (free.width - width) / 2);
    const { context, isOwn, announcement } = stripContext(drawn, { width, collapsed, typed: typedCost() });
    const limits = { least: Math.min(WIDTH.least, width), most: WIDTH.most };
    patch(body, STRIP({ ...context, ...limits, isOwn, bottom, collapsed, left, width }));
    if ("cards" in context) drawCards(body.querySelector("[data-list]")!, context.cards);
    bar.draw();
    under.style.cssText = `left: ${left}px; width: ${width}px`;
    if (announcer.textContent !== announcement) announcer.textContent = announcement;
    // Docking, or a button that has done its work and gone, must not lose a keyboard's place.
    if (focused && !root.contains(document.activeElement)) (focused.isConnected ? focused : root).focus();
  }

  return { redraw };
}
