// The ruling bar. Every list in it is cut short, so that a crowd costs no more to draw.
import { findIn, groupBy } from "../../util/index.ts";
import {
  canHit,
  capital,
  engagementAt,
  isAwaited,
  isIn,
  isPulse,
  runOf,
  withFeetOf,
  type EventView,
  type FightView,
} from "../../engine/index.ts";
import { say, words, type Timeline } from "../../foundry/index.ts";
import { conditionLines } from "../conditions/index.ts";
import { counted, offersHtml, portraitOf, shortName, stackName, template } from "../shared/index.ts";
import { canHold, justPlayed, ownStop, restOfMoment, spellsUnderWay, stackOf } from "./current-stop.ts";
import { draftsOf, noteOf, usuallyNoted } from "./drafts.ts";
import { invitation, runTime } from "./movement.ts";
import { retargetedLines, ticksContext } from "./stack.ts";
import { rollOf } from "./system-roll.ts";

const MOST = 3;
const MOST_CUTS = 4;
const CASTER_EMS = 4.6;

/** "Otho, Lizard man ×4 and 2 more" */
export function names(events: readonly Pick<EventView, "id" | "who" | "label">[], { creatures }: FightView): string {
  const groups = [...groupBy(events, ({ id, who }) => stackName(findIn(creatures, who)) ?? id)];
  const list = groups
    .slice(0, MOST)
    .map(([name, [first, ...more]]) => (more.length ? counted(name, more.length + 1) : words.who(first!, creatures)))
    .join(", ");
  const count = groups.slice(MOST).reduce((sum, [, group]) => sum + group.length, 0);
  return count ? say("BLOW.ruling.andMore", { list, count }) : list;
}

/** Where the next blow falls at the cost typed so far, or why that is no cost. */
export function costLine(timeline: Timeline, event: string): string {
  const preview = timeline.previewCost(event, draftsOf(timeline).costs.get(event)?.trim());
  if (!preview.ok) return words.cause(preview.refusal);
  const { rules } = timeline.view.page;
  if (preview.next) return say("BLOW.ruling.nextBlow", { time: words.time(preview.next, rules) });
  return rules.clock.down ? say("BLOW.ruling.noMoreBlows") : "";
}

function runContext(view: FightView) {
  const time = runTime(view);
  const seconds = [...new Set(runOf(view).map((pulse) => pulse.time))];
  return time && { time: capital(time), cuts: seconds.slice(0, -1).slice(0, MOST_CUTS) };
}

/** A player has these on every turn. The GM, who can declare anew, has Engage for a lone mover. */
function engagementContext(view: FightView, event: EventView) {
  const { engages, disengages } = engagementAt(view, event);
  if (view.gm) return engages && isPulse(event) && !event.targetOut && { engages };
  return (engages || disengages) && { engages, disengages };
}

function invitedContext(timeline: Timeline) {
  const movers = invitation(timeline)?.movers.map((mover) => ({ ...mover, id: mover.who })) ?? [];
  return [...groupBy(movers, ({ feet }) => feet)].slice(0, MOST).map(([feet, group]) => ({
    who: names(group, timeline.view),
    deed: say("BLOW.ruling.mayMove", { feet }),
  }));
}

function stopContext(timeline: Timeline, stop: readonly EventView[]) {
  const { view } = timeline;
  const [event] = stop;
  if (!event) return undefined;
  const several = stop.length > 1;
  const target = findIn(view.creatures, event.target);
  const others = view.gm && !several ? restOfMoment(view).filter(({ id }) => id !== event.id) : [];
  const stack = others.length ? stackOf(view, event.id).length : 1;
  const paces = several && event.feet !== undefined ? [...groupBy(stop, ({ feet }) => feet).values()] : [];
  return {
    id: event.id,
    time: runTime(view) ?? words.time(event, view.page.rules),
    run: runContext(view),
    engagement: !several && engagementContext(view, event),
    disengages: !several && engagementAt(view, event).disengages,
    portrait: portraitOf(timeline, event.who, stop.length),
    who: paces.length > 1 ? say("BLOW.ruling.pulse") : names(stop, view),
    deed: paces.length > 1 ? "" : several ? words.deed(event) : words.aimed(event, view.creatures),
    paces: paces.length > 1 && paces.map((group) => ({ who: names(group, view), deed: words.deed(group[0]!) })),
    defence:
      !event.targetOut &&
      event.defence &&
      say("BLOW.ruling.defence", { name: target?.name ?? "", defence: event.defence }),
    targetOut:
      event.targetOut &&
      target &&
      say(target.out ? "BLOW.ruling.targetOutFor" : "BLOW.ruling.targetOut", {
        name: target.name,
        reason: words.label(target.out ?? ""),
      }),
    lastBlow:
      event.kind === "blow" &&
      findIn(view.creatures, event.who)?.out !== undefined &&
      say("BLOW.ruling.lastBlow", { name: words.who(event, view.creatures) }),
    others: names(others, view),
    // When the stack is the whole moment, one button does.
    stack: stack > 1 && stack <= others.length && stack,
    moment: others.length + 1,
    canHit: !several && canHit(event),
    canHold: !several && canHold(event),
    canRoll: !several && !!rollOf(timeline, event),
    done: event.done && say("BLOW.ruling.isDone", { name: words.who(event, view.creatures) }),
    cost: event.costs &&
      !several && { value: draftsOf(timeline).costs.get(event.id), line: costLine(timeline, event.id) },
  };
}

/** The defence that a blow has just met, until the defender has its counter-blow or is out. */
function unansweredDefence({ creatures, page }: FightView, { who, target, defence, counter }: EventView) {
  const defender = defence && !counter && findIn(creatures, target);
  if (!defender || !isIn(defender)) return undefined;
  const answers = (event: EventView): boolean =>
    isAwaited(event) && !!event.counter && event.who === target && event.target === who;
  return page.events.some(answers) ? undefined : say("BLOW.ruling.defence", { name: defender.name, defence });
}

/** Players end their own blows, so the GM often gives a result just after one. */
function lastContext(timeline: Timeline) {
  const { view } = timeline;
  const noted = noteOf(timeline)?.event;
  const event = noted?.state === "played" ? noted : justPlayed(timeline);
  if (!event || !canHit(event)) return undefined;
  return {
    id: event.id,
    who: words.who(event, view.creatures),
    deed: words.aimed(event, view.creatures),
    hit: event.hit === true,
    miss: event.hit === false,
    defence: unansweredDefence(view, event),
    asksWho: event.hit && !event.target,
    noted: event.id === noted?.id,
    canNote: view.now.length === 1,
  };
}

function noteContext(timeline: Timeline) {
  const { event, text } = noteOf(timeline) ?? {};
  const { creatures } = timeline.view;
  const apart = event && event.id !== usuallyNoted(timeline)?.id;
  return {
    event: event?.id,
    text: text ?? (event?.state === "now" ? event.note : ""),
    whose: apart && say("BLOW.ruling.noteFor", { who: words.who(event, creatures), deed: words.deed(event) }),
    resets: draftsOf(timeline).resets,
  };
}

function goneBackContext({ goneBack }: Timeline) {
  const undone = goneBack();
  if (undone?.far) return { text: say("BLOW.ruling.goneBackFar"), far: true };
  const result = undone && words.result(undone);
  return undone && { text: say(result ? "BLOW.ruling.goneBackOver" : "BLOW.ruling.goneBack", { result: result! }) };
}

/** Several casters share one line, which leaves the tracker's rows their room. */
function spellsContext(view: FightView) {
  const all = (view.gm ? spellsUnderWay(view) : []).slice(0, MOST).map((event) => {
    const name = words.who(event, view.creatures);
    const text = say(event.lost ? "BLOW.ruling.spoiled" : "BLOW.ruling.casting", { name, spell: words.what(event) });
    return { id: event.id, spoiled: !!event.lost, text, name: shortName(view.creatures, name, CASTER_EMS) };
  });
  const casters = all.filter(({ spoiled }) => !spoiled);
  return casters.length > 1 ? { casters, spells: all.filter(({ spoiled }) => spoiled) } : { spells: all };
}

function barContext(timeline: Timeline) {
  const { view } = timeline;
  const { gm, creatures } = view;
  const last = gm ? lastContext(timeline) : undefined;
  const note = gm && noteContext(timeline);
  const goneBack = goneBackContext(timeline);
  const conditions = conditionLines(timeline, justPlayed(timeline));
  const retargeted = retargetedLines(view);
  // Between rounds there is still the last blow to rule on, and whom it felled.
  if (view.phase !== "play")
    return gm && view.pages.length > 1
      ? { gm, between: true, retargeted, last, note, ruled: last, goneBack, conditions }
      : undefined;
  const stop = stopContext(timeline, withFeetOf(runOf(view), ownStop(view)));
  const held = view.held.filter(({ mine }) => gm || mine);
  const invited = invitedContext(timeline);
  if (!gm && !stop && held.length === 0 && invited.length === 0) return undefined;
  return {
    gm,
    stop,
    invited,
    retargeted,
    ticks: gm && view.now.length === 1 && ticksContext(timeline, stackOf(view, view.now[0]!.id)),
    conditions,
    over: gm && !stop,
    last,
    note,
    ruled: stop ?? last,
    goneBack,
    held: held.slice(0, MOST).map((event) => ({
      id: event.id,
      text: say("BLOW.ruling.holds", { name: words.who(event, creatures) }),
    })),
    moreHeld: Math.max(0, held.length - MOST),
    ...spellsContext(view),
  };
}

const BAR = template<ReturnType<typeof barContext> & { scope: string; layout: string }>("ruling/bar");

/** The controls for the current stop. `scope` makes its element ids unique; "wide" is one row, for a window's foot. */
export function rulingBar(timeline: Timeline, scope: string, layout: "narrow" | "wide"): string {
  const context = barContext(timeline);
  return offersHtml(timeline) + (context ? BAR({ ...context, scope, layout }) : "");
}
