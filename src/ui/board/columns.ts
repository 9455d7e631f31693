// The board's columns: one for each creature, by side, and one for events with no creature.
import type { ConditionView, CreatureView, EventView, SideView } from "../../engine/index.ts";
import { findIn, groupBy, range } from "../../util/index.ts";
import { conditionsOfPage } from "../conditions/index.ts";
import type { Drawing } from "../round/index.ts";

export interface Column {
  key: string;
  /** None for the column of events that have no creature. */
  side?: Pick<SideView, "id" | "name" | "friendly">;
  /** None on a blank board. */
  creature?: CreatureView;
  events: readonly EventView[];
  conditions?: readonly ConditionView[];
}

export function columnsOf({ timeline, page }: Drawing): Column[] {
  const { view } = timeline;
  const conditions = groupBy(conditionsOfPage(timeline, page), ({ who }) => who);
  const events = groupBy(page.events, ({ who }) => who);
  // Those who have left keep their column on the pages where they acted.
  const shown = view.creatures.filter(({ id, left }) => !left || events.has(id));
  const bySide = groupBy(shown, ({ side }) => side);
  const gone = [...bySide.keys()].filter((id) => !findIn(view.sides, id)).map((id) => ({ id, friendly: false }));
  const columns = [...view.sides, ...gone].flatMap((side) =>
    (bySide.get(side.id) ?? []).map((creature): Column => ({
      key: `creature ${creature.id}`,
      side,
      creature,
      events: events.get(creature.id) ?? [],
      conditions: conditions.get(creature.id),
    })),
  );
  const others = { key: "others", events: events.get(null) ?? [], conditions: conditions.get(null) };
  return others.events.length || others.conditions ? [...columns, others] : columns;
}

export function blankColumns(): Column[] {
  return [
    { id: "party", friendly: true },
    { id: "foes", friendly: false },
  ].flatMap((side) => range(6).map((i) => ({ key: `${side.id} ${i}`, side, events: [] })));
}

/** With more columns than fit a laptop's screen at their full width, they are narrow. */
export const MOST_WIDE_COLUMNS = 13;

/** Where a column stands in the grid, and whether it is the first of its side. */
export type GridPlace = { column: number; opens: boolean };
