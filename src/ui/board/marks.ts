// One column's marks, and the spans that join them.
import { groupBy, own } from "../../util/index.ts";
import { plus, traitsOf, type ConditionView, type EventView } from "../../engine/index.ts";
import { say, words } from "../../foundry/index.ts";
import { spanText } from "../conditions/index.ts";
import { canMove, hadEffect, isCasting, markOf, stateOf, type Drawing } from "../round/index.ts";
import { shapeOf, template } from "../shared/index.ts";
import type { Column, GridPlace } from "./columns.ts";
import { isAsDeclared } from "./outcome.ts";
import type { Rows } from "./rows.ts";

function deedOf(event: EventView): string {
  if (event.who === null) return event.label ?? words.deed(event);
  // The heading and the landing name the spell.
  return event.kind === "begin" && traitsOf(event.action).spell ? say("BLOW.board.begins") : words.deed(event);
}

/** `namesTarget` is for a column whose heading cannot name one target for all its results. */
function markContext(drawing: Drawing, event: EventView, namesTarget: boolean) {
  const { page, ruling } = drawing;
  const { creatures } = drawing.timeline.view;
  const state = stateOf(drawing, event);
  const status = state === "now" || state === "held" ? say(`BLOW.board.state.${state}`) : undefined;
  const shown = {
    deed: namesTarget && event.hit !== undefined ? words.aimed(event, creatures) : deedOf(event),
    result: words.outcomes(event, creatures),
    status: event.targetOut && ruling && state === "now" ? say("BLOW.board.targetOut") : status,
    repeats: event.every && words.timedDeed(event, page.rules),
    when: event.round > page.number && words.time(event, page.rules, page.number),
  };
  const owner = event.who !== null && `${words.who(event, creatures)}:`;
  return {
    ...markOf(drawing, [event], [owner, ...Object.values(shown)]),
    ...shown,
    state,
    magic: isCasting(event),
    effective: hadEffect(event),
    secret: event.secret,
    movable: ruling && canMove(event),
  };
}

/** From the row where it starts to the top of the row where it ends. */
function conditionSpan({ page }: Drawing, rows: Rows, condition: ConditionView) {
  const { from, until, early } = condition;
  const ending = until?.round === page.number;
  const bottom = rows.times.length + 1;
  const first = from.round < page.number ? 1 : Math.min(rows.from(from), bottom - 1);
  const last = ending && (early ?? !page.rules.endsWithRound) ? rows.from(until) : bottom;
  return {
    first,
    last: Math.max(first + 1, last),
    ending,
    label: words.condition(condition),
    said: spanText(page, condition),
  };
}

const COLUMN = template<GridPlace & ReturnType<typeof columnContext>>("board/column");

export const columnHtml = (drawing: Drawing, rows: Rows, column: Column, place: GridPlace): string =>
  COLUMN({ ...place, ...columnContext(drawing, rows, column) });

function columnContext(drawing: Drawing, rows: Rows, { creature, side, events, conditions = [] }: Column) {
  const namesTargets = !!creature && !isAsDeclared(events, own(drawing.page.declared, creature.id));
  const cells = new Map<number, (ReturnType<typeof markContext> | { setsOff: string })[]>(
    [...groupBy(events, (event) => rows.of(event))].map(([row, like]) => [
      row,
      like.map((event) => markContext(drawing, event, namesTargets)),
    ]),
  );
  const spans = events.flatMap((event) => {
    const [first, last] = [event.from && rows.of(event.from), rows.of(event)];
    if (!event.from || first === undefined || first >= last) return [];
    const magic = event.kind === "effect";
    if (!magic && first > 0 && !cells.has(first)) {
      const units = event.round === event.from.round ? plus(event.time, -Number(event.from.time)) : undefined;
      const key = traitsOf(event.action).charges ? "BLOW.board.charges" : "BLOW.board.moves";
      cells.set(first, [{ setsOff: units ? say(key, { units }) : say("BLOW.deed.move") }]);
    }
    return { first: Math.max(1, first), last, magic, earlier: first === 0, lost: event.state === "lost" };
  });
  return {
    name: creature?.name ?? say("BLOW.board.others"),
    shape: side ? shapeOf(drawing.timeline.view, creature?.id ?? null) : "thing",
    spans,
    conditions: conditions.map((condition, track) => ({ ...conditionSpan(drawing, rows, condition), track })),
    cells: [...cells].sort(([a], [b]) => a - b).map(([row, marks]) => ({ row, marks })),
  };
}
