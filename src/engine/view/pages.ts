import {
  isTimed,
  type Declarations,
  type Dice,
  type Fight,
  type FightEvent,
  type Round,
  type Variant,
} from "../fight.ts";
import { isLive, isSingleStop, pastCount, sameMoment } from "../order.ts";
import { defined, findIn, own, positionIn, remembered } from "../records.ts";
import { rulesetOf } from "../rules/registry.ts";
import { declarationView, eventView, exists, type Sight } from "./sight.ts";
import type { EventState, EventView, Page, RulesView } from "./types.ts";

export const rulesView = remembered((variant: Variant): RulesView => {
  const { rules, options, clock } = rulesetOf(variant);
  const { id, name, unit, uses, blows } = rules;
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
    uses,
    blows,
    variant: variant.name,
    clock,
    options,
    dice,
    surprise: !!rules.surprise,
  });
});

interface Entry {
  event: FightEvent;
  index: number;
  moment: string;
  /** For a hidden declaration's begin: the index of its effect. */
  landing: number;
  /** Its view when last drawn, and the state and landing that it was drawn for. */
  view?: EventView;
  state?: EventState;
  landed?: boolean;
}

/** A step changes no list of events, so all that does not depend on the marker is worked out once. */
const entriesOf = remembered((sight: Sight) =>
  remembered((events: readonly FightEvent[]): Entry[] => {
    const effects = new Map(
      events.flatMap((event, index) => (event.begin && isLive(event) ? [[event.begin, index]] : [])),
    );
    const entries: Entry[] = [];
    events.forEach((event, index) => {
      if (!exists(sight, event)) return;
      const before = entries.at(-1);
      const moment = before && sameMoment(before.event, event) ? before.moment : event.id;
      entries.push({
        event,
        index,
        moment,
        landing: event.kind === "begin" ? (effects.get(event.id) ?? Infinity) : index,
      });
    });
    return entries;
  }),
);

const awaits = (round: Round, event: FightEvent): boolean =>
  isLive(event) && !event.finished && event.round === round.number;

/** The stop as this viewer knows it: a hidden creature's is passed over. */
function stopOf(entries: readonly Entry[], round: Round, past: number): Entry[] {
  const moment: Entry[] = [];
  for (let i = 0; i < entries.length; i++) {
    const entry = entries[i]!;
    if (entry.index < past || !awaits(round, entry.event)) continue;
    if (moment[0] && (moment[0].moment !== entry.moment || !isSingleStop([moment[0].event]))) break;
    moment.push(entry);
  }
  return isSingleStop(moment.map(({ event }) => event)) ? moment : moment.slice(0, 1);
}

export interface Drawn {
  events: EventView[];
  now: EventView[];
  position: number;
  /** The creatures whose hidden declaration has come to pass. */
  landed: string[];
}

export function drawEvents(sight: Sight, round: Round, playing: boolean): Drawn {
  const entries = entriesOf(sight)(round.events);
  const past = pastCount(round);
  const stop = playing ? stopOf(entries, round, past) : [];
  const [first, last] = [stop[0]?.index ?? Infinity, stop.at(-1)?.index ?? -1];
  const drawn: Drawn = { events: [], now: [], position: 0, landed: [] };
  for (const entry of entries) {
    const { event, index } = entry;
    const ahead = index >= first && index <= last ? "now" : "coming";
    const state = event.lost ? "lost" : event.held ? "held" : index < past || event.finished ? "played" : ahead;
    const reached = entry.landing < past || entry.landing <= last || (state === "played" && entry.landing === index);
    const landed = !!event.secret && reached && isLive(event);
    if (landed && event.origin === round.number) drawn.landed.push(event.who ?? "");
    if (entry.state !== state || entry.landed !== landed) {
      entry.view = eventView(sight, round, event, { state, moment: entry.moment, landed });
      entry.state = state;
      entry.landed = landed;
    }
    if (!entry.view) continue;
    drawn.events.push(entry.view);
    if (state === "now") drawn.now.push(entry.view);
    if (index < (stop.length ? first : past)) drawn.position = drawn.events.length;
  }
  return drawn;
}

const diceFor = remembered((sight: Sight) =>
  remembered((dice: Dice): Dice => {
    if (sight.viewer.gm) return dice;
    const seen = sight.roster.filter(({ id }) => sight.sees(id));
    const keys = new Set(seen.flatMap(({ id, side }) => [id, side]));
    // With only the present to see, an enemy's own die would say when it comes.
    const telling = (key: string): boolean =>
      sight.viewer.foresight === "present" && !!findIn(sight.roster, key) && sight.isEnemy(key);
    return Object.fromEntries(Object.entries(dice).filter(([key]) => keys.has(key) && !telling(key)));
  }),
);
export const diceView = (sight: Sight, dice: Dice): Dice => diceFor(sight)(dice);

type Told = { key?: string; standing?: Declarations; declared: Page["declared"] };
const toldFor = remembered((_sight: Sight) => remembered((_declared: Declarations): Told => ({ declared: {} })));

const NONE: Declarations = {};

function declaredView(sight: Sight, round: Round, standing: Declarations, landed: readonly string[]): Page["declared"] {
  const told = toldFor(sight)(round.declared);
  const key = landed.join();
  if (told.key === key && told.standing === standing) return told.declared;
  const revealed = new Set(landed);
  const entries = sight.roster.flatMap(({ id }) => {
    const view = declarationView(sight, id, own(round.declared, id) ?? own(standing, id), revealed.has(id));
    return view ? [[id, view] as const] : [];
  });
  return Object.assign(told, { key, standing, declared: Object.fromEntries(entries) }).declared;
}

export function pageFrom(fight: Fight, sight: Sight, round: Round, drawn: Drawn): Page {
  const rules = rulesView(round.rules);
  const standing = !round.opening && fight.habits.standing ? fight.standing : NONE;
  return {
    number: round.number,
    rules,
    length: round.length,
    offset: rules.clock.running ? round.units : 0,
    dice: diceView(sight, round.dice),
    declared: declaredView(sight, round, standing, drawn.landed),
    events: drawn.events,
  };
}

/** One who has a spell or an item still to use has no defence. */
export function defenceAgainst({ round, roster }: Fight, event: EventView): string | undefined {
  const declared =
    event.kind === "blow" && positionIn(roster, event.target) >= 0 ? own(round.declared, event.target!) : undefined;
  return declared && (!isTimed(declared.action) || declared.spent) ? declared.defence : undefined;
}
