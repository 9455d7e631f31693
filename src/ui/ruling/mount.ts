// The bar in its places: under the strip, at the tracker's foot, and in the board and the chart.
import { draftsChanged, stripSettingsChanged, timelineOf, type Timeline } from "../../foundry/index.ts";
import { ownStop } from "../../engine/index.ts";
import { listenForDice, sectionChanged } from "../declare/index.ts";
import {
  barHolder,
  dropOffer,
  eachFrame,
  focusOn,
  keepingFocus,
  keyboardIn,
  listenForActions,
  patch,
  setState,
  takeOffer,
  template,
  type Actions,
} from "../shared/index.ts";
import { barContext, type BarContext, type Texts } from "./bar.ts";
import { BAR_ACTIONS, listenForDrafts, type Press } from "./bar-actions.ts";
import { openBarMenu } from "./bar-menu.ts";

export interface Bar {
  draw(): void;
  unmount(): void;
}

const BAR = template<BarContext>("ruling/bar");
const BRIGHT = ".is-primary";
/** While a player's panel is open, their bar has no bright button. */
const PANEL = ".blow-panel [type=radio]:checked";

/** The bars that are on a page, each with the way to draw it again. */
const shown = new Map<HTMLElement, () => void>();
let made = 0;
/** The keyboard was on Begin Combat, which Foundry has taken away. */
let wantsFocus = false;

const stopOf = ({ view }: Timeline): string => `${view.phase} ${view.page.number} ${ownStop(view)[0]?.id}`;

/** Draws the bar, with its question, into an empty element. While there is no timeline it stays empty. */
export function mountBar(element: HTMLElement, timelineNow: () => Timeline | undefined): Bar {
  const scope = `blow-bar-${++made}`;
  const root = element.appendChild(element.ownerDocument.createElement("div"));
  const find = (selector: string): HTMLElement | null => root.querySelector(selector);
  const redraw = eachFrame(() => root, draw);
  let drawnStop: string | undefined;
  let question: string | undefined;

  function draw(): void {
    const timeline = timelineNow();
    const context = timeline && barContext(timeline, scope, question);
    const { activeElement: focused, body } = root.ownerDocument;
    const action = focused?.getAttribute("data-action");
    const keyboard = keyboardIn(body);
    const wasOnBright = keyboard && keyboard === find(BRIGHT);
    const followsBright = wasOnBright || keyboard?.contains(root) || (wantsFocus && timeline?.view.phase !== "setup");
    drawnStop = timeline && stopOf(timeline);
    const places = (): (HTMLElement | null)[] => [
      find(".blow-offer button"),
      find(BRIGHT),
      find("button:enabled"),
      barHolder(),
    ];
    keepingFocus(root, () => patch(root, context ? BAR(context) : ""), places);
    for (const slot of root.querySelectorAll<HTMLElement>("[data-text]"))
      setState(slot, { text: context?.texts?.[slot.dataset.text as keyof Texts] ?? "" });
    for (const each of shown.keys()) if (!each.isConnected) shown.delete(each);
    shown.set(root, redraw);
    // Patching may turn the button that was pressed or clicked into another, which Enter or Space would then press unseen.
    const isAnother = root.contains(focused) && focused?.getAttribute("data-action") !== action;
    const usual = (): HTMLElement | null =>
      find(BRIGHT) ?? (timeline?.view.phase === "declare" ? document.querySelector(PANEL) : null);
    const bright = (followsBright || isAnother) && usual();
    if (!bright) return;
    wantsFocus = false;
    bright.focus({ preventScroll: true });
  }

  const actions: Actions<Omit<Press, "button">> = {
    ...BAR_ACTIONS,
    menu: ({ timeline, anchor }) => openBarMenu(timeline, anchor),
    takeOffer: ({ timeline, button }) => takeOffer(timeline, button.dataset.offer!, Number(button.value)),
    dropOffer: ({ timeline, button }) => dropOffer(timeline, button.dataset.offer!),
    laterOffer({ button }) {
      question = button.dataset.offer;
      redraw();
    },
  };
  const latest = (): Timeline | undefined => timelineOf(timelineNow()?.combat);
  listenForActions(root, actions, (anchor) => {
    const timeline = latest();
    // A button that was drawn for an earlier stop must not end this one.
    const isLate = timeline && "steps" in anchor.dataset && stopOf(timeline) !== drawnStop;
    return timeline && !isLate ? { timeline, anchor } : undefined;
  });
  listenForDrafts(root, latest);
  listenForDice(root, latest);
  return {
    draw,
    unmount() {
      shown.delete(root);
      root.remove();
    },
  };
}

/** A part of the bar: in the window that has the keyboard, or else under the strip or in the tracker. */
function inBar(selector: string): HTMLElement | undefined {
  const roots = [...shown.keys()].filter((root) => root.isConnected);
  const rank = (root: HTMLElement): number =>
    root.closest(".blow-round-window:focus-within") ? 0 : root.closest(".blow-round-window") ? 2 : 1;
  const ranked = roots.sort((a, b) => rank(a) - rank(b));
  return ranked.flatMap((root) => root.querySelector<HTMLElement>(selector) ?? []).at(0);
}

function revealed(element: HTMLElement): HTMLElement {
  if (element.closest("#sidebar")) ui.combat?.activate();
  return element;
}

/** Gives the keyboard to the open question, or else to the bright button. False if there is no bar. */
export function focusBar(): boolean {
  const usual = inBar(".blow-offer button") ?? inBar(BRIGHT) ?? document.querySelector<HTMLElement>(PANEL);
  const first = usual ?? inBar("button:enabled") ?? barHolder();
  if (first) focusOn(revealed(first));
  return !!first;
}

/** False if there is no bar. */
export function openMenu(timeline: Timeline): unknown {
  const anchor = inBar("[data-action=menu]");
  return !!anchor && openBarMenu(timeline, revealed(anchor));
}

export function registerBar(): void {
  for (const signal of [draftsChanged, sectionChanged, stripSettingsChanged])
    signal.listen(() => shown.forEach((redraw) => redraw()));
  Hooks.on("combatStart", (combat) => {
    wantsFocus = !!timelineOf(combat) && !!keyboardIn(document.body)?.closest(".combat-controls");
  });
}
