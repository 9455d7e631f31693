import { deepEqual, range } from "../../util/index.ts";
import { attempt, refuse, restOf, withRest, withRound, type Fight, type Outcome } from "../model/index.ts";
import { rulesetOf } from "../rules/index.ts";
import {
  closeRound,
  creatureOf,
  diceFormula,
  dieOf,
  fighterOf,
  mayDeclare,
  neededDice,
  placeRound,
  heldOf,
  playRound,
} from "../scheduling/index.ts";
import { sightOf, viewOf, type EventView, type Viewer } from "../view/index.ts";
import { asTypedIn, perform, permit, readCommand, type Command } from "./perform.ts";

/** Where a choice lands. There is one for each face while the die has not been rolled. */
export interface Landing {
  die?: number;
  events: EventView[];
  /** What others declare or roll can still move it. */
  dependsOnOthers?: true;
}

function coming(fight: Fight, viewer: Viewer, who: string): EventView[] {
  const fresh = new Set(
    [...restOf(fight.round), ...heldOf(fight.round)].flatMap((event) =>
      event.origin === fight.round.number && !event.extra ? event.id : [],
    ),
  );
  return viewOf(fight, viewer).page.events.filter(
    (event) => event.who === who && fresh.has(event.id) && event.state !== "lost" && event.state !== "played",
  );
}

/** The fight with nobody else able to act, so that a preview says nothing of what others have declared. */
function alone(fight: Fight, who: string): Fight {
  const roster = fight.roster.map((creature) =>
    creature.id === who ? creature : { ...creature, left: true as const },
  );
  const conditions = fight.conditions.filter((condition) => condition.who === who);
  const mine = restOf(fight.round).filter((event) => event.who === who);
  return withRest(
    { ...fight, roster, conditions, preferences: { ...fight.preferences, ask: true, pause: true } },
    mine,
  );
}

const MOST_TOTALS = 100;

/** What "3d6" can come to: each total, or with very many only the ends. Any other formula is shown as one die. */
function totalsOf(formula: string, die: number): number[] {
  const [count = 1, faces = die] = /^(\d+)d(\d+)$/.exec(formula)?.slice(1).map(Number) ?? [];
  const totals = count * faces - count + 1;
  return totals > MOST_TOTALS ? [count, count * faces] : range(totals, count);
}

function landingsByDie(fight: Fight, viewer: Viewer, who: string): Landing[] {
  const { round } = fight;
  const { rules, options } = rulesetOf(round.rules);
  const creature = creatureOf(fight, who);
  const caveat = rules.placesAlone?.(fighterOf(fight, creature)) ? {} : ({ dependsOnOthers: true } as const);
  if (!rules.dice || (!rules.dice.readsOthers?.(options) && dieOf(round, creature) !== undefined))
    return [{ events: coming(placeRound(fight), viewer, who), ...caveat }];
  const key = rules.dice.by === "side" ? creature.side : who;
  const faces = totalsOf(diceFormula(fight, key), Number(options.die)).map((die) => ({
    die,
    events: coming(placeRound(withRound(fight, { dice: { [key]: die } })), viewer, who),
  }));
  // A named time may be the same on every face.
  const [first] = faces;
  if (rules.times && first && faces.every(({ events }) => deepEqual(events, first.events)))
    return [{ events: first.events, ...caveat }];
  return faces.map(({ die, events }) => {
    // Only the first event and its landing are shown, since further blows depend on the other dice.
    return { die, events: events.filter((event, i) => i === 0 || event.begin === events[0]!.id), ...caveat };
  });
}

/** Tries the declaration with nobody else in the fight, in the next round if this one has been placed. */
function landingsAlone(fight: Fight, viewer: Viewer, who: string, command: Command): Landing[] {
  const lone = { ...alone(fight, who), prepared: [] };
  const open = fight.phase === "play" ? closeRound(playRound(lone)) : lone;
  return landingsByDie(perform(open, command), viewer, who).map((landing) => ({
    ...landing,
    // Every target has left this copy of the fight.
    events: landing.events.map(({ targetOut: _out, ...event }) => event),
  }));
}

/** Where `declaration` would land for a creature, now or with `nextRound` in the round to come. */
export function previewDeclaration(
  fight: Fight,
  viewer: Viewer,
  who: string,
  declaration: unknown,
  nextRound = false,
): Outcome<{ landings: Landing[] }> {
  return attempt(() => {
    const command = readCommand({ type: "declare", declare: { [who]: asTypedIn(fight, declaration) } });
    // Judged as a declaration is, so that no refusal tells a player who is there.
    const isAhead = nextRound || viewer.gm || !viewOf(fight, viewer).declaresNow;
    const permitted = permit(fight, viewer, { ...command, nextRound: isAhead } as Command);
    const creature = creatureOf(fight, who);
    if (!mayDeclare(fight, creature)) refuse("isOut", { name: creature.name });

    if (fight.phase === "play" && !nextRound) {
      const paused = { ...fight, preferences: { ...fight.preferences, pause: true } };
      return {
        landings: [{ events: coming(perform(paused, { ...permitted, nextRound: false } as Command), viewer, who) }],
      };
    }
    // The GM may know what everybody has declared, so once the dice are in there is nothing to wait for.
    const whole = viewer.gm && fight.phase !== "play" && perform(fight, command);
    if (whole && neededDice(whole).length === 0)
      return { landings: [{ events: coming(placeRound(whole), viewer, who) }] };
    return { landings: landingsAlone(fight, viewer, who, command) };
  });
}

/** On a running clock: where a creature's next blow lands if this one costs so much, or as usual. */
export function previewCost(
  fight: Fight,
  viewer: Viewer,
  event: string,
  cost?: unknown,
): Outcome<{ next?: EventView }> {
  return attempt(() => {
    const { events } = viewOf(fight, viewer).page;
    const who = events.find((each) => each.id === event)?.who ?? refuse("noSuchEvent");
    if (!sightOf(fight, viewer).knows(who)) refuse("notYours");
    const priced =
      cost === undefined || cost === "" ? fight : perform(fight, readCommand({ type: "cost", event, cost }));
    const mine = viewOf(priced, viewer).page.events.filter((each) => each.who === who && each.costs);
    return { next: mine[mine.findIndex((each) => each.id === event) + 1] };
  });
}
