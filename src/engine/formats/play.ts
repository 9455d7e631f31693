// Plays a fight file through the same commands that the table uses.
import { defined, groupBy, own } from "../../util/index.ts";
import { perform, performAlone, readCommand, withStandingEffects, type Command } from "../commands/index.ts";
import {
  approx,
  at,
  attempt,
  exact,
  isLive,
  isOutForGood,
  lastPlayed,
  markerOf,
  pastCount,
  playedOf,
  presentMoment,
  presentStop,
  refuse,
  sameMoment,
  withRound,
  writtenTime,
  type Fight,
  type FightEvent,
  type Outcome,
  type Round,
} from "../model/index.ts";
import { newFight, playEnds, playNext, riderOf, saidAt, shownTime, sidesIn } from "../scheduling/index.ts";
import { refuseBlows, refuseEventsToCome } from "./length.ts";
import type { FightFile, FileRound, FileRuling } from "./read.ts";
import { isExport } from "./rounds.ts";

/** "end" plays all that the file holds. "start" leaves the marker at the first event, and the rulings to the GM. */
export type UpTo = "start" | "end";

export const eventName = (round: Round, event: FightEvent, time = shownTime(round, event)): string =>
  `${time} ${event.who ?? "event"}:${event.kind}`;

const NEXT: Command = { type: "next" };

/** What the blows of the moment just played leave on those who are hit, and have not saved. */
function ridersOf(fight: Fight, { hit = [], saved = [] }: FileRuling): Command[] {
  const last = hit.length ? lastPlayed(fight.round) : undefined;
  const struck = hit.filter((id) => !saved.includes(id) && !isOutForGood(fight.conditions, id));
  const blows = last ? playedOf(fight.round).filter((event) => sameMoment(event, last)) : [];
  return blows.flatMap((blow) => {
    const rider = struck.includes(blow.target ?? "") && riderOf(fight, blow);
    return rider ? readCommand({ type: "condition", ...rider, who: blow.target, event: blow.id }) : [];
  });
}

function applyRuling(before: Fight, ruling: FileRuling): Fight {
  const { hit, out, declare, after } = ruling;
  const commands: [string, Command | undefined][] = [
    ["hit", hit && { type: "hit", who: hit }],
    ...at("hit", () => ridersOf(before, ruling)).map((command): [string, Command] => ["hit", command]),
    ["out", out && { type: "out", who: out }],
    ["declare", declare && { type: "declare", declare, ...(after && { sincePlayed: true }) }],
    ["do", after && ruling.do?.type === "condition" ? { ...ruling.do, sincePlayed: true } : ruling.do],
  ];
  return commands.reduce(
    (fight, [key, command]) => (command ? at(key, () => performAlone(fight, command)) : fight),
    before,
  );
}

/** The names of the moment that has just been played to its end. */
function namesJustPlayed(round: Round): string[] {
  const last = lastPlayed(round);
  const names: string[] = [];
  if (sameMoment(last, markerOf(round))) return names;
  for (let i = pastCount(round) - 1; i >= 0; i--) {
    const event = round.events[i]!;
    if (!isLive(event)) continue;
    if (!sameMoment(event, last)) break;
    // People see 10/3 as 3.33, so that names it too.
    const seen = { ...event, time: exact(Number(approx(event.time).toFixed(2))) };
    names.push(
      eventName(round, event),
      eventName(round, seen),
      eventName(round, event, writtenTime(saidAt(round, event))),
    );
  }
  return names;
}

function beforePlacing(before: Fight, { rulings = [] }: FileRound): Fight {
  return rulings.reduce(
    (fight, ruling, i) =>
      ruling.played === "declaring" ? at(`rulings[${i}]`, () => applyRuling(fight, ruling)) : fight,
    before,
  );
}

/** How many events to play at once. `pauses` are the counts of played events at which the file rules or stops. */
function stepSize(round: Round, pauses: readonly number[]): number {
  const marker = markerOf(round);
  // Unlike Next, this stops at an event that was ended early, where a ruling may have been made.
  if (marker?.finished) return 1;
  if (!marker?.every) return presentStop(round).length;
  // Each step past a repeating event copies the round, so its whole moment goes at once if nothing pauses within it.
  const { length } = presentMoment(round);
  const pausesWithin = pauses.some((count) => count > round.playedCount && count < round.playedCount + length);
  return pausesWithin ? presentStop(round).length : length;
}

function playEvents(placed: Fight, { rulings = [], stop }: FileRound, exported: boolean): Fight {
  let fight = placed;
  const waiting = groupBy(rulings.keys(), (i) => rulings[i]!.after ?? rulings[i]!.played);
  waiting.delete("declaring");
  const pauses = [stop, ...waiting.keys()].filter((each) => typeof each === "number");
  for (;;) {
    // An export has a ruling for each that was given.
    if (!exported) fight = withStandingEffects(fight);
    const { playedCount, marker } = fight.round;
    const keys = waiting.size ? [playedCount, ...namesJustPlayed(fight.round)] : [];
    const due = [...new Set(keys)].flatMap((key) => waiting.get(key) ?? []).sort((a, b) => a - b);
    for (const key of keys) waiting.delete(key);
    for (const i of due) fight = at(`rulings[${i}]`, () => applyRuling(fight, rulings[i]!));
    if (fight.phase !== "play" || fight.round.number !== placed.round.number)
      at("rulings", () => refuse("rulingEndsRound"));
    if (due.length) continue;
    if (typeof stop === "number" && playedCount >= stop) break;
    // A file can rule between an event and the ends that follow it.
    const ended = playEnds(fight, true);
    if (ended !== fight) {
      fight = ended;
      continue;
    }
    if (marker === null) break;
    fight = playNext(fight, stepSize(fight.round, pauses));
  }
  for (const [name, [i]] of waiting) {
    at(`rulings[${i}].${typeof name === "string" ? "after" : "played"}`, () => refuse("neverPlayed", { value: name! }));
  }
  return fight;
}

function setUp(file: FightFile, upTo: UpTo): Fight {
  const variant = defined({ id: file.rules, name: file.variant, options: file.options, weapons: file.weapons });
  let fight = newFight(
    variant,
    defined({ standing: false, ask: true, pause: true, unknownFactor: file.unknownFactor, bowsShoot: file.bowsShoot }),
  );
  for (const side of file.sides ?? []) fight = perform(fight, { type: "side", ...side });
  const creatures = file.combatants.map(
    ({ id, name, side, squad, hidden, hiddenAtFirst = hidden, out, sheet, ...stats }) =>
      defined({ id, name, side, squad, hidden: upTo === "end" ? hiddenAtFirst : hidden, out, sheet, stats }),
  );
  fight = at("combatants", () => perform(fight, { type: "join", creatures }));
  fight = at("surpriseRound", () => beforePlacing(fight, file.surpriseRound ?? {}));
  const { surprise } = file;
  if (!surprise || Object.keys(surprise).length === 0) return fight;
  return at("surprise", () => {
    const rolled = perform(fight, { type: "surprise", dice: surprise });
    const missing = sidesIn(rolled).find((side) => !own(rolled.surprise, side));
    // An export says for itself who was surprised: a side may have come in after the roll.
    return missing === undefined || file.surpriseRound ? rolled : refuse("missingDie", { value: missing });
  });
}

const inEdition = (fight: Fight, { edition }: FileRound = {}): Fight =>
  edition === undefined ? fight : withRound(fight, { edition });

function openRound(before: Fight, { declare, dice }: FileRound): Fight {
  const declared = declare ? at("declare", () => perform(before, { type: "declare", declare })) : before;
  return dice ? at("dice", () => perform(declared, { type: "dice", dice })) : declared;
}

function toStart(file: FightFile): Fight {
  const { declare, dice, rulings } = file.rounds[0] ?? {};
  const fight = setUp(file, "start");
  // What an export did before round 1 was placed is part of its roster, unless a surprise was played first.
  const ready = file.surpriseRound ? fight : beforePlacing(fight, { rulings });
  // Round 1 may name creatures that joined during the surprise. The GM then declares and rolls it afresh.
  const prepared = attempt(() => ({
    fight: perform(ready, { type: "prepare", round: 1, declare, dice, ready: true }),
  }));
  return perform(inEdition(prepared.ok ? prepared.fight : ready, file.rounds[0]), { type: "start" });
}

function toEnd(file: FightFile): Fight {
  refuseBlows(file);
  const { surpriseRound = {} } = file;
  const exported = isExport(file);
  let fight = performAlone(setUp(file, "end"), { type: "start" });
  if (fight.round.number === 0) {
    fight = at("surpriseRound", () => playEvents(fight, surpriseRound, exported));
    const { declare, dice } = file.rounds[0] ?? {};
    if (surpriseRound.stop !== undefined) return perform(fight, { type: "prepare", round: 1, declare, dice });
  }
  for (const [i, round] of file.rounds.entries()) {
    fight = at(`rounds[${i}]`, () => {
      const open = openRound(beforePlacing(fight.phase === "play" ? perform(fight, NEXT) : fight, round), round);
      if (round.stop === "declaring") return open;
      const placed = open.phase === "play" ? open : at("dice", () => performAlone(inEdition(open, round), NEXT));
      const played = playEvents(placed, round, exported);
      refuseEventsToCome(played, file.rounds.slice(i));
      return played;
    });
    if (round.stop !== undefined) break;
  }
  return fight;
}

/** The whole file is played even for "start", so that a fault anywhere in it is found before anything is stored. */
export function playFightFile(file: FightFile, upTo: UpTo = "end"): Outcome<{ fight: Fight }> {
  return attempt(() => {
    const played = toEnd(file);
    return { fight: upTo === "end" ? played : toStart(file) };
  });
}
