// Keeps the strip on the page, in step with the encounter in view.
import { MODULE_ID, notify, say, setting, STRIP_WIDTH, timelineOf, words, type Timeline } from "../../foundry/index.ts";
import { textWidth } from "../../util/index.ts";
import { nearEnd } from "../conditions/index.ts";
import { listenForItemDrops } from "../declare/index.ts";
import { mountBar } from "../ruling/index.ts";
import {
  eachFrame,
  keepingFocus,
  listenForActions,
  listenForTokens,
  patchFrom,
  patchList,
  setState,
  template,
  watchFreeSpace,
  type Actions,
  type State,
} from "../shared/index.ts";
import { declaringCards, roundCards } from "./cards.ts";
import { castingOf } from "./casting.ts";
import { layOut } from "./layout.ts";
import { listenForResizing } from "./resizing.ts";
import { ownStatus } from "./you.ts";

const FRAME = template<{ bottom: boolean; collapsed: boolean; most: number }>("strip/strip");

/** The strip's border and padding, on both sides together. */
const EDGES = 18;
const BUTTON = 22;

const ACTIONS: Actions = {
  collapse: toggleStrip,
  dock: () => game.settings.set(MODULE_ID, "stripDock", setting("stripDock") === "top" ? "bottom" : "top"),
  async off() {
    await game.settings.set(MODULE_ID, "stripDock", "off");
    notify("info", say("BLOW.strip.turnedOff"));
  },
};

/** Draws the cards, and sets the state of the frame's other parts. Returns what a screen reader should say. */
function drawTimeline(panel: HTMLElement, timeline: Timeline, width: number): string {
  const { view } = timeline;
  const show = (part: string, state: State): void => setState(panel.querySelector(`.blow-strip-${part}`)!, state);
  const you = ownStatus(view);
  const clear = width - (you ? textWidth(you.text, 13) + 34 : 0);
  // Collapsed, the cards share their line with all the rest.
  const room = setting("stripCollapsed") ? clear - BUTTON : width;
  const layout = view.phase === "play" ? layOut(view, room) : undefined;
  const { items, more, said } = layout ? roundCards(timeline, layout, clear) : declaringCards(timeline, room);
  const casting = layout && castingOf(view, layout, room);
  const ending = nearEnd(timeline);
  const round = words.round(view.page.number);

  patchList(panel.querySelector("[data-list]")!, items);
  show("round", { text: round, "data-surprise": view.page.number === 0 });
  show("you", { text: you?.text ?? "", "data-tone": you?.tone });
  show("more", { text: more.count ? `+${more.count}` : "", style: `translate: ${more.left}px` });
  show("ending", { text: ending ?? "" });
  show("span", {
    text: casting?.text ?? "",
    style: casting && `--blow-from: ${casting.left}px; flex-basis: ${casting.width}px`,
    "data-tooltip-text": casting?.said,
  });
  setState(panel, { "data-due": you?.tone === "due" });
  return [round, said, you?.text].filter(Boolean).join(". ");
}

export function makeStrip(): { redraw(): void } {
  const root = Object.assign(document.createElement("section"), { id: "blow-strip", className: "blow", tabIndex: -1 });
  const add = (parent: HTMLElement, className: string): HTMLElement =>
    parent.appendChild(Object.assign(document.createElement("div"), { className }));
  const panel = add(root, "blow-strip-panel");
  const frame = add(panel, "blow-strip-frame");
  const announcer = add(root, "blow-unseen");
  setState(root, { "aria-label": say("BLOW.strip.title") });
  setState(announcer, { "aria-live": "polite", "aria-atomic": true });

  let drawn: Timeline | undefined;
  let width: number = STRIP_WIDTH.default;
  const redraw = eachFrame(
    () => root,
    () => keepingFocus(root, draw, () => [root]),
  );
  const { freeSpace, remeasure } = watchFreeSpace(root, redraw);
  const wantedWidth = listenForResizing(root, () => width, redraw);
  const bar = mountBar(add(panel, "blow-strip-bar"), () => drawn);
  listenForActions(root, ACTIONS, () => ({}));
  listenForTokens(root, () => drawn?.combat);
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
    drawn = timeline?.view.phase === "setup" || setting("stripDock") === "off" ? undefined : timeline;
    if (!drawn) return root.remove();

    const [bottom, collapsed] = [setting("stripDock") === "bottom", setting("stripCollapsed")];
    mount(bottom);
    root.classList.toggle("is-bottom", bottom);
    root.classList.toggle("is-collapsed", collapsed);
    const free = freeSpace() ?? { left: 0, width: wantedWidth() };
    width = Math.min(wantedWidth(), free.width);
    setState(panel, { style: `left: ${Math.round(free.left + (free.width - width) / 2)}px; width: ${width}px` });
    patchFrom(frame, [bottom, collapsed], () => FRAME({ bottom, collapsed, most: STRIP_WIDTH.max }));
    setState(frame.lastElementChild!, { "aria-valuemin": Math.min(STRIP_WIDTH.min, width), "aria-valuenow": width });
    setState(announcer, { text: drawTimeline(panel, drawn, width - EDGES) });
    bar.draw();
  }

  return { redraw };
}

/** Collapses or expands the strip. One that was turned off comes back. */
export async function toggleStrip(): Promise<void> {
  const off = setting("stripDock") === "off";
  await game.settings.set(MODULE_ID, "stripCollapsed", !off && !setting("stripCollapsed"));
  if (off) await game.settings.set(MODULE_ID, "stripDock", "top");
}
