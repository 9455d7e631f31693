// Arranges a round as a page for one viewer: its events in order, and the present stop among them.
import { defined, memoize, own } from "../../util/index.ts";
import {
  holding,
  isLive,
  isSingleStop,
  observationsIn,
  pastCount,
  sameMoment,
  type Declarations,
  type Fight,
  type FightEvent,
  type Observation,
  type Round,
  type Variant,
} from "../model/index.ts";
import { eventsShowing } from "../record/index.ts";
import { rulesetOf } from "../rules/index.ts";
import { endsWithRound, WITHDRAWING } from "../scheduling/index.ts";
import { conditionsDuring } from "./conditions.ts";
import { namedTimesOf } from "./named-times.ts";
import {
  declarationView,
  diceView,
  eventView,
  hasEnded,
  isRevealed,
  isPlainlyBegun,
  isVisible,
  observationView,
  revealedDeclarers,
  type EventStatus,
  type Sight,
} from "./sight.ts";
import type { EventView, Page, RulesView } from "./types.ts";

export const rulesView = memoize((variant: Variant): RulesView => {
  const { rules, options, clock } = rulesetOf(variant);
  const { id, name, unit, unitName, uses, blows, timeOptional, noFactors, speedByAction, surpriseRound, movement } =
    rules;
  const dice = rules.dice && {
    by: rules.dice.by,
    faces: Number(options.die),
    once: !!rules.dice.once,
    readsOthers: !!rules.dice.readsOthers?.(options),
  };
  return defined({
    id,
    name,
    unit,
    unitName,
    uses,
    blows,
    timeOptional,
    noFactors,
    speedByAction,
    surpriseRound,
    movement,
    variant: variant.name,
    clock,
    options,
    dice,
    surprise: !!rules.surprise,
    endsWithRound: endsWithRound({ rules: variant }) || undefined,
    weapons: variant.weapons,
  });
});

interface Entry {
  event: FightEvent;
  index: number;
  /** The same for simultaneous events. */
  group: number;
  /** Its view when last drawn, and what it was drawn for. */
  view?: EventView;
  viewedAs?: EventStatus;
}

/** A step changes no list of events, so all that does not depend on the marker is worked out once. */
const entriesOf = memoize((sight: Sight) =>
  memoize((_observations: readonly Observation[]) =>
    memoize((events: readonly FightEvent[]): Entry[] => {
      const entries: Entry[] = [];
      events.forEach((event, index) => {
        if (!isVisible(sight, event)) return;
        const before = entries.at(-1);
        const group = before && sameMoment(before.event, event) ? before.group : index;
        entries.push({ event, index, group });
      });
      return entries;
    }),
  ),
);

const awaits = (sight: Sight, round: Round, event: FightEvent): boolean =>
  isLive(event) && !hasEnded(sight, event) && event.round === round.number;

/** The stop as this viewer knows it: a hidden creature's is passed over. */
function stopOf(sight: Sight, entries: readonly Entry[], round: Round, past: number): Entry[] {
  const moment: Entry[] = [];
  for (let i = 0; i < entries.length; i++) {
    const entry = entries[i]!;
    if (entry.index < past || !awaits(sight, round, entry.event)) continue;
    if (moment[0] && (moment[0].group !== entry.group || !isSingleStop([moment[0].event]))) break;
    moment.push(entry);
  }
  return isSingleStop(moment.map(({ event }) => event)) ? moment : moment.slice(0, 1);
}

export interface EventViews {
  events: EventView[];
  now: EventView[];
  position: number;
}

function viewOfEntry(sight: Sight, round: Round, entry: Entry, status: EventStatus): EventView | undefined {
  const { state, moment, landed } = entry.viewedAs ?? {};
  if (state !== status.state || moment !== status.moment || landed !== status.landed) {
    entry.view = eventView(sight, round, entry.event, status);
    entry.viewedAs = status;
  }
  return entry.view;
}

export function eventViewsOf(sight: Sight, round: Round, playing: boolean): EventViews {
  const entries = entriesOf(sight)(observationsIn(round))(round.events);
  const past = pastCount(round);
  const stop = playing ? stopOf(sight, entries, round, past) : [];
  const [first, last] = [stop[0]?.index ?? Infinity, stop.at(-1)?.index ?? -1];
  const views: EventViews = { events: [], now: [], position: 0 };
  let shown: Entry | undefined;
  for (const entry of entries) {
    const { event, index } = entry;
    const ahead = index >= first && index <= last ? "now" : "coming";
    const state = event.lost ? "lost" : event.held ? "held" : index < past || hasEnded(sight, event) ? "played" : ahead;
    const landed = isRevealed(round, event) || isPlainlyBegun(round, event);
    // A moment goes by the first event in it that this viewer is shown.
    const moment = shown?.group === entry.group ? shown.view!.moment : event.id;
    const view = viewOfEntry(sight, round, entry, { state, moment, landed });
    if (!view) continue;
    shown = entry;
    views.events.push(view);
    if (state === "now") views.now.push(view);
    if (playing && index < first && event.round === round.number) views.position = views.events.length;
  }
  return views;
}

type DeclaredCache = { key?: string; standing?: Declarations; declared: Page["declared"] };
const declaredCacheFor = memoize((_sight: Sight) =>
  memoize((_declared: Declarations): DeclaredCache => ({ declared: {} })),
);

const NONE: Declarations = {};

/** Those who are turned withdraw, whatever they did before. */
const withTurned = memoize((conditions: Fight["conditions"]) =>
  memoize((standing: Declarations): Declarations => {
    const turned = holding(conditions).flatMap(({ who, withdraws }) =>
      withdraws && who ? [[who, WITHDRAWING] as const] : [],
    );
    return turned.length > 0 ? { ...standing, ...Object.fromEntries(turned) } : standing;
  }),
);

function declaredView(sight: Sight, round: Round, standing: Declarations): Page["declared"] {
  const cache = declaredCacheFor(sight)(round.declared);
  const revealed = revealedDeclarers(round);
  const key = [...revealed].join();
  if (cache.key === key && cache.standing === standing) return cache.declared;
  const entries = sight.roster.flatMap(({ id }) => {
    const view = declarationView(sight, id, own(round.declared, id) ?? own(standing, id), revealed.has(id));
    return view ? [[id, view] as const] : [];
  });
  return Object.assign(cache, { key, standing, declared: Object.fromEntries(entries) }).declared;
}

export function pageFrom(fight: Fight, sight: Sight, round: Round, views: EventViews): Page {
  const rules = rulesView(round.rules);
  const standing = round.opening
    ? NONE
    : withTurned(fight.conditions)(fight.preferences.standing ? fight.standing : NONE);
  const times = namedTimesOf(sight, round);
  return {
    number: round.number,
    rules,
    length: round.length,
    offset: rules.clock.running ? round.units : 0,
    ...(times && { times }),
    dice: diceView(sight, round.dice),
    declared: declaredView(sight, round, standing),
    events: views.events,
    conditions: conditionsDuring(fight, sight, round),
    observations: observationsIn(round).flatMap(
      (seen) => (!eventsShowing(round).has(seen.id) && observationView(sight, round, seen)) || [],
    ),
  };
}
