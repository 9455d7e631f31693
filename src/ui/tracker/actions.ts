// Clicks, changes and keys in the tracker's header and rows.
import { saveFight, send, timelineOf, type Timeline } from "../../foundry/index.ts";
import { openBoard } from "../board/index.ts";
import { openChart } from "../chart/index.ts";
import { openDeclare } from "../declare/index.ts";
import { openHistory } from "../history/index.ts";
import { openRoster } from "../roster/index.ts";
import { openEventMenu, openOut } from "../ruling/index.ts";
import { combatantsOf, listenForActions, type Actions } from "../shared/index.ts";
import { MORE_ROWS } from "./drawn-range.ts";
import type { Contents } from "./contents.ts";
import { FightMenu, worldsRules } from "./fight-menu.ts";
import { ping, toggleDefeated, toggleHidden } from "./row-tools.ts";

interface Press {
  contents: Contents;
  timeline: Timeline;
  combat: Combat.Implementation;
  /** Of the row that it is in. */
  events: string[];
  who: string[];
}

const showMore =
  (where: "earlier" | "later" | "idle") =>
  ({ contents }: Press): void => {
    contents.drawnRange[where] += MORE_ROWS;
    contents.draw();
  };

const ACTIONS: Actions<Press> = {
  setup: ({ combat }) => openRoster(combat),
  declare: ({ combat }) => openDeclare(combat),
  board: ({ combat }) => openBoard(combat),
  chart: ({ combat }) => openChart(combat),
  history: ({ combat }) => openHistory(combat),
  fightMenu: ({ timeline, button }) => new FightMenu(timeline).open(button),
  refresh({ combat, timeline: { variant } }) {
    const rules = variant && worldsRules(variant);
    return rules && send(combat, { type: "timeline", rules });
  },
  toMarker: ({ contents }) => contents.autoScroll.reveal(),
  earlier: showMore("earlier"),
  later: showMore("later"),
  idle: showMore("idle"),
  toggleStack({ contents, events }) {
    const { opened } = contents.drawnRange;
    const wasOpen = events.some((id) => opened.has(id));
    for (const id of events) opened[wasOpen ? "delete" : "add"](id);
    contents.draw();
  },
  allConditions({ contents }) {
    contents.showsAllConditions = !contents.showsAllConditions;
    contents.draw();
  },
  rowMenu({ timeline, events, who, button }) {
    // The tools go when the pointer or the focus leaves, so the menu belongs to the row itself.
    const row = button.closest(".blow-row")!.querySelector<HTMLElement>(".blow-row-main")!;
    return events.length ? openEventMenu(timeline, events, row) : openOut(timeline, row, who);
  },
  actNow: ({ combat, events: [event] }) => send(combat, { type: "act", event }),
  hide: ({ combat, who }) => toggleHidden(combat, combatantsOf(combat, who)),
  defeat: ({ combat, who }) => toggleDefeated(combat, combatantsOf(combat, who)),
  ping: ({ combat, who }) => ping(combatantsOf(combat, who)),
};

function onKey(root: HTMLElement, event: KeyboardEvent): void {
  const target = event.target as HTMLElement;
  const row = target.closest("[data-track-row]");
  if (!row || target.localName === "input" || event.ctrlKey || event.metaKey || event.altKey) return;
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  const menu = event.key.toLowerCase() === "m" && row.querySelector<HTMLElement>('[data-action="rowMenu"]');
  if (!step && !menu) return;
  // Foundry would pan the map too.
  event.preventDefault();
  event.stopPropagation();
  if (menu) return menu.click();
  const rows = [...root.querySelectorAll("[data-track-row]")];
  rows[rows.indexOf(row) + step!]?.querySelector<HTMLElement>(".blow-row-main")?.focus();
}

export function listenForControls(contents: Contents): void {
  const { element, combat } = contents;
  const closest = <E extends HTMLElement>(event: Event, selector: string): E | null =>
    (event.target as Element).closest<E>(selector);
  listenForActions(element, ACTIONS, (button) => {
    const timeline = timelineOf(combat);
    const key = button.closest<HTMLElement>("[data-track-row]")?.dataset.trackRow ?? "";
    return timeline && { contents, timeline, combat, events: [], who: [], ...contents.subjects.get(key) };
  });
  // A fight that cannot be read has no timeline, but can still be exported.
  listenForActions(element, { export: () => saveFight(combat) }, () => ({}));
  element.addEventListener("keydown", (event) => onKey(element, event));
  // Foundry's menu is for one combatant, so a stack or an event with no creature gets ours.
  element.addEventListener("contextmenu", (event) => {
    const menu = closest(event, "[data-track-row]:not(.combatant)")?.querySelector<HTMLElement>(
      '[data-action="rowMenu"]',
    );
    if (!menu) return;
    event.preventDefault();
    menu.click();
  });
}
