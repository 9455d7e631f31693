// The bar's lines beside the present stop. Each is there only while it bears on what to do next.
import { findIn, groupBy } from "../../util/index.ts";
import {
  capital,
  engagementAt,
  invitationOf,
  isAwaited,
  mayCounter,
  mayLast,
  ownStop,
  presentStack,
  runOf,
  spellsUnderWay,
  withFeetOf,
  type EventView,
  type FightView,
} from "../../engine/index.ts";
import { draftsOf, eventNamed, say, words, type Timeline } from "../../foundry/index.ts";
import { isKnownToLast } from "../conditions/index.ts";
import { creatureNames, MOST_NAMED } from "../shared/index.ts";
import { aftermathNotices } from "./aftermath.ts";
import { button, notice, those, type Button, type Notice } from "./buttons.ts";
import { justPlayed, labelOf, names } from "./current-stop.ts";

const MOST_CUTS = 4;
const MOST_LINES = 2;

function goneBack(timeline: Timeline): Notice[] {
  const undone = timeline.goneBack();
  if (!undone) return [];
  const result = words.result(undone);
  const key = undone.far ? "goneBackFar" : result ? "goneBackOver" : "goneBack";
  return [
    notice("alert", "clock-rotate-left", say(`BLOW.ruling.${key}`, { result }), !!undone.far && button("oneStep")),
  ];
}

/** Warns of a blow at one who is already out. In a stack, it says whose blow that is. */
function targetsOut(view: FightView, stop: readonly EventView[]): Notice[] {
  const blows = view.gm ? presentStack(view).filter(isAwaited) : stop;
  const event = stop.length === 1 ? blows.find(({ targetOut }) => targetOut) : undefined;
  const target = findIn(view.creatures, event?.target);
  if (!event || !target) return [];
  const data = { name: target.name, reason: words.label(target.out ?? "") };
  const out = say(target.out ? "BLOW.ruling.targetOutFor" : "BLOW.ruling.targetOut", data);
  const text = blows.length > 1 ? say("BLOW.history.event", { who: words.who(event, view.creatures), deed: out }) : out;
  const disengages = view.gm && engagementAt(view, event).disengages;
  const buttons = [
    view.gm && button("retarget", { event: event.id }),
    disengages && button("disengage", { event: event.id }),
  ];
  return [notice("alert", "triangle-exclamation", text, ...buttons)];
}

function defence(view: FightView, blow: EventView | undefined): Notice[] {
  const defender = blow && mayCounter(view, blow);
  if (!defender) return [];
  const played = blow.state === "played";
  const text = say("BLOW.ruling.defence", { name: defender.name, defence: blow.defence! });
  const label = say(played ? "BLOW.ruling.counterLast" : "BLOW.ruling.counterThis", {
    who: words.who(blow, view.creatures),
  });
  return [notice(played ? "plain" : "alert", "shield-halved", text, button("counter", { event: blow.id, label }))];
}

/** Each pace in a run of pulses, where to cut the run short, and who else may move. */
function movement(timeline: Timeline, stop: readonly EventView[]): Notice[] {
  const { view } = timeline;
  const run = runOf(view);
  const byPace = <T extends { feet?: number }>(movers: readonly T[]): T[][] => [
    ...groupBy(movers, ({ feet }) => feet).values(),
  ];
  const paces = run.length > 0 ? byPace(withFeetOf(run, stop)) : [];
  const invited = byPace(invitationOf(view, () => timeline.page(view.page.number - 1))?.movers ?? []);
  const line = (who: string, deed: string): string => say("BLOW.history.event", { who, deed });
  const times = stop.length > 0 ? [...new Set(run.map((pulse) => pulse.time))] : [];
  const cuts = times.slice(0, -1).slice(0, MOST_CUTS);
  const runText = say("BLOW.ruling.stopAfter", { first: times[0] ?? "", last: times.at(-1) ?? "" });
  const cut = (value: string): Button =>
    button("until", { value, label: value, said: say("BLOW.ruling.stopAfterSecond", { time: value }) });
  return [
    ...(paces.length > 1 ? paces : []).map((group) =>
      notice("plain", "person-running", line(names(group, view), words.deed(group[0]!))),
    ),
    ...invited.slice(0, MOST_NAMED).map((group) => {
      const who = creatureNames(group.map((mover) => findIn(view.creatures, mover.who)!));
      return notice("invited", "shoe-prints", say("BLOW.ruling.mayMove", { who, feet: group[0]!.feet }));
    }),
    ...those(cuts.length > 0 && notice("plain", "stopwatch", runText, ...cuts.map(cut))),
  ];
}

/** "In place of Brunna: Orc 1 → Otho; Orc 4 → Hal" */
function retargeted({ retargeted: all = [], creatures }: FightView): Notice[] {
  const nameOf = (id: string): string => findIn(creatures, id)!.name;
  return [...groupBy(all, ({ from }) => from)].slice(-MOST_LINES).map(([from, changes]) => {
    const list = [...groupBy(changes, ({ to }) => to)].map(([to, some]) =>
      say("BLOW.words.aimed", { deed: some.map(({ who }) => nameOf(who)).join(", "), target: nameOf(to) }),
    );
    return notice(
      "retargeted",
      "crosshairs",
      say("BLOW.ruling.retargeted", { name: nameOf(from), list: list.join("; ") }),
    );
  });
}

/** Next is often pressed before the saving throws are in, and a hit with no target may yet spoil a spell. */
function aboutLast(timeline: Timeline, last: EventView | undefined): Notice[] {
  const { view } = timeline;
  const spells = view.phase === "play" ? spellsUnderWay(view) : [];
  const unanswered =
    last && mayLast(last) && !last.condition && last.hit !== false && isKnownToLast(timeline, last) !== false;
  const nameless = last?.hit && !last.target && spells.some(isAwaited) && last;
  const lost = (spell: EventView): Notice => {
    const text = say("BLOW.ruling.spoiled", { name: words.who(spell, view.creatures), spell: words.what(spell) });
    return notice("alert", "wand-sparkles", text, button("letStand", { event: spell.id }));
  };
  return those(
    ...spells
      .filter((spell) => spell.lost)
      .slice(0, MOST_NAMED)
      .map(lost),
    unanswered &&
      !view.now.some(mayLast) &&
      notice(
        "magic",
        "hourglass-half",
        say("BLOW.condition.asks", { what: capital(words.what(last)) }),
        button("affects", { event: last.id }),
      ),
    nameless && notice("plain", "burst", labelOf(view, nameless), button("whoWasHit", { event: nameless.id })),
  );
}

/** A player's held blows. The GM's are in the menu, until they are all that the round waits for. */
function held({ held: all, gm, now, creatures, phase }: FightView): Notice[] {
  const shown = phase === "play" ? all.filter(({ mine }) => (gm ? now.length === 0 : mine)) : [];
  return shown.slice(0, MOST_NAMED).map((event) => {
    const text = say("BLOW.ruling.holds", { name: words.who(event, creatures) });
    return notice("plain", "pause", text, button("act", { event: event.id }));
  });
}

/** A note that waits in the menu for the next step. */
function notes({ combat, view, page }: Timeline): Notice[] {
  return [...draftsOf(combat).events].flatMap(([name, { note }]) => {
    const event = note && (eventNamed(name, page) ?? view.now[0]);
    return event ? notice("plain", "pen", say("BLOW.ruling.noted", { blow: labelOf(view, event), note })) : [];
  });
}

export function noticesOf(timeline: Timeline): Notice[] {
  const { view } = timeline;
  const stop = ownStop(view);
  const event = stop.length === 1 ? stop[0] : undefined;
  const name = event ? words.who(event, view.creatures) : "";
  const isOut = event?.kind === "blow" && findIn(view.creatures, event.who)?.out !== undefined;
  const last = view.gm ? justPlayed(timeline) : undefined;
  return those(
    ...goneBack(timeline),
    ...targetsOut(view, stop),
    isOut && notice("alert", "skull", say("BLOW.ruling.lastBlow", { name })),
    event?.done && notice("alert", "check", say("BLOW.ruling.isDone", { name })),
    ...defence(view, last),
    ...defence(view, event),
    ...(view.gm ? aboutLast(timeline, last) : []),
    ...aftermathNotices(timeline),
    ...retargeted(view),
    ...movement(timeline, stop),
    ...held(view),
    ...notes(timeline),
  );
}
