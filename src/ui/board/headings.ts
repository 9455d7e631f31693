// What stands above the board's columns: each side with its die, and each creature with its declaration.
import {
  capital,
  outAtEnd,
  reasonCode,
  tookPart,
  traitsOf,
  unitOf,
  type Declaration,
  type EventView,
} from "../../engine/index.ts";
import { findIn, groupBy, own } from "../../util/index.ts";
import { say, words } from "../../foundry/index.ts";
import { part, type Drawing } from "../round/index.ts";
import { portraitOf, shortName, template, type ListItem } from "../shared/index.ts";
import type { Column, GridPlace } from "./columns.ts";
import { isAsDeclared, outcomeOf } from "./outcome.ts";

/** The squares of a three-by-three grid that hold a die's pips. */
const PIPS = [[5], [3, 7], [3, 5, 7], [1, 3, 7, 9], [1, 3, 5, 7, 9], [1, 3, 4, 6, 7, 9]];

function dieOf({ page, timeline }: Drawing, key: string | undefined) {
  const value = key === undefined ? undefined : own(page.number === 0 ? timeline.view.surprise : page.dice, key);
  if (value === undefined) return undefined;
  const pips = page.rules.dice?.faces === 6 ? PIPS[value - 1] : undefined;
  return { value, pips: pips?.map((square) => `${Math.ceil(square / 3)} / ${((square - 1) % 3) + 1}`) };
}

/** "Cast Sleep", "Move, dagger", "Bow ×2", "3 attacks" */
function declaredText(declared: Declaration | undefined, events: readonly EventView[]): string {
  const blow = events.find(({ kind, veiled }) => kind === "blow" && !veiled);
  const action = declared?.action ?? blow?.action;
  if (action === undefined) return "";
  const { strikes, special, unnamed } = traitsOf(action);
  if (!strikes)
    return capital(say(`BLOW.board.declared.${action}`, { what: words.what({ action, label: declared?.label }) }));
  if (special) return words.what({ action });
  const count = blow?.of ?? 1;
  const routine = events.some((each) => each.kind === "blow" && each.label !== blow?.label);
  const name = declared?.label ?? declared?.weapon ?? (routine ? undefined : blow?.label);
  const what = name ?? say(unnamed!);
  const blows = count > 1 ? say(`BLOW.board.declared.${name ? "times" : "attacks"}`, { what, count }) : what;
  return declared?.move || blow?.from ? say("BLOW.board.declared.moveFirst", { what: blows }) : capital(blows);
}

function sidesOf(drawing: Drawing, columns: readonly Column[], blank: boolean) {
  const bySide = drawing.page.rules.dice?.by === "side" || drawing.page.number === 0;
  return [...groupBy(columns, ({ side }) => side?.id).values()].map((members) => {
    const { side } = members[0]!;
    return {
      count: members.length,
      name: side ? words.side(side) : say("BLOW.board.others"),
      shape: side ? (side.friendly ? "friend" : "foe") : "thing",
      die: bySide && !blank && dieOf(drawing, side?.id),
      emptyDie: bySide && blank,
    };
  });
}

/** The width for a name, over up to three lines, and for a target's name, on one. */
const EMS = { name: 10, target: 6.5, narrowTarget: 4.6 };

function headingOf(drawing: Drawing, { creature, events }: Column, narrow: boolean) {
  if (!creature) return {};
  const { timeline, page } = drawing;
  const { creatures, phase } = timeline.view;
  const acts = tookPart(timeline.view, page, creature, events);
  const declared = acts ? own(page.declared, creature.id) : undefined;
  const text = acts ? declaredText(declared, events) : "";
  const asDeclared = isAsDeclared(events, declared);
  const target = asDeclared ? findIn(creatures, declared?.target)?.name : undefined;
  const live = page.number === timeline.view.page.number;
  const reason = live ? creature.out : outAtEnd(page, creature.id);
  const out = words.out(reason);
  const portrait = portraitOf(timeline, creature.id);
  return {
    creature,
    name: shortName(creatures, creature.name, EMS.name),
    portrait: { ...portrait, out: live ? portrait.out : reason !== undefined },
    declared: text,
    target: target && shortName(creatures, target, narrow ? EMS.narrowTarget : EMS.target),
    outcome: outcomeOf(events, out, asDeclared ? undefined : creatures),
    ready: live && phase === "declare" && creature.ready,
    whole: target ? say("BLOW.words.aimed", { deed: text, target }) : text,
    secret: declared?.secret,
    die: page.rules.dice?.by === "combatant" && page.number > 0 && dieOf(drawing, creature.id),
    out,
    asleep: reasonCode(reason) === "asleep",
  };
}

const HEADING = template<GridPlace & ReturnType<typeof headingOf>>("board/heading");
const SIDES = template<{ unit: string; sides: ReturnType<typeof sidesOf> }>("board/sides");

export const headingHtml = (drawing: Drawing, column: Column, place: GridPlace, narrow: boolean): string =>
  HEADING({ ...place, ...headingOf(drawing, column, narrow) });

export function sidesPart(drawing: Drawing, columns: readonly Column[], blank: boolean): ListItem {
  const context = {
    unit: say(`BLOW.board.unit.${unitOf(drawing.page.rules)}`),
    sides: sidesOf(drawing, columns, blank),
  };
  return part("sides", [JSON.stringify(context)], () => SIDES(context));
}
