// The preview: where a choice lands, and the sum behind it.
import { groupBy, range } from "../../util/index.ts";
import {
  capital,
  timeFigure,
  traitsOf,
  type Action,
  type EventView,
  type Landing,
  type RulesView,
} from "../../engine/index.ts";
import { say, words } from "../../foundry/index.ts";

const MOST_EVENTS = 8;
const MOST_TICKS = 20;
const CAUTIONS = ["chargedAgain", "closesOnly"];
/** Counts that run down come from large dice, so only some are shown. */
const MOST_COUNTS = 10;

const ownEvents = ({ events }: Landing): EventView[] => events.filter(({ kind }) => kind !== "recovery");

/** A spell's landing, or else the first blow, which may come after closing. */
const mainEvent = (landing: Landing): EventView | undefined =>
  landing.events.find(({ kind }) => kind === "effect") ??
  landing.events.find(({ kind }) => kind === "blow") ??
  ownEvents(landing)[0];

function sumOf(landing: Landing): string {
  const main = mainEvent(landing)!;
  const begin = landing.events.find(({ id }) => id === main.begin);
  return [begin, main].flatMap((event) => (event?.why && words.reason(event.why)) || []).join("; ");
}

function overTheDie(landings: readonly Landing[], rules: RulesView, round: number) {
  const { length, running, down } = rules.clock;
  const placeOf = (event: EventView): number => (event.round - round) * length + event.at;
  const faces = groupBy(landings, (landing) => placeOf(mainEvent(landing)!));
  const places = [...faces.keys()].sort((a, b) => a - b);
  const [least, most] = [places[0]!, places.at(-1)!];
  const eventAt = (place: number): EventView => mainEvent(faces.get(place)![0]!)!;
  const [first, last] = [Math.min(1, least), Math.max(length, most)];
  // A running clock is shown counting on from earlier rounds.
  const offset = running ? Number(eventAt(least).time) - least : 0;
  const step = down ? Math.ceil(places.length / MOST_COUNTS) : 1;
  const some = places.filter((place, i) => i % step === 0 || place === most);
  const ticks = (!down && last - first < MOST_TICKS ? range(last - first + 1, first) : some).map((place) => {
    const dice = faces.get(place)?.map(({ die }) => die!);
    return {
      figure: dice ? timeFigure(eventAt(place).time, rules) : place + offset,
      die: dice && (dice.length > 1 ? `${dice[0]}–${dice.at(-1)}` : dice[0]),
      within: place >= least && place <= most,
    };
  });
  const [from, to] = [least, most].map((place) => words.time(eventAt(place), rules, round));
  const example = landings.at(-1)!;
  return {
    headline:
      least === most
        ? say("BLOW.declare.lands", { time: from! })
        : say("BLOW.declare.landsBetween", { from: from!, to: to! }),
    ticks,
    byDie: say(rules.dice?.readsOthers ? "BLOW.declare.byOtherDie" : "BLOW.declare.byDie"),
    sum: say("BLOW.declare.example", { die: example.die!, sum: sumOf(example) }),
  };
}

/** The context of `templates/declare/landing.hbs`. */
export interface LandingContext extends Partial<ReturnType<typeof overTheDie>> {
  events?: { time: string; deed: string; main: boolean }[];
  more?: number;
}

/** For a declaration made for this round. */
export function landingContext(
  all: readonly Landing[],
  rules: RulesView,
  round: number,
  action: Action,
): LandingContext {
  const main = all[0] && mainEvent(all[0]);
  if (traitsOf(action).awaitsCharge && !main) return { headline: say("BLOW.declare.landsIfCharged") };
  const context = landedContext(all, rules, round);
  // A warning goes in the headline, because the reasons are shown only under More.
  const caution = main?.why?.notes?.find(([key]) => CAUTIONS.includes(key));
  if (caution)
    return {
      ...context,
      headline: say("BLOW.declare.caution", {
        caution: capital(words.reason({ notes: [caution] })),
        lands: context.headline!,
      }),
    };
  const depends = all.some((landing) => landing.dependsOnOthers);
  return depends ? { ...context, headline: say("BLOW.declare.depends", { lands: context.headline! }) } : context;
}

function landedContext(all: readonly Landing[], rules: RulesView, round: number): LandingContext {
  const landings = all.filter(mainEvent);
  const [landing] = landings;
  if (!landing) return { headline: say("BLOW.declare.landsNowhere") };
  if (landing.die !== undefined) return overTheDie(landings, rules, round);
  const main = mainEvent(landing)!;
  // Later blows are left out while their times depend on what others do.
  const events = ownEvents(landing).filter((event, i) => !landing.dependsOnOthers || i === 0 || event === main);
  return {
    headline: say("BLOW.declare.lands", { time: words.time(main, rules, round) }),
    events: events.slice(0, MOST_EVENTS).map((event) => ({
      time: capital(words.time(event, rules, round)),
      deed: words.deed(event),
      main: event === main,
    })),
    more: Math.max(0, events.length - MOST_EVENTS),
    sum: capital(sumOf(landing)),
  };
}
