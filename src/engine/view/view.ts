import { deepEqual, defined, findIn, groupBy, memoize, own } from "../../util/index.ts";
import {
  ANSWERS,
  isIn,
  isOccupying,
  playedOf,
  type Creature,
  type Dice,
  type Fight,
  type Question,
  type Retargeting,
  type Round,
} from "../model/index.ts";
import { lossesOf, openQuestions } from "../record/index.ts";
import {
  afterwardsOf,
  diceFormula,
  maySurprise,
  missingDice,
  preparedFor,
  roundNumber,
  rulesetFor,
  takesPart,
  usualStats,
} from "../scheduling/index.ts";
import { stillHolding } from "./conditions.ts";
import { distinctNames, givenName } from "./names.ts";
import { eventViewsOf, pageFrom, rulesView } from "./pages.ts";
import {
  declarationView,
  defenceAgainst,
  diceView,
  eventView,
  isRevealed,
  isSecretFrom,
  isVisible,
  sightOf,
  type Sight,
} from "./sight.ts";
import {
  isAwaited,
  type CreatureView,
  type EventView,
  type FightView,
  type Page,
  type QuestionView,
  type SideView,
  type Viewer,
} from "./types.ts";

export const GM: Viewer = { gm: true };

/** "Goblin 3", "Goblin (3)", "Goblin #3" and "Goblin C" are all "Goblin". */
const unnumbered = (name: string): string => name.replace(/(?:\s*[#(]?\s*\d+\)?|\s+\(?[A-Z]\)?)$/, "") || name;

function creatureView(fight: Fight, sight: Sight, creature: Creature): CreatureView {
  const { viewer } = sight;
  const { id, side, out } = creature;
  const name = distinctNames(sight).get(id)!;
  const played = !!(viewer.players ?? viewer.owns)?.has(id);
  const previous = fight.history.at(-1);
  const carried = fight.phase === "declare" && !sight.isEnemy(id) ? fight.round.events : [];
  const spell = carried.find((event) => event.who === id && isOccupying(event) && !isSecretFrom(sight, event));
  const busyAllRound = !!spell && (spell.round > fight.round.number || !!spell.closing);
  const known = sight.knows(id) && {
    stats: usualStats(creature),
    sheet: creature.sheet,
    afterwards: declarationView(sight, id, afterwardsOf(fight, id)),
    ownStats: creature.stats,
    returns: (!isIn(creature) && takesPart(fight, creature)) || undefined,
    rolls: rulesetFor(fight.round).rules.dice?.formula && diceFormula(fight, id),
    standing: declarationView(sight, id, own(fight.standing, id)),
    previous: declarationView(sight, id, own(previous?.declared, id)),
    ahead: declarationView(sight, id, own(preparedFor(fight, fight.round.number + 1)?.declared, id)),
  };
  return defined({
    id,
    name,
    side,
    like: played ? name : unnumbered(givenName(sight, creature)),
    squad: viewer.gm ? creature.squad : undefined,
    mine: !viewer.gm && sight.knows(id),
    played,
    hidden: sight.isHidden(creature),
    out,
    left: !!creature.left,
    ready: sight.isEnemy(id) ? undefined : busyAllRound || !!own(fight.round.declared, id),
    casting: spell?.id,
    ...known,
  });
}

type RosterView = Pick<FightView, "creatures" | "sides" | "wantsDice" | "pages">;
const rosterCacheFor = memoize((_sight: Sight): { from?: unknown[]; view?: RosterView } => ({}));

/** The parts of a view that a step leaves as they are. */
function rosterViewOf(fight: Fight, sight: Sight): RosterView {
  const { round } = fight;
  const last = rosterCacheFor(sight);
  const from = [
    fight.sides,
    fight.conditions,
    fight.standing,
    fight.prepared,
    fight.history,
    round.declared,
    round.dice,
    round.rules,
    round.number,
    fight.phase === "declare" && round.events,
  ];
  if (last.view && from.every((part, i) => part === last.from?.[i])) return last.view;

  const creatures = fight.roster
    .filter(({ id }) => sight.sees(id))
    .map((creature) => creatureView(fight, sight, creature))
    .map((creature, i) => (deepEqual(creature, last.view?.creatures[i]) ? last.view!.creatures[i]! : creature));
  const members = groupBy(
    creatures.filter((creature) => !creature.left),
    (creature) => creature.side,
  );
  const friendly = sight.friendly.size
    ? sight.friendly
    : new Set([fight.sides.find(({ id }) => id === "party")?.id ?? creatures[0]?.side]);
  const sides = fight.sides
    .map((side): SideView => ({ ...side, friendly: friendly.has(side.id), members: members.get(side.id) ?? [] }))
    .filter((side) => sight.viewer.gm || side.members.length > 0)
    .sort((a, b) => Number(b.friendly) - Number(a.friendly));
  const wantsDice = missingDice(fight).filter((key) => sight.knows(key));
  const pages = [...fight.history, round].map(({ number }) => number);
  return Object.assign(last, { from, view: { creatures, sides, wantsDice, pages } }).view;
}

function yourNext(events: readonly EventView[], position: number): FightView["you"] {
  let [between, moment] = [-1, ""];
  for (let i = position; i < events.length; i++) {
    const event = events[i]!;
    if (!isAwaited(event)) continue;
    if (event.moment !== moment) [between, moment] = [between + 1, event.moment];
    if (event.mine && event.kind !== "recovery") return { event, between: Math.max(0, between - 1) };
  }
  return undefined;
}

function retargetedNow({ round, history, roster }: Fight, present: EventView | undefined): Retargeting[] | undefined {
  const latest = ({ retargeted = [], playedCount }: Round, who?: string | null): Retargeting[] =>
    retargeted.filter((each) => (each.played ?? 0) === playedCount || each.who === who);
  // The blow that fells a target may be the one that ends its round.
  const before = round.playedCount === 0 ? history.slice(-1).flatMap((each) => latest(each)) : [];
  // Before the first event, one who leaves is taken off the roster.
  const changes = [...before, ...latest(round, present?.who)].filter(({ who, from, to }) =>
    [who, from, to].every((id) => findIn(roster, id)),
  );
  return changes.length ? changes : undefined;
}

function withDefence(sight: Sight, round: Round, event: EventView): EventView {
  const defence = defenceAgainst(sight, round, event);
  return defence ? { ...event, defence } : event;
}

function questionView(fight: Fight, { wound: _wound, ...question }: Question): QuestionView {
  const losses = question.side === undefined ? undefined : lossesOf(fight, question.side);
  return defined({ ...question, choices: ANSWERS[question.kind], losses });
}

const NO_DICE: Dice = {};

const viewsFor = memoize((viewer: Viewer) =>
  memoize((fight: Fight): FightView => {
    const sight = sightOf(fight, viewer);
    const views = eventViewsOf(sight, fight.round, fight.phase === "play");
    const [present] = views.now;
    if (present) views.now[0] = views.events[views.position] = withDefence(sight, fight.round, present);
    // A player may end a blow before the GM has answered it.
    const last = views.events.findLastIndex(({ state }) => state === "played");
    if (last >= 0) views.events[last] = withDefence(sight, fight.round, views.events[last]!);
    const page = pageFrom(fight, sight, fight.round, views);
    // A round of surprise is placed without waiting, so there is time to declare until something is seen to happen.
    const opensSurprise = page.number === 0 && last < 0;
    return defined({
      phase: fight.phase,
      round: roundNumber(fight),
      gm: viewer.gm,
      ...rosterViewOf(fight, sight),
      page,
      conditions: stillHolding(page.conditions),
      now: views.now,
      position: views.position,
      held: views.events.filter((event) => event.state === "held"),
      retargeted: viewer.gm ? retargetedNow(fight, present) : undefined,
      questions: viewer.gm ? openQuestions(fight).map((each) => questionView(fight, each)) : undefined,
      you: viewer.gm ? undefined : yourNext(views.events, views.position),
      unknownFactor: fight.preferences.unknownFactor,
      declaresNow:
        viewer.gm || fight.phase !== "play" || rulesetFor(fight.round).scheduling.spendsBlows || opensSurprise,
      maySurprise: maySurprise(fight),
      surprise: diceView(sight, fight.surprise ?? NO_DICE),
      nextRules: fight.nextRules && rulesView(fight.nextRules),
    });
  }),
);

/** All that a viewer may know of a fight. Markup, chat, sound and the API draw from this alone. */
export function viewOf(fight: Fight, viewer: Viewer = GM): FightView {
  return viewsFor(viewer)(fight);
}

/** The present round or an earlier one, by its number. */
export function pageOf(fight: Fight, viewer: Viewer, number: number): Page | undefined {
  if (number === fight.round.number) return viewOf(fight, viewer).page;
  const round = fight.history.find((each) => each.number === number);
  const sight = sightOf(fight, viewer);
  return round && pageFrom(fight, sight, round, eventViewsOf(sight, round, false));
}

/** The event that ended the round before. Its whole page is not drawn, which would be remembered for as long as the fight. */
export function lastOfRoundBefore(fight: Fight, viewer: Viewer): EventView | undefined {
  const round = fight.history.at(-1);
  const last = round && playedOf(round).findLast(({ kind }) => kind !== "end");
  if (!last) return undefined;
  const sight = sightOf(fight, viewer);
  const status = { state: "played", moment: last.id, landed: isRevealed(round, last) } as const;
  const event = isVisible(sight, last) ? eventView(sight, round, last, status) : undefined;
  return event && withDefence(sight, round, event);
}
