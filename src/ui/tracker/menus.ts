// Our entries in the tracker's two context menus. Foundry builds each menu once, so every entry looks again when it opens.
import { findIn } from "../../util/index.ts";
import type { CreatureView } from "../../engine/index.ts";
import {
  guarded,
  hideEntries,
  menuEntry,
  problemOf,
  saveFight,
  send,
  timelineOf,
  type Timeline,
} from "../../foundry/index.ts";
import { loadPlay, loadSetup, type Play } from "../scripts.ts";
import type { Tracker } from "./native.ts";

type Entries = ContextMenu.Entry<HTMLElement>[];
type Item<T> = [name: string, icon: string, offered: (subject: T) => unknown, run: (subject: T, play: Play) => unknown];

declare module "fvtt-types/configuration" {
  namespace Hooks {
    interface HookConfig {
      getCombatContextOptions: (app: Tracker, entries: Entries) => void;
      getCombatantContextOptions: (app: Tracker, entries: Entries) => void;
      getCombatTrackerContextOptions: (app: Tracker, entries: Entries) => void;
    }
  }
}

const ENCOUNTER: Item<Combat.Implementation>[] = [
  ["use", "fa-timeline", (c) => !timelineOf(c) && !problemOf(c), async (c) => (await loadSetup()).chooseRules(c)],
  ["roster", "fa-users", timelineOf, (c, play) => play.openRoster(c)],
  ["board", "fa-table-cells", timelineOf, (c, play) => play.openBoard(c)],
  [
    "chart",
    "fa-ruler-horizontal",
    (c) => timelineOf(c)?.view.page.rules.clock.continuous,
    (c, play) => play.openChart(c),
  ],
  ["history", "fa-book-open", timelineOf, (c, play) => play.openHistory(c)],
  ["export", "fa-file-export", (c) => timelineOf(c) ?? problemOf(c), saveFight],
  ["import", "fa-file-import", (c) => !problemOf(c), (c, play) => play.chooseFile(c)],
];

type Chosen = Timeline & CreatureView & { row: HTMLElement };

const CREATURE: Item<Chosen>[] = [
  [
    "declare",
    "fa-scroll",
    ({ view, mine }) => view.gm || mine,
    ({ combat, id }, play) => play.openDeclare(combat, [id]),
  ],
  ["stats", "fa-sliders", ({ view }) => view.gm, ({ combat, id }, play) => play.openRoster(combat, id)],
  [
    "blow",
    "fa-plus",
    ({ view, out }) => view.gm && out === undefined,
    (it, play) => play.openAddEvent(it, it.row, { who: it.id }),
  ],
  [
    "out",
    "fa-moon",
    ({ view, out }) => view.gm && out === undefined,
    ({ combat, id }) => send(combat, { type: "out", who: [id] }),
  ],
  [
    "in",
    "fa-sun",
    ({ view, out }) => view.gm && out !== undefined,
    ({ combat, id }) => send(combat, { type: "in", who: [id] }),
  ],
];

/** Foundry's initiative has no part in a timeline. Foundry 14 renamed the last two. */
export const INITIATIVE_LABELS = [
  "COMBAT.InitiativeReset",
  ...["Reroll", "Clear"].flatMap((name) => [`COMBAT.Combatant${name}`, `COMBATANT.ACTIONS.${name}`]),
];
const extended = new WeakSet<Entries>();

function extend<T>(app: Tracker, entries: Entries, items: Item<T>[], find: (row: HTMLElement) => T | undefined): void {
  if (extended.has(entries)) return;
  extended.add(entries);
  hideEntries(entries, INITIATIVE_LABELS, () => !!timelineOf(app.viewed));
  for (const [name, icon, offered, run] of items) {
    const using = (row: HTMLElement, use: (subject: T) => unknown): unknown => {
      const subject = find(row);
      return subject && use(subject);
    };
    entries.push(
      menuEntry({
        label: `BLOW.tracker.menu.${name}`,
        icon: `fa-solid ${icon}`,
        visible: (row) => !!using(row, offered),
        onClick: (row) => guarded("a menu entry failed", () => using(row, async (it) => run(it, await loadPlay()))),
      }),
    );
  }
}

function extendCreatureMenu(app: Tracker, entries: Entries): void {
  extend(app, entries, CREATURE, (row) => {
    const timeline = timelineOf(app.viewed);
    const creature = timeline && findIn(timeline.view.creatures, row.dataset.combatantId);
    return creature && { ...timeline, ...creature, row };
  });
}

export function registerMenus(): void {
  Hooks.on("getCombatContextOptions", (app, entries) =>
    extend(app, entries, ENCOUNTER, () => (game.user.isGM && app.viewed) || undefined),
  );
  // Foundry's documentation gives one name for this hook, and modules in use give the other.
  Hooks.on("getCombatantContextOptions", extendCreatureMenu);
  Hooks.on("getCombatTrackerContextOptions", extendCreatureMenu);
}
