// The context of `templates/ruling/menu.hbs`: what may be done to one event, or to several at once.
import { common, findIn } from "../../util/index.ts";
import {
  canHit,
  canHold,
  isAwaited,
  isBegunSpell,
  isDead,
  rateOf,
  restOfMoment,
  timeFigure,
  unitOf,
  writtenTime,
  type CreatureView,
  type EventView,
  type FightView,
  type Page,
} from "../../engine/index.ts";
import { say, words, type Timeline } from "../../foundry/index.ts";
import { portraitOf, targetsFor, timeChoices } from "../shared/index.ts";
import { names } from "./current-stop.ts";
import { REASONS } from "./out-menu.ts";

/** The creatures behind these events that are still in the encounter. */
export function ownersOf({ creatures }: FightView, events: readonly EventView[]): CreatureView[] {
  return [...new Set(events.flatMap(({ who }) => findIn(creatures, who) ?? []))].filter(({ left }) => !left);
}

function creatureContext({ view }: Timeline, events: readonly EventView[]) {
  const owners = ownersOf(view, events).filter(({ mine }) => mine || view.gm);
  const [first] = owners;
  if (!first) return undefined;
  const isIn = owners.some(({ out }) => out === undefined);
  const rate = rateOf(view, first.id);
  return {
    name: owners.length > 1 ? say("BLOW.ruling.creatures", { count: owners.length }) : first.name,
    isIn,
    isOut: owners.some(({ out }) => out !== undefined),
    out: owners.length === 1 && words.out(first.out),
    one: owners.length === 1,
    canPay: owners.every(({ id }) => view.page.events.some((each) => each.who === id && each.costs && isAwaited(each))),
    reasons: REASONS.filter((reason) => isIn || (isDead(reason) && !owners.every(({ out }) => isDead(out)))).map(
      (reason) => ({ reason, label: words.label(reason) }),
    ),
    rate: rate && { value: rate.value, label: say(`BLOW.ruling.rate.${rate.stat}`) },
  };
}

function moveContext(event: EventView, page: Page) {
  const { rules, number } = page;
  return {
    choices: timeChoices(page, event.round === number ? event.time : undefined),
    label: say(`BLOW.ruling.moveTo.${unitOf(rules)}`),
    time: writtenTime({ ...event, time: timeFigure(event.time, rules) }),
    round: !rules.clock.running && { value: Math.max(event.round, number) },
  };
}

/** `page` is the number of the round that shows them. */
export const eventsContext = (...given: Parameters<typeof contextOf>): EventsContext => contextOf(...given);
export type EventsContext = ReturnType<typeof contextOf>;

function contextOf(timeline: Timeline, events: readonly EventView[], page: number) {
  const { view } = timeline;
  const { gm, creatures } = view;
  const first = events[0]!;
  const { rules } = timeline.page(page)!;
  const isCurrent = page === view.page.number;
  const all = (test: (event: EventView) => boolean): boolean => isCurrent && events.every(test);
  const moment = new Set(restOfMoment(view).map(({ id }) => id));
  const isDue = all(({ id, mine }) => moment.has(id) && (gm || mine));
  const open = gm && all((event) => isAwaited(event) || event.state === "held");
  const played = events.every(({ state }) => state === "played");
  const target = common(events, ({ target }) => target);
  const hit = common(events, ({ hit }) => hit);
  const time = common(events, ({ time }) => time) === undefined ? "" : words.time(first, rules, view.page.number);
  const deeds = new Set(events.map((event) => words.timedDeed(event, rules)));
  const title = names(events, view);
  return {
    title,
    gm,
    portrait: portraitOf(timeline, first.who, events.length),
    deed: deeds.size > 1 ? "" : target && !first.every ? words.aimed(first, creatures) : words.timedDeed(first, rules),
    time,
    result: events.length === 1 && (first.state === "held" ? say("BLOW.ruling.held") : words.result(first)),
    why: time && first.why && words.reason(first.why),
    hit: hit === true,
    miss: hit === false,
    note: common(events, ({ note }) => note),
    damage: gm && events.length === 1 && first.hit && { value: first.damage },
    canMark: gm && events.every(canHit) && (played || isDue),
    canEnd: isDue,
    canHold: (gm || isDue) && all(canHold),
    canAct:
      view.phase === "play" &&
      all(({ state, mine }) => (state === "held" && (gm || mine)) || (gm && state === "coming")),
    canCancel: open,
    repeats: events.some(({ every }) => every),
    spoils: all((event) => isBegunSpell(event, view.page.events)),
    hiding: gm && all(({ who }) => who === null) && { hidden: events.some(({ secret }) => secret) },
    canRestore: gm && all(({ state }) => state === "lost"),
    move: open && moveContext(first, view.page),
    cost: gm && events.length === 1 && all(({ costs, state }) => !!costs && state !== "lost" && state !== "held"),
    aim: (open || (gm && played)) &&
      first.kind !== "recovery" && {
        sides: targetsFor(view, first.who, target),
        none: say(events.some((event) => event.target) && !target ? "BLOW.ruling.various" : "BLOW.ruling.nobody"),
        // A played blow's target can be put right, but not taken off.
        canClear: open,
        chosen: !!target,
      },
    creature: creatureContext(timeline, events),
  };
}
