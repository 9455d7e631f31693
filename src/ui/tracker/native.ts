// All that we do to Foundry's own part of the tracker. Parts are found by what they hold, since systems rename them.
import { findIn } from "../../util/index.ts";
import type { FightView } from "../../engine/index.ts";
import { timelineOf } from "../../foundry/index.ts";

export type Tracker = foundry.applications.sidebar.tabs.CombatTracker.Any;

const GM_ONLY = ["previousTurn", "previousRound", "nextRound"].map((name) => `[data-action="${name}"]`).join();

function nativeRows(root: HTMLElement): HTMLElement[] {
  const others = [...root.querySelectorAll(".blow-tracker, .combat-tracker-header")];
  const rows = [...root.querySelectorAll<HTMLElement>("[data-combatant-id]")];
  return rows.filter((row) => !others.some((part) => part.contains(row)));
}

const nativeList = (root: HTMLElement): Element | null | undefined =>
  root.querySelector(".combat-tracker") ?? nativeRows(root)[0]?.closest("[data-application-part]");

/** Puts `element` beside the native list. One that is already there is not moved, which would cost it its scroll and focus. */
export function place(root: HTMLElement, element: HTMLElement, where: "before" | "after"): void {
  const list = nativeList(root);
  list?.classList.add("blow-native-list");
  if (root.contains(element)) return;
  const footer = root.querySelector(".combat-controls");
  if (list) list[where](element);
  else if (footer) footer.before(element);
  else (root.querySelector(".window-content") ?? root).append(element);
}

/** Hiding the list is not enough for a player: what they may not know has to leave the page. */
export function removeSecrets(root: HTMLElement, view: FightView): void {
  if (view.gm) return;
  for (const row of nativeRows(root)) {
    // With no row marked, a hidden creature's turn looks like any other.
    row.classList.remove("active");
    if (findIn(view.creatures, row.dataset.combatantId)) continue;
    if (row.nextSibling?.nodeType === Node.TEXT_NODE) row.nextSibling.remove();
    row.remove();
  }
  // A system's groups name and count their members.
  for (const group of nativeList(root)?.querySelectorAll(":scope > li:not([data-combatant-id])") ?? []) group.remove();
  for (const button of root.querySelectorAll(GM_ONLY)) button.remove();
}

export const mayEndTurn = (view: FightView): boolean => view.now.some((event) => event.mine);

interface Preparing {
  _prepareCombatContext(context: { control?: boolean }, options: object): Promise<unknown>;
}

const following = new WeakSet<Tracker>();

/** Shows End Turn by the player's own view. Foundry would withhold it while a hidden creature acts, which gives that away. */
export function endTurnFollowsView(app: Tracker): void {
  if (following.has(app)) return;
  following.add(app);
  // The method is protected, and subclassing would mean replacing the system's tracker.
  const tracker = app as unknown as Preparing;
  const prepare = tracker._prepareCombatContext.bind(app);
  tracker._prepareCombatContext = async (context, options) => {
    const prepared = await prepare(context, options);
    const view = timelineOf(app.viewed)?.view;
    if (view && !view.gm) context.control = mayEndTurn(view);
    return prepared;
  };
}
