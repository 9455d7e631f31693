// One row: the context of `templates/tracker/row.hbs`.
import { findIn, own } from "../../util/index.ts";
import {
  capital,
  DEFAULT_ACTION,
  traitsOf,
  type CreatureView,
  type EventView,
  type FightView,
} from "../../engine/index.ts";
import { say, words, type Timeline } from "../../foundry/index.ts";
import { chipsFor, type Chip } from "../conditions/index.ts";
import { hitsAmong, portraitOf, shortName, stackName, type Portrait } from "../shared/index.ts";
import type { Entry } from "./drawn-range.ts";
import { rowToolsOf, type RowTools } from "./row-tools.ts";

export interface Row extends RowTools {
  key: string;
  /** The ids of its events, as JSON. */
  events?: string;
  classes: string;
  portrait: Portrait;
  name: string;
  /** Its creature, unless it is a stack or has none. */
  who?: string;
  stack?: { open: boolean; count: number };
  icon?: string;
  detail: string;
  why?: string;
  result?: string;
  /** The result had an effect. */
  effective?: boolean;
  warning?: string;
  conditions?: Chip[];
  past?: boolean;
  now?: boolean;
  next?: boolean;
  you?: boolean;
  hidden: boolean;
  bracket?: Entry["bracket"];
  /** It carries its bracket's label. */
  sameMoment?: boolean;
  die?: { value: number; editable: boolean };
  mayRule?: boolean;
  held?: boolean;
  mayAct?: boolean;
}

function iconOf({ kind, action, veiled, who }: EventView): string {
  if (veiled) return "fa-question";
  if (who === null) return "fa-bolt";
  if (kind === "move") return "fa-angles-right";
  if (kind === "recovery") return "fa-heart-pulse";
  const { icon, eventIcon = icon } = traitsOf(kind === "blow" ? (action ?? DEFAULT_ACTION) : action);
  return `fa-${eventIcon}`;
}

/** The room for a target's name on a row of one line. */
const TARGET_EMS = 6.5;

/** "Moves, then Arrow 2 of 2 → Lizard man 1" */
function detailOf(event: EventView, { creatures, page }: FightView, aimed: boolean, brief = false): string {
  const { kind, nth, of = 1, from } = event;
  let deed = words.timedDeed(event, page.rules);
  if (kind === "blow" && nth && of > 1) deed = say("BLOW.tracker.nth", { deed, nth, of });
  if (kind === "blow" && from && !traitsOf(event.action).charges) deed = say("BLOW.tracker.movesFirst", { deed });
  const target = aimed && findIn(creatures, event.target)?.name;
  return target
    ? say("BLOW.words.aimed", { deed, target: brief ? shortName(creatures, target, TARGET_EMS) : target })
    : deed;
}

function resultOf(events: readonly EventView[]): string {
  if (events.length > 1 && !events[0]!.lost) return hitsAmong(events);
  return [...new Set(events.map((event) => words.result(event)))].join(", ");
}

/** A creature's own die stands beside its first event. */
function dieOf({ page, gm }: FightView, { who, nth = 1, begin, round }: EventView): Row["die"] {
  const first = nth === 1 && !begin && round === page.number;
  const value = page.rules.dice?.by === "combatant" && who && first ? own(page.dice, who) : undefined;
  return value === undefined ? undefined : { value, editable: gm };
}

const classes = (flags: Record<string, unknown>): string =>
  Object.keys(flags)
    .filter((name) => flags[name])
    .map((name) => `is-${name}`)
    .join(" ");

export function eventRow(timeline: Timeline, { key, events, open, member, bracket }: Entry, next: boolean): Row {
  const { view } = timeline;
  const current = events.find(({ state }) => state === "now");
  const event = current ?? events.find(({ state }) => state === "coming") ?? events[0]!;
  const { state, mine, kind } = event;
  const creature = findIn(view.creatures, event.who);
  const ids = [...new Set(events.flatMap(({ who }) => who ?? []))];
  const stacked = events.length > 1;
  const past = state === "played";
  const now = !!current && !open;
  const you = mine && (now || event.id === view.you?.event.id);
  const inTurn = stacked && now && events.filter((each) => each.state === "now").length === 1;
  const aimed = inTurn || events.every(({ target }) => target === event.target);
  const deed = past ? words.deed(event) : detailOf(event, view, aimed, !now);
  const result = resultOf(events);
  const name = (stacked && stackName(creature)) || words.who(event, view.creatures);
  // The tooltip also has what the row leaves out or cuts short.
  const said = say("BLOW.history.event", { who: name, deed: detailOf(event, view, aimed) });
  const why = [said, result, event.why && capital(words.reason(event.why))];
  return {
    ...rowToolsOf(timeline, ids, !past),
    key,
    events: JSON.stringify(events.map(({ id }) => id)),
    classes: classes({ past, lost: state === "lost", now, you, member, magic: kind === "begin" || kind === "effect" }),
    portrait: portraitOf(timeline, event.who, events.length),
    name,
    who: stacked ? undefined : creature?.id,
    stack: stacked ? { open: !!open, count: events.length } : undefined,
    icon: past ? undefined : iconOf(event),
    detail: inTurn ? say("BLOW.history.event", { who: creature!.name, deed }) : deed,
    why: why.filter(Boolean).join(". "),
    result,
    conditions: past ? undefined : chipsFor(timeline, ids),
    effective: events.some(({ hit }) => hit),
    warning: events.some(({ targetOut }) => targetOut) ? say("BLOW.tracker.targetOut") : undefined,
    ...{ past, now, next, you, bracket },
    hidden: !!creature?.hidden || events.some(({ secret }) => secret),
    die: stacked || past ? undefined : dieOf(view, event),
    // A player's menu is where a cost is paid out of turn.
    mayRule: view.gm || (mine && !!event.costs && !past),
    held: state === "held",
    mayAct: state === "held" && !stacked && (view.gm || mine),
  };
}

export function idleRow(timeline: Timeline, key: string, { id, name, out, hidden }: CreatureView): Row {
  const conditions = chipsFor(timeline, [id]);
  return {
    ...rowToolsOf(timeline, [id], true),
    key,
    classes: "is-idle",
    portrait: portraitOf(timeline, id),
    name,
    who: id,
    detail: "",
    result: conditions.some(({ label }) => label === words.out(out)) ? "" : words.out(out),
    conditions,
    mayRule: timeline.view.gm,
    hidden,
  };
}
