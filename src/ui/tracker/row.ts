// One row: the context of `templates/tracker/row.hbs`.
import { capital, type CreatureView, type EventView, type FightView } from "../../engine/index.ts";
import { words, type Timeline } from "../../foundry/index.ts";
import { own } from "../../util/index.ts";
import { creaturesIn, portraitOf, stackWords, type StackWords } from "../shared/index.ts";
import type { Entry } from "./drawn-range.ts";
import { rowToolsOf, type RowTools } from "./row-tools.ts";

export interface Row extends RowTools, Partial<StackWords>, Pick<Entry, "key" | "member" | "bracket"> {
  /** Its creature, unless it is a stack or has none. */
  who?: string;
  stack?: { open: boolean };
  idle?: boolean;
  mine?: boolean;
  die?: { value: number; editable: boolean };
  mayRule?: boolean;
  held?: boolean;
  mayAct?: boolean;
}

/** A creature's own die stands beside its first event. */
function dieOf({ page, gm }: FightView, { who, nth = 1, begin, round }: EventView): Row["die"] {
  const first = nth === 1 && !begin && round === page.number;
  const value = page.rules.dice?.by === "combatant" && who && first ? own(page.dice, who) : undefined;
  return value === undefined ? undefined : { value, editable: gm };
}

export function eventRow(timeline: Timeline, { key, events, state, open = false, member, bracket }: Entry): Row {
  const { view } = timeline;
  const event = events[0]!;
  const { mine, why } = event;
  const stacked = events.length > 1;
  const { said, ...shown } = stackWords(timeline, events);
  return {
    ...shown,
    ...rowToolsOf(timeline, creaturesIn(events)),
    ...{ key, member, bracket, mine },
    said: why ? `${said}. ${capital(words.reason(why))}` : said,
    who: stacked ? undefined : (event.who ?? undefined),
    stack: stacked ? { open } : undefined,
    die: stacked ? undefined : dieOf(view, event),
    // A player's menu is where a cost is paid out of turn.
    mayRule: view.gm || (mine && !!event.costs),
    held: state === "held",
    mayAct: state === "held" && !stacked && (view.gm || mine),
  };
}

export function idleRow(timeline: Timeline, key: string, { id, name, out, hidden }: CreatureView): Row {
  return {
    ...rowToolsOf(timeline, [id]),
    ...{ key, name, hidden },
    idle: true,
    portrait: portraitOf(timeline, id),
    who: id,
    result: words.out(out),
    mayRule: timeline.view.gm,
  };
}
